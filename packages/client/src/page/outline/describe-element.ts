import { computeAccessibleName } from "dom-accessibility-api";
import { childrenOf, isElement, OWN_UI } from "../dom/flat-tree.js";
import { labelsOf, withKnownLabels } from "../dom/labels.js";
import type { Masks } from "../privacy/masks.js";
import { hintFor } from "./hints.js";
import { CELL, controlBehind, ENTRY, FIELD, isControl, roleOf } from "./roles.js";
import { isUnderMask } from "./visibility-tests.js";

export const MASKED = "[masked]";
export const CELL_BREAK = " | ";
const MAX_NAME = 300;
const NOT_DISPLAYED = { getPropertyValue: () => "none" } as unknown as CSSStyleDeclaration;

export function flatten(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

/** Page text stays one quoted string on one line, so that it cannot pose as part of the outline. */
export function quote(text: string, limit = MAX_NAME): string {
  const flat = flatten(text);
  return JSON.stringify(flat.length > limit ? `${flat.slice(0, limit)}…` : flat);
}

export interface Identity {
  role: string;
  name: string;
  /** The page gives the element no name, so this one is a hint from its markup. */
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
  if (!role || role === "heading" || CELL.test(role)) return { role: role || "text", name: textOf(element, masks) };

  const name = nameOf(controlBehind(element) ?? element, masks) || ownLabel(element, masks);
  if (name || !isControl(role)) return { role, name };
  const text = ENTRY.test(role) || element.matches(FIELD) ? labelBeside(element, masks) : textOf(element, masks);
  if (text || masks.touches(element)) return { role, name: text };
  return { role, name: hintFor(element), isGuess: true };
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

function labelledBy(element: Element): Element[] {
  const scope = element.getRootNode() as Document;
  const ids = element.getAttribute("aria-labelledby")?.split(/\s+/) ?? [];
  return ids.flatMap((id) => scope.getElementById(id) ?? []);
}

/** What the element says of itself. Under `aria-hidden` that is no accessible name, but a person sees its icon. */
function ownLabel(element: Element, masks: Masks): string {
  if (masks.touches(element)) return "";
  const stated = ["aria-label", "alt", "title", "placeholder"].map((name) => element.getAttribute(name)).find(Boolean);
  const label = stated ?? element.querySelector(":scope > title")?.textContent ?? "";
  return masks.tellsSecret(label) ? "" : flatten(label);
}

/** The text of a field's label, even where the page has not tied the two together, or has named its wrapper. */
function labelBeside(field: Element, masks: Masks): string {
  const tied = [...labelsOf(field), ...labelledBy(field).filter((at) => at !== field)];
  if (tied.length > 0) return flatten(tied.map((label) => textOf(label, masks)).join(" "));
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

/** The text that is drawn in an element, with labelled icons as their labels. Fields and the chat are left out. */
export function textOf(element: Element, masks: Masks): string {
  function read(node: Node, isVisible: boolean): string {
    if (!isElement(node)) {
      if (!isVisible || node.nodeType !== Node.TEXT_NODE) return "";
      const { data } = node as Text;
      return data.trim() && (masks.hides(node) || isUnderMask(node, masks)) ? MASKED : data;
    }
    const { display, visibility, opacity } = getComputedStyle(node);
    const isDrawn = (display === "contents" || node.checkVisibility()) && (opacity !== "0" || node === element);
    if (!isDrawn || node.matches(`${FIELD}, ${OWN_UI}`)) return "";
    if (masks.hides(node)) return MASKED;
    if (node.matches("svg, img, [role=img]")) return ` ${ownLabel(node, masks)} `;
    const text = childrenOf(node)
      .map((child) => read(child, visibility === "visible"))
      .join("");
    return display === "inline" && node.localName !== "br" ? text : ` ${text} `;
  }
  return flatten(read(element, true));
}
