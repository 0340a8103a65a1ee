// What a routine is, and the check that each one passes, wherever it comes from.
import { CopilotError, messageOf } from "#core/errors";
import { isObject } from "#core/json";
import { boolean, list, object, oneOf, optional, type Shape, when } from "#core/shape";
import { columnsIn } from "../page/actions/jobs/template.js";
import { ACTION_NAMES, KEPT, MAX_STEPS, type Step } from "../page/actions/plan.js";

const VERSION = 1;
export const MAX_NAME = 100;
const MAX_TEXT = 20_000;

/** `{{input}}` in `name`, `in` or `value` stands for that input's text. */
export type RoutineStep = Pick<
  Step,
  "action" | "role" | "name" | "in" | "dialog" | "value" | "at" | "toAt" | "byPerson"
>;

export interface RoutineInput {
  /** What the steps call it, and the heading of its column in a file of rows. */
  name: string;
  label: string;
  /** Shown in the empty field. */
  example?: string;
}

export interface Routine {
  /** Of the format. 1 if it is left out. */
  version?: number;
  name: string;
  description?: string;
  inputs: RoutineInput[];
  steps: RoutineStep[];
}

export type RoutineRow = Record<string, string>;

const words = (max: number): Shape => when((value) => typeof value === "string" && value.length <= max);
const name = when((value) => typeof value === "string" && value.trim() && value.length <= MAX_NAME);
const point = when((value) => Array.isArray(value) && value.length === 2 && value.every(Number.isFinite));

const STEP_FIELDS = {
  action: oneOf(...ACTION_NAMES),
  role: optional(words(MAX_NAME)),
  name: optional(words(MAX_TEXT)),
  in: optional(words(MAX_TEXT)),
  dialog: optional((value) => (value === false ? undefined : words(1000)(value))),
  value: optional(words(MAX_TEXT)),
  at: optional(point),
  toAt: optional(point),
  byPerson: optional(boolean),
};

const routineShape = object({
  version: optional(oneOf(VERSION)),
  name,
  description: optional(words(1000)),
  inputs: list(object({ name, label: name, example: optional(words(MAX_TEXT)) })),
  steps: list(object(STEP_FIELDS)),
});

export function ownFields(step: RoutineStep): RoutineStep {
  return Object.fromEntries(Object.entries(step).filter(([field]) => Object.hasOwn(STEP_FIELDS, field))) as RoutineStep;
}

export function inputsIn({ name, in: place, value }: RoutineStep): string[] {
  return [name, place, value].flatMap(columnsIn);
}

export function mapTexts(step: RoutineStep, change: (text: string) => string): RoutineStep {
  const changed = { ...step };
  for (const field of ["name", "in", "value"] as const) if (step[field]) changed[field] = change(step[field]);
  return changed;
}

export function isSameRoutine(a: string, b: string): boolean {
  return a.trim().toLowerCase() === b.trim().toLowerCase();
}

/** What is wrong, as far as the person needs to know. A number is that of a step that cannot be run, from 1. */
export type Fault = "foreign" | "newer" | "damaged" | "empty" | "long" | number;

/** Its message is for the developer and the model. */
export class RoutineError extends CopilotError {
  readonly fault: Fault;

  constructor(fault: Fault, message: string) {
    super("invalid_usage", message);
    this.fault = fault;
  }
}

function stepProblem(step: RoutineStep, names: Set<string>): string | undefined {
  // The card could not show what such a field does.
  const [unknown] =
    Object.entries(step).find(([field, value]) => !Object.hasOwn(STEP_FIELDS, field) && value !== undefined) ?? [];
  if (unknown !== undefined) return `has "${unknown.slice(0, 50)}", which a routine cannot hold`;
  if (step.action === "attach" && !step.byPerson) return "attaches a file, which only the person can do";
  // Its address would escape the check that keeps a routine on this site.
  if (step.action === "go_to" && step.byPerson) return "leaves an address to the person";
  const missing = inputsIn(step).find((input) => !names.has(input));
  return missing && `uses {{${missing.slice(0, 50)}}}, which is not one of its inputs`;
}

/** A clean copy, or a `RoutineError`. */
export function checkRoutine(given: unknown): Routine {
  if (!isObject(given) || !("steps" in given || "inputs" in given || "name" in given))
    throw new RoutineError("foreign", "It is not a routine.");
  if (typeof given.version === "number" && given.version > VERSION)
    throw new RoutineError("newer", "It was saved by a newer version of this app.");
  const path = routineShape(given);
  if (path)
    throw new RoutineError(
      (path[0] === "steps" && Number(path[1]) + 1) || "damaged",
      `It is damaged at "${path.join(".")}".`,
    );
  const { name, description, inputs, steps } = given as unknown as Routine;
  if (steps.length === 0 || steps.length > MAX_STEPS)
    throw new RoutineError(
      steps.length ? "long" : "empty",
      `It has ${steps.length} steps, and can have 1 to ${MAX_STEPS}.`,
    );
  const names = new Set(inputs.map((input) => input.name));
  if (names.size < inputs.length) throw new RoutineError("damaged", "Two of its inputs have the same name.");
  for (const [at, step] of steps.entries()) {
    const problem = stepProblem(step, names);
    if (problem) throw new RoutineError(at + 1, `Step ${at + 1} ${problem}.`);
  }
  const used = new Set(steps.flatMap(inputsIn));
  const unused = inputs.find((input) => !used.has(input.name));
  if (unused) throw new RoutineError("damaged", `No step uses its input "${unused.name}".`);
  const own = inputs.map((input) => ({ name: input.name, label: input.label, example: input.example }));
  return JSON.parse(JSON.stringify({ version: VERSION, name: name.trim(), description, inputs: own, steps }));
}

/** Also refuses a step that could never run, such as a key that does not exist. That takes the code of the actions. */
export async function checkRunnable(given: unknown): Promise<Routine> {
  const routine = checkRoutine(given);
  const { checkPlan } = await import("../page/actions/check-plan.js");
  for (const [at, step] of routine.steps.entries()) {
    try {
      checkPlan({ [KEPT]: "person", steps: [step] });
    } catch (thrown) {
      throw new RoutineError(at + 1, messageOf(thrown).replace(/^.*?Step 1/, `Step ${at + 1}`));
    }
  }
  return routine;
}
