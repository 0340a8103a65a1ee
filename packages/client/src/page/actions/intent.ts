// What a step would do, in the page's words, and whether two such readings are the same step.
import { closest } from "../../dom/flat-tree.js";
import { CELL_BREAK } from "../outline/describe-element.js";
import { CELL, ENTRY, isControl, roleOf } from "../outline/roles.js";
import type { Masks } from "../privacy/masks.js";
import { ACTIONS } from "./actions.js";
import { TOGGLE_ROLE } from "./fields.js";
import type { Fractions, PageStep, Step } from "./plan.js";
import { spotAtPoint } from "./rules.js";
import { elementByReference } from "./targets/by-reference.js";
import { describeTarget } from "./targets/describe-target.js";
import type { Target } from "./targets/find-target.js";
import { holdsWords, isSameName, isSameRole } from "./targets/names.js";
import { rowAround } from "./targets/rows.js";
import { sectionAmongTwins } from "./targets/twins.js";

/** A step, as far as its target is known. */
export interface Intent {
  step: PageStep;
  /** Absent while the target is not on the page, so that only the model's words for it are known. */
  target?: Target;
  /** `step` was read from the target. Unlike `target`, this outlives a page load. */
  isSeen?: boolean;
  /** Whether "allow for this chat" covers the step. */
  isRoutine: boolean;
  rowElement?: Element;
}

/** What would get an event at that point: a control or a row that lies there, or else the element itself. */
function meantAt(element: Element, at: Fractions | undefined): Element {
  const receiver = at && spotAtPoint(element, at)?.receiver;
  return (receiver && closest(receiver, (one) => one === element || isControl(roleOf(one)))) ?? element;
}

function placeName(element: Element, masks: Masks): string {
  const { name, unlabelled, row } = describeTarget(element, masks);
  const words = unlabelled ? (unlabelled.column ?? unlabelled.beside ?? "") : name;
  return words && row ? `${words} (${row})` : (row ?? words);
}

export function intentOf(written: Step, target: Target | undefined, masks: Masks, file?: File): Intent {
  const { action, role, name = "", at, toAt, byPerson } = written;
  const definition = ACTIONS[action];
  const value = definition.value && (file?.name ?? written.value);
  const to = action === "drag" && written.to ? placeName(elementByReference(written.to), masks) : undefined;
  const given = { action, in: written.ref ? undefined : written.in, value, at, to, toAt, byPerson };
  const isRoutine = (element?: Element, as?: string): boolean =>
    !at && Boolean(definition.isRoutine?.(element, as, written));
  if (definition.value === "address")
    return { step: { action, name: location.origin + value }, isRoutine: isRoutine() };
  if (!target) {
    const unlabelled = name ? undefined : {};
    return {
      step: { ...given, role, name, unlabelled, dialog: written.dialog || undefined },
      isRoutine: isRoutine(undefined, role),
    };
  }
  const element = meantAt(target.element, at);
  const seen = element === document.documentElement ? { role: "page", name: "" } : describeTarget(element, masks);
  // A reference tells twins apart, and the person must be able to as well.
  if (written.ref && !("row" in seen && seen.row)) given.in = sectionAmongTwins(element, masks);
  return {
    step: { ...given, ...seen },
    target,
    isSeen: true,
    isRoutine: isRoutine(element, seen.role),
    rowElement: rowAround(element),
  };
}

/** The step with its reference, which a page load voids, replaced by the words that the person was shown. */
export function byName(written: Step, { step: { name, role, row, in: place, unlabelled } }: Intent): Step {
  return written.ref && name && !unlabelled ? { ...written, ref: undefined, name, role, in: row ?? place } : written;
}

export function isSameIntent(approved: Intent, actual: Intent): boolean {
  const [was, is] = [approved.step, actual.step];
  if (was.value !== is.value || was.to !== is.to) return false;
  if (approved.isSeen) {
    const placeOf = ({ role, row, dialog, unlabelled }: PageStep): string =>
      JSON.stringify([role, row, dialog, unlabelled]);
    return isSameName(was.name, is.name) && placeOf(was) === placeOf(is);
  }
  const role = is.role ?? "";
  // "The button" is no approval of one that proves to be called "Delete".
  const isNamedAlike = was.name
    ? isSameName(was.name, is.name)
    : is.unlabelled || TOGGLE_ROLE.test(role) || ENTRY.test(role);
  if (!isNamedAlike) return false;
  if (was.role) {
    const isSameKind = TOGGLE_ROLE.test(was.role) === TOGGLE_ROLE.test(role);
    if (!(ACTIONS[was.action].setsValue ? isSameKind : isSameRole(role, was.role))) return false;
  }
  if (was.in) return !actual.target || actual.target.isExactlyIn === true;
  // A job's row has named it, and that row was shown.
  if (actual.target?.isExact) return true;
  // "Delete" means little without its row, and the person was shown none. "Delete Ada Lin" says which.
  const [first = ""] = is.row?.split(CELL_BREAK) ?? [];
  const namesRow = !isSameName(first, is.name) && holdsWords(is.name, first);
  return is.row === undefined || namesRow || actual.isRoutine || CELL.test(role) || ENTRY.test(role);
}
