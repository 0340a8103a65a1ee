import { parseKey } from "./input/keys.js";
import { ACTIONS, badPlan, MAX_STEPS, type Step } from "./plan.js";

const MAX_VALUE = 20_000;
const FIELDS = ["ref", "name", "role", "value", "to"] as const;
const DIRECTION = /^(up|down|left|right|top|bottom)$/;

/** The steps of a call, or an error that tells the model what to change. */
export function checkPlan(input: unknown): Step[] {
  const steps = (input as { steps?: unknown } | null)?.steps;
  if (!Array.isArray(steps) || steps.length === 0) throw badPlan('Give "steps", a list of at least one step.');
  if (steps.length > MAX_STEPS) {
    throw badPlan(
      `A plan has at most ${MAX_STEPS} steps, and this one has ${steps.length}. Split it into several calls.`,
    );
  }
  return steps.map((given, at) => {
    const step = readStep(Object(given));
    const problem = typeof step === "string" ? step : problemOf(step);
    if (problem) throw badPlan(`Step ${at + 1}: ${problem}`);
    return step as Step;
  });
}

function readStep(given: Record<string, unknown>): Step | string {
  const action = ACTIONS.find((known) => known === given.action);
  if (!action) {
    return `${JSON.stringify(given.action)?.slice(0, 50)} is not an action. Use one of ${ACTIONS.join(", ")}.`;
  }
  const step: Step = { action };
  for (const field of FIELDS) {
    // Models send null or "" for what they leave out, and a number as a number.
    const value = given[field] ?? undefined;
    if (typeof value === "object") return `"${field}" must be a string.`;
    if (value === undefined || (value === "" && (field !== "value" || action !== "fill"))) continue;
    step[field] = String(value);
    if (step[field].length > MAX_VALUE) return `"${field}" may have at most ${MAX_VALUE} characters.`;
  }
  return step;
}

function problemOf({ action, ref, name, value, to }: Step): string | undefined {
  if (!ref && !name?.trim() && !(action === "scroll" && value)) {
    return `${action} needs a target. Give a "ref" from read_page, or a "name".`;
  }
  switch (action) {
    case "fill":
      return value === undefined ? 'fill needs a "value". An empty one clears the field.' : undefined;
    case "choose":
      return value?.trim() ? undefined : 'choose needs the label of an option as its "value".';
    case "press":
      return parseKey(value ?? "") ? undefined : 'press needs one key as its "value", such as Enter or Control+K.';
    case "scroll":
      return !value || DIRECTION.test(value) ? undefined : 'the "value" is up, down, left, right, top or bottom.';
    case "drag":
      return to ? undefined : 'drag needs the reference of the place to drop on as "to".';
    default:
      return undefined;
  }
}
