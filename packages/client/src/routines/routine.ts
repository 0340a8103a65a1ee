// What a routine is, and the check that each one passes, wherever it comes from.
import { CopilotError } from "#core/errors";
import { isObject } from "#core/json";
import { boolean, list, object, oneOf, optional, type Shape, when } from "#core/shape";
import { columnsIn } from "../page/actions/jobs/template.js";
import { ACTION_NAMES, MAX_STEPS, type Step } from "../page/actions/plan.js";

export const VERSION = 1;
export const MAX_NAME = 100;
const MAX_TEXT = 20_000;

/** `{{input}}` in `name`, `in` or `value` stands for that input's text. */
export type RoutineStep = Pick<Step, "action" | "role" | "name" | "in" | "value" | "at" | "toAt" | "byPerson">;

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

function problemOf(given: unknown): string | undefined {
  if (!isObject(given)) return "It is not a routine.";
  if (Number(given.version) > VERSION) return "It was saved by a newer version of this app.";
  const path = routineShape(given);
  if (path) return `It is damaged at "${path.join(".")}".`;
  const { inputs, steps } = given as unknown as Routine;
  if (steps.length === 0 || steps.length > MAX_STEPS)
    return `It has ${steps.length} steps, and can have 1 to ${MAX_STEPS}.`;
  const names = new Set(inputs.map((input) => input.name));
  if (names.size < inputs.length) return "Two of its inputs have the same name.";
  for (const [at, step] of steps.entries()) {
    // The card could not show what such a field does.
    const [unknown] =
      Object.entries(step).find(([field, value]) => !Object.hasOwn(STEP_FIELDS, field) && value !== undefined) ?? [];
    if (unknown !== undefined) return `Step ${at + 1} has "${unknown.slice(0, 50)}", which a routine cannot hold.`;
    if (step.action === "attach" && !step.byPerson)
      return `Step ${at + 1} attaches a file, which only the person can do.`;
    const missing = inputsIn(step).find((input) => !names.has(input));
    if (missing) return `Step ${at + 1} uses {{${missing.slice(0, 50)}}}, which is not one of its inputs.`;
  }
  const used = new Set(steps.flatMap(inputsIn));
  const unused = inputs.find((input) => !used.has(input.name));
  return unused && `No step uses its input "${unused.name}".`;
}

/** A clean copy, or an error that names the cause. */
export function checkRoutine(given: unknown): Routine {
  const problem = problemOf(given);
  if (problem) throw new CopilotError("invalid_usage", problem);
  const { name, description, inputs, steps } = given as Routine;
  return JSON.parse(JSON.stringify({ version: VERSION, name: name.trim(), description, inputs, steps }));
}
