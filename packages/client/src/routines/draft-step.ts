// A step before its review: where its target is, in words that will be the same for another record.
import { TOGGLE_ROLE } from "../page/actions/fields.js";
import type { PageStep } from "../page/actions/plan.js";
import { holdsWords, isSameName, plainName } from "../page/actions/targets/names.js";
import type { RoutineStep } from "./routine.js";

export interface DraftStep extends RoutineStep {
  /** Its `name` is that of a record in a list. */
  namesRecord?: boolean;
  /** It closed something that had come up by itself. */
  isChance?: boolean;
  /** Those of its row. */
  cells?: string[];
  /** In a recording, the address at which it was done. */
  from?: string;
  /** It only opens a page. */
  isPlainLink?: boolean;
}

export const isEntry = ({ action, role = "" }: DraftStep): boolean =>
  /^(fill|choose)$/.test(action) && !TOGGLE_ROLE.test(role);

export const typedIn = (steps: DraftStep[]): string[] =>
  steps.flatMap((step) => (step.action === "fill" && isEntry(step) && step.value) || []);

/**
 * A target's words without its row, which changes with the record's data, and the one cell that says which row is meant.
 * `typed` is what has been entered so far. A row that shows such a text is known by it.
 */
export function steadyTarget(
  seen: PageStep,
  typed: string[],
  isTelling: (cell: string) => boolean = () => true,
): DraftStep {
  const { action, role, name, row, unlabelled, dialog = false } = seen;
  const step: DraftStep = { action, role, name: name || undefined, dialog };
  if (!row) return { ...step, in: seen.in };
  const cells = row.split(" | ").filter((cell) => cell && !/\[masked\]|…$/.test(cell));
  const isName = (cell: string): boolean => isSameName(cell, name);
  // A field's label may be all that makes its row one.
  if (!seen.in && /^(fill|choose)$/.test(action) && cells.some(isName)) return step;
  step.cells = cells;
  // A link may be a record's name. "Edit" is a cell too, but it comes after the name, or is a button.
  const telling = cells.filter((cell) => isTelling(cell) && (role !== "button" || !isName(cell)));
  const holding = (text: string): string | undefined =>
    telling.find((cell) => isSameName(cell, text)) ?? telling.find((cell) => plainName(cell).includes(plainName(text)));
  const first = telling.find((cell) => isName(cell) || /\p{Ll}|\p{Lo}/u.test(cell)) ?? telling[0];
  const place = seen.in ? (holding(seen.in) ?? seen.in) : (typed.map(holding).findLast(Boolean) ?? first);
  if (place && isName(place)) return { ...step, namesRecord: true };
  if (!place) return step;
  // "Select Harbour Mills" would fit no other row.
  const isNameless =
    TOGGLE_ROLE.test(role ?? "") && (unlabelled ? !unlabelled.position : plainName(name).includes(plainName(place)));
  return { ...step, name: isNameless ? undefined : step.name, in: place };
}

/** Of "Delete Ada Lin (#7)?", only "Delete". `steps` are those up to the one in that dialog. */
export function steadyWords(dialog: string, steps: DraftStep[]): string {
  const isOwnName = (step: DraftStep): boolean => !step.namesRecord && (step.role !== "link" || step.in !== undefined);
  const steady = steps.flatMap((step) => (isOwnName(step) && step.name) || []);
  const varying = steps
    .flatMap((step) => [...(step.cells ?? []), isEntry(step) && step.value, !isOwnName(step) && step.name])
    .filter((text): text is string => Boolean(text && plainName(text) && !steady.some((one) => isSameName(one, text))));
  const words = dialog.split(/\s+/);
  const isVarying = (word: string): boolean =>
    /\d|\[masked\]|[{}…]/.test(word) ||
    varying.some((text) => holdsWords(word, text) || holdsWords(text, word.match(/[\p{L}\p{M}]+/u)?.[0] ?? word));
  const isSteady = (word: string): boolean => bare(word) !== "" && !isVarying(word);
  const from = words.findIndex(isSteady);
  const to = words.findIndex((word, at) => at > from && !isSteady(word));
  return from < 0 ? "" : bare(words.slice(from, to < 0 ? undefined : to).join(" "));
}

function bare(text: string): string {
  return text.match(/[\p{L}\p{N}](.*[\p{L}\p{M}\p{N}])?/u)?.[0] ?? "";
}
