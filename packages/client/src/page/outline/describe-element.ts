import { computeAccessibleName } from "dom-accessibility-api";
import { childrenOf, isElement } from "../../dom/flat-tree.js";
import { labelledBy, labelsOf, withKnownLabels } from "../dom/labels.js";
import type { Masks } from "../privacy/masks.js";
import { flatten, MASKED, ownLabel, textOf } from "./drawn-text.js";
import { guessName } from "./guess-name.js";
import { CELL, controlBehind, ENTRY, FIELD, isControl, isSlot, roleOf } from "./roles.js";
import { isSurface } from "./signs.js";

export { flatten, MASKED, textOf };

export const CELL_BREAK = " | ";
export const QUOTED = /"(?:[^"\\]|\\.)*"/g;
const MAX_NAME = 300;
const NOT_DISPLAYED = { getPropertyValue: () => "none" } as unknown as CSSStyleDeclaration;

/** Page text stays one quoted string on one line, so that it cannot pose as part of the outline. */
export function quote(text: string, limit = MAX_NAME): string {
  const flat = flatten(text);
  return JSON.stringify(flat.length > limit ? `${flat.slice(0, limit)}…` : flat);
}

/** Like `quote`, for a value that may be edited and written back, so that every space and line break counts. */
export function quoteExactly(text: string): string {
  const escaped = (sign: string): string => `\\u${sign.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(text).replace(/[\u0085\u2028\u2029]/g, escaped);
}

/** The page's texts in a line of the outline, if it has any. */
export function quotedIn(line: string): string[] | undefined {
  return line.match(QUOTED)?.map((quoted) => JSON.parse(quoted));
}

export interface Identity {
  role: string;
  name: string;
  /** The page gives the element no name, so this one is a guess from its markup, its look or its place. */
  isGuess?: boolean;
}

/** The role and name that the outline shows for an element. */
export function identify(element: Element, masks: Masks, role = roleOf(element)): Identity {
  if (masks.hides(element)) return { role: role || "text", name: "" };
  if (role === "row") {
    const cells = childrenOf(element)
      .filter(isElement)
      .map((cell) => textOf(cell, masks));
    return { role, name: cells.filter(Boolean).join(CELL_BREAK) };
  }
  if (!role || role === "heading") return { role: role || "text", name: textOf(element, masks) };
  const orGuess = (name: string): Identity =>
    name || masks.touches(element) ? { role, name } : { role, name: guessName(element, role, masks), isGuess: true };
  if (CELL.test(role)) {
    const text = textOf(element, masks);
    return text || !isSlot(element) ? { role, name: text } : orGuess(ownLabel(element, masks));
  }

  const name =
    labelOfHiddenList(element, role, masks) ||
    nameOf(controlBehind(element) ?? element, masks) ||
    ownLabel(element, masks);
  const isField = element.matches(FIELD);
  if (name || !(isControl(role) || isField || role === "canvas")) return { role, name };
  if (ENTRY.test(role) || isField) return orGuess(labelBeside(element, masks));
  // The text on a map is that of its buttons and credits.
  return orGuess(isSurface(element) ? "" : textOf(element, masks));
}

/** A widget such as Select2 hides the page's own list, which keeps the label, and draws another right after it. */
function labelOfHiddenList(element: Element, role: string, masks: Masks): string {
  let drawn: Element | null = role === "combobox" ? element : null;
  for (let level = 0; drawn && level < 2 && !drawn.previousElementSibling; level++) drawn = drawn.parentElement;
  const list = drawn?.previousElementSibling;
  return list && isStoodIn(list) ? textOfLabels(labelsOf(list), masks) : "";
}

export function isStoodIn(list: Element): boolean {
  return list.localName === "select" && (list.ariaHidden === "true" || !list.checkVisibility());
}

/** The accessible name, or nothing if it repeats a secret or working it out comes near anything masked. */
function nameOf(element: Element, masks: Masks): string {
  let isTainted = false;
  const options = {
    computedStyleSupportsPseudoElements: false,
    // The library asks for the style of every element that it reads, except hidden ones named by `aria-labelledby`.
    getComputedStyle(consulted: Element): CSSStyleDeclaration {
      isTainted ||= [consulted, ...labelledBy(consulted)].some(masks.touches);
      return isTainted ? NOT_DISPLAYED : getComputedStyle(consulted);
    },
  };
  const name = withKnownLabels(element, () => computeAccessibleName(element, options));
  return isTainted || masks.tellsSecret(name) ? "" : flatten(name);
}

function textOfLabels(labels: Element[], masks: Masks): string {
  return flatten(labels.map((label) => textOf(label, masks)).join(" "));
}

/** The text of a field's label, even where the page has not tied the two together, or has named its wrapper. */
function labelBeside(field: Element, masks: Masks): string {
  const tied = [...labelsOf(field), ...labelledBy(field).filter((at) => at !== field)];
  if (tied.length > 0) return textOfLabels(tied, masks);
  let around = field.parentElement;
  for (let level = 0; around && level < 6; level++, around = around.parentElement) {
    if (around.querySelectorAll(`:is(${FIELD}):not([type=hidden], [aria-hidden=true])`).length > 1) break;
    if (level < 2 && around.matches("[aria-label]:not([role], form, section, nav)")) return ownLabel(around, masks);
    const label = around.querySelector("label");
    if (label && !label.control) return textOf(label, masks);
  }
  return "";
}

/** The label of a field whose value is masked. Where host or person masked it, its attributes are private too. */
export function maskedFieldLabel(field: Element, masks: Masks): string {
  const label = flatten(labelBeside(field, masks).replaceAll(MASKED, ""));
  if (label || !masks.hidesOnlyValue(field)) return label;
  const stated = field.getAttribute("aria-label") ?? field.getAttribute("placeholder") ?? "";
  const { value } = field as HTMLInputElement;
  return (value && stated.includes(value)) || masks.tellsSecret(stated) ? "" : flatten(stated);
}
