import { withCells } from "../page/actions/jobs/template.js";
import { badPlan, type PageStep } from "../page/actions/plan.js";
import { inputsIn, mapTexts, type Routine, type RoutineStep } from "./routine.js";

/** An empty text clears a field. Anywhere else it would make the step mean something else. */
export function isRequired({ steps }: Routine, input: string): boolean {
  return steps.some((step) => inputsIn(step.action === "fill" ? { ...step, value: "" } : step).includes(input));
}

function withTexts(step: RoutineStep, textOf: (input: string) => string): RoutineStep {
  const encoded = (input: string): string => encodeURIComponent(textOf(input).replace(/\p{Cs}/gu, "\uFFFD"));
  return mapTexts(step, (text) => withCells(text, step.action === "go_to" ? encoded : textOf));
}

/** The steps of one run. */
export function fillInputs(routine: Routine, row: Record<string, unknown>): RoutineStep[] {
  function textOf(input: string): string {
    const given = Object.hasOwn(row, input) ? row[input] : undefined;
    if (given === undefined || typeof given === "object")
      throw badPlan("An input has no text. Give each one by its name.");
    if (!String(given).trim() && isRequired(routine, input)) throw badPlan("An input that names something is empty.");
    return String(given);
  }
  return routine.steps.map((step) => withTexts(step, textOf));
}

/** A step as a card shows it. */
export function shownStep(step: RoutineStep): PageStep {
  if (step.action === "go_to") return { action: "go_to", name: location.origin + step.value };
  return {
    ...step,
    name: step.name ?? "",
    dialog: step.dialog || undefined,
    unlabelled: step.name || !step.role ? undefined : {},
  };
}
