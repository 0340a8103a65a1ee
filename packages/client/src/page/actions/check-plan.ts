import { ACTIONS } from "./actions.js";
import { ACTION_NAMES, badPlan, type Fractions, KEPT, MAX_STEPS, type Step } from "./plan.js";
import { asPath } from "./steps/go-to.js";

const MAX_VALUE = 20_000;
const TEXTS = ["ref", "name", "role", "in", "value", "to"] as const;
const POINTS = ["at", "toAt"] as const;

/** The steps of a call, or an error that tells the model what to change. */
export function checkPlan(input: unknown): Step[] {
  const steps = (input as { steps?: unknown } | null)?.steps;
  if (!Array.isArray(steps) || steps.length === 0) throw badPlan('Give "steps", a list of at least one step.');
  if (steps.length > MAX_STEPS) {
    throw badPlan(
      `A plan has at most ${MAX_STEPS} steps, and this one has ${steps.length}. Split it into several calls.`,
    );
  }
  const keptBy: unknown = Object(input)[KEPT];
  return steps.map((given, at) => {
    const step = readStep(Object(given));
    if (typeof step === "string") throw badPlan(`Step ${at + 1}: ${step}`);
    const { byPerson, dialog } = given;
    if (keptBy) Object.assign(step, { isKept: true, needsCard: keptBy !== "app", byPerson, dialog });
    const problem = problemOf(step);
    if (problem) throw badPlan(`Step ${at + 1}: ${problem}`);
    return step;
  });
}

function readStep(given: Record<string, unknown>): Step | string {
  const action = ACTION_NAMES.find((known) => known === given.action);
  if (!action) {
    return `${JSON.stringify(given.action)?.slice(0, 50)} is not an action. Use one of ${ACTION_NAMES.join(", ")}.`;
  }
  const step: Step = { action };
  for (const field of TEXTS) {
    // Models send null or "" for what they leave out, and a number as a number.
    const value = given[field] ?? undefined;
    if (typeof value === "object") return `"${field}" must be a string.`;
    if (value === undefined || (value === "" && (field !== "value" || action !== "fill"))) continue;
    step[field] = String(value);
    if (step[field].length > MAX_VALUE) return `"${field}" may have at most ${MAX_VALUE} characters.`;
  }
  for (const field of POINTS) {
    const point = given[field] || [];
    if (Array.isArray(point) && point.length === 0) continue;
    if (!isPoint(point)) return `"${field}" is [x, y] within the element, each from 0 to 1.`;
    step[field] = point;
  }
  return action === "go_to" ? { action, value: asPath(step.value ?? "") } : step;
}

function isPoint(given: unknown): given is Fractions {
  const isFraction = (part: unknown): boolean => typeof part === "number" && part >= 0 && part <= 1;
  return Array.isArray(given) && given.length === 2 && given.every(isFraction);
}

export function problemOf(step: Step): string | false | undefined {
  const { action, ref, name, role, value, at } = step;
  if (step.byPerson) return undefined;
  if (!ref && !name?.trim() && !(role && step.in?.trim()) && !(action === "scroll" && value) && action !== "go_to") {
    return `${action} needs a target. Give a "ref" from read_page, a "name", or a "role" with "in".`;
  }
  if (at && !ACTIONS[action].takesPoint) return `${action} takes no "at".`;
  return ACTIONS[action].check?.(step);
}
