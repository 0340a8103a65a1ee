// What the person has used, as the step that would use it again. Nothing that is masked is read.
import { closest } from "../../dom/flat-tree.js";
import { EDITOR, TEXT_BOX } from "../../page/actions/fields.js";
import type { PageAction } from "../../page/actions/plan.js";
import { isReadOnly, leavesOrigin, linkAround } from "../../page/actions/rules.js";
import { describeTarget } from "../../page/actions/targets/describe-target.js";
import { isSameName } from "../../page/actions/targets/names.js";
import { rowAround } from "../../page/actions/targets/rows.js";
import { isSameLink, sectionAmongTwins } from "../../page/actions/targets/twins.js";
import { identify, maskedFieldLabel, textOf } from "../../page/outline/describe-element.js";
import type { Masks } from "../../page/privacy/masks.js";
import { type DraftStep, steadyTarget } from "../draft-step.js";

const RADIO_GROUP = "[role=radiogroup], fieldset";

export function stepOn(action: PageAction, element: Element, masks: Masks, typed: string[]): DraftStep {
  if (masks.hides(element) || (action !== "click" && masks.touches(element)))
    return leftToPerson(action, element, masks);
  const row = rowAround(element);
  const peers = [...(row?.parentElement?.children ?? [])].filter((peer) => peer !== row);
  const shows = (peer: Element, cell: string): boolean =>
    [...peer.children].some((one) => isSameName(one.textContent, cell));
  const isTelling = (cell: string): boolean => !peers.some((peer) => shows(peer, cell));
  const seen = describeTarget(element, masks);
  const section = seen.row ? undefined : sectionAmongTwins(element, masks);
  const step = steadyTarget({ action, ...seen, in: section }, typed, isTelling);
  const hasWords = step.name ? !step.name.includes("[masked]") : step.in;
  return isReadOnly(element) || !hasWords ? { action, role: step.role, name: step.name, byPerson: true } : step;
}

export function leftToPerson(action: PageAction, element: Element, masks: Masks): DraftStep {
  const name = masks.hides(element) ? maskedFieldLabel(element, masks) : describeTarget(element, masks).name;
  return { action, role: identify(element, masks).role, name: name || undefined, byPerson: true };
}

export function withValue(step: DraftStep, value: string): DraftStep {
  return step.byPerson ? step : { ...step, value };
}

export function typedText(field: Element): string | undefined {
  if (field.matches(TEXT_BOX)) return (field as HTMLInputElement).value;
  // biome-ignore lint/performance/useDomNodeTextContent: only this has the line breaks
  return field.matches(`${EDITOR}:not([role=spinbutton])`) ? (field as HTMLElement).innerText.trim() : undefined;
}

/** A choice in a list, which may itself be masked. */
export function choiceOf(list: DraftStep, option: Element, masks: Masks): DraftStep {
  if (masks.touches(option)) return { ...list, byPerson: true };
  return withValue(list, (option as HTMLOptionElement).label || textOf(option, masks) || identify(option, masks).name);
}

/** In a group with a name it is a choice, so that it can become an input. */
export function radioStep(radio: Element, masks: Masks, typed: string[]): DraftStep {
  const group = closest(radio, RADIO_GROUP);
  const { name, isGuess } = group ? identify(group, masks) : { name: "", isGuess: true };
  if (!group || !name || isGuess || masks.touches(group)) return stepOn("click", radio, masks, typed);
  return withValue(stepOn("choose", group, masks, typed), identify(radio, masks).name);
}

export function pressStep(control: Element, masks: Masks, typed: string[]): DraftStep {
  const step = stepOn("click", control, masks, typed);
  if (control.localName !== "a" || !linkAround(control) || step.byPerson) return step;
  if (leavesOrigin(control)) return { ...step, byPerson: true };
  return { ...step, isPlainLink: isSameLink(control, control) && control.ownerDocument === document };
}
