// A target in the page's own words, for the person.
import { childrenOf, closest, isElement, parentOf } from "../../../dom/flat-tree.js";
import { labelsOf } from "../../dom/labels.js";
import { columnOf, HEADER_ROW } from "../../outline/columns.js";
import { flatten, identify, textOf } from "../../outline/describe-element.js";
import { hintFor } from "../../outline/hints.js";
import { roleOf } from "../../outline/roles.js";
import type { Masks } from "../../privacy/masks.js";
import { findAll, LIST_FIELD, stateOf, TOGGLE_ROLE } from "../fields.js";
import type { PageStep, Surroundings } from "../plan.js";
import { isSameName } from "./names.js";
import { dialogAround, rowAround, rowText } from "./rows.js";

const MAX_BESIDE = 60;
const MAX_LEVELS = 3;
/** The other days of its week say nothing of a day in a calendar. */
const WEEK = /^\d\d?( \| \d\d?){0,7}$/;

export type TargetWords = Pick<PageStep, "name" | "unlabelled" | "row" | "dialog"> & { role: string };

/** A list is often named by its label together with its value or its instructions. The label is what people call it. */
export function withoutValue(element: Element, name: string, masks: Masks): string {
  if (!element.matches(LIST_FIELD)) return name;
  const [label] = labelsOf(element).map((one) => textOf(one, masks));
  if (label && name.startsWith(label)) return label;
  const value = textOf(element, masks);
  if (!value) return name;
  if (name.endsWith(value)) return name.slice(0, -value.length).trim() || name;
  return name.startsWith(value) ? name.slice(value.length).trim() : name;
}

export function describeTarget(element: Element, masks: Masks): TargetWords {
  const labelled = (element as HTMLLabelElement).control;
  const { role, name, isGuess } = identify(labelled && !roleOf(element) ? labelled : element, masks);
  const rowElement = rowAround(element);
  // The headings of a table are no record, but they are all that its unnamed "select all" can be told by.
  const isHeader = rowElement?.matches(HEADER_ROW) && name && !isGuess;
  const row = rowElement && rowElement !== element && !isHeader ? rowText(rowElement, masks) : "";
  return {
    role,
    name: withoutValue(element, name, masks),
    unlabelled:
      !name || (isGuess && !isForPeople(name, element)) ? surroundingsOf(element, role, rowElement, masks) : undefined,
    row: row && !isSameName(row, name) && !WEEK.test(row) ? row : undefined,
    dialog: dialogName(element, masks),
  };
}

/** Undefined if the element is in no dialog. */
export function dialogName(element: Element, masks: Masks): string | undefined {
  const dialog = dialogAround(element);
  const heading = dialog?.querySelector("h1, h2, h3, h4, h5, h6, [role=heading]");
  return dialog && (identify(dialog, masks, "dialog").name || (heading ? textOf(heading, masks) : ""));
}

/** A guess may be a date, a colour or the label of a bar. One from a class or an id means nothing to a person. */
function isForPeople(guess: string, element: Element): boolean {
  const hint = hintFor(element);
  return /\p{L}{3}|\d{4}/u.test(guess) && !(hint && guess.includes(hint));
}

function surroundingsOf(element: Element, role: string, row: Element | undefined, masks: Masks): Surroundings {
  const column = row && columnOf(element, masks);
  const group = (column && closest(element, (at) => parentOf(at) === row)) || row || parentOf(element);
  const isAlike = (other: Element): boolean => roleOf(other) === role && Boolean(identify(other, masks).isGuess);
  const alike = group ? findAll(group, element.localName).filter(isAlike) : [];
  return {
    column: column || undefined,
    beside: row ? undefined : textBeside(element, masks),
    position: alike.length > 1 ? alike.indexOf(element) + 1 : undefined,
    isTicked: TOGGLE_ROLE.test(role) ? stateOf(element) === "true" : undefined,
  };
}

/** The nearest words before the element, or else after it. */
function textBeside(element: Element, masks: Masks): string | undefined {
  const wordsOf = (node: Node): string =>
    isElement(node)
      ? textOf(node, masks)
      : masks.hides(node) || node.nodeType !== Node.TEXT_NODE
        ? ""
        : flatten(node.nodeValue ?? "");
  let part = element;
  for (let level = 0, around = parentOf(part); around && level < MAX_LEVELS; level++, around = parentOf(part)) {
    const nodes = childrenOf(around);
    const at = nodes.indexOf(part);
    const [before, after] = [nodes.slice(Math.max(0, at - 2), at).reverse(), nodes.slice(at + 1, at + 3)];
    // The words of a checkbox follow it.
    for (const node of stateOf(element) ? [...after, ...before] : [...before, ...after]) {
      const words = wordsOf(node);
      if (words) return words.length > MAX_BESIDE ? `${words.slice(0, MAX_BESIDE)}…` : words;
    }
    part = around;
  }
  return undefined;
}
