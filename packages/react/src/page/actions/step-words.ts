// A step in plain words.
import type { PageStep } from "#client/internal";
import { ACTION_WORDS } from "#client/page/actions/action-words";
import { withCells } from "#client/page/actions/jobs/template";
import type { actionLabels, ControlKind } from "./labels.js";

export type ActionLabels = typeof actionLabels;

const KINDS: Record<string, ControlKind> = {
  link: "link",
  checkbox: "checkbox",
  switch: "checkbox",
  radio: "checkbox",
  combobox: "list",
  listbox: "list",
  textbox: "field",
  searchbox: "field",
  spinbutton: "field",
  slider: "field",
  input: "field",
};

/** Text of the page cannot turn the sentence around it, whatever direction marks it holds. */
export function quoted(text: string, labels: ActionLabels): string {
  return labels.planQuote(text.replace(/[\u202a-\u202e\u2066-\u2069]/g, ""));
}

export function targetOf({ action, role = "", name, unlabelled }: PageStep, labels: ActionLabels): string {
  if (role === "page" || (action === "scroll" && !name && !role)) return labels.planPage;
  const words = unlabelled ? unlabelled.column : name;
  const unnamed = unlabelled ? labels.planControl(KINDS[role] ?? "button") : labels.planUnnamed;
  const target = words ? quoted(words.replace(/(?<=\S)\s*[*:]$/, ""), labels) : unnamed;
  return unlabelled?.position ? labels.planNumbered(target, unlabelled.position) : target;
}

/** What to call the row by, if it is all that a checkbox has for a name. */
function rowNameOf({ role, unlabelled, row, in: place }: PageStep): string | undefined {
  if (role !== "checkbox" || !unlabelled || unlabelled.column || unlabelled.position || !row) return undefined;
  const cells = row.split(" | ");
  // The first cell may be a number or two initials.
  const meant = place && cells.find((cell) => cell.toLowerCase().includes(place.toLowerCase()));
  return meant || (cells.find((cell) => /\p{Ll}|\p{Lo}/u.test(cell)) ?? cells[0]);
}

/** A job's step, with each `{{column}}` written as `cellOf` gives it. */
export function withColumns<Step extends PageStep>(step: Step, cellOf: (column: string) => string): Step {
  const { name, in: place, value } = step;
  return {
    ...step,
    name: withCells(name, cellOf),
    in: place && withCells(place, cellOf),
    value: value && withCells(value, cellOf),
  };
}

export function sentenceOf(step: PageStep, labels: ActionLabels): string {
  const row = rowNameOf(step);
  const target = targetOf(step, labels);
  if (step.byPerson) return labels.planByPerson(target);
  const to = step.to ? quoted(step.to, labels) : step.to === undefined ? target : labels.planUnnamed;
  const phrases = { target, to, value: quoted(step.value ?? "", labels), row: row && quoted(row, labels) };
  // A later release may have stored an action that this one lacks.
  return ACTION_WORDS[step.action]?.(labels, phrases, step) ?? target;
}

/** Where the target is, a line for each thing that is known. */
export function placesOf(step: PageStep, labels: ActionLabels): string[] {
  const { row, dialog, unlabelled, in: place } = step;
  return [
    unlabelled?.beside && labels.planBeside(quoted(unlabelled.beside, labels)),
    row && row !== rowNameOf(step) && labels.planInRow(quoted(row.replaceAll(" | ", " · "), labels)),
    place && !row?.toLowerCase().includes(place.toLowerCase()) && labels.planInDialog(quoted(place, labels)),
    dialog && dialog !== place && labels.planInDialog(quoted(dialog, labels)),
  ].filter((line): line is string => Boolean(line));
}
