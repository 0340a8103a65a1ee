import { childrenOf, isElement, OWN_UI } from "../../dom/flat-tree.js";
import type { Masks } from "../privacy/masks.js";
import { FIELD } from "./roles.js";
import { isUnderMask } from "./visibility-tests.js";

export const MASKED = "[masked]";

export function flatten(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

/** What the element says of itself. Under `aria-hidden` that is no accessible name, but a person sees its icon. */
export function ownLabel(element: Element, masks: Masks): string {
  if (masks.touches(element)) return "";
  const stated = ["aria-label", "alt", "title", "placeholder"].map((name) => element.getAttribute(name)).find(Boolean);
  const label = stated ?? element.querySelector(":scope > title")?.textContent ?? "";
  return masks.tellsSecret(label) ? "" : flatten(label);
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
    if (node.matches("svg, img, canvas, [role=img]")) return ` ${ownLabel(node, masks)} `;
    const text = childrenOf(node)
      .map((child) => read(child, visibility === "visible"))
      .join("");
    return display === "inline" && node.localName !== "br" ? text : ` ${text} `;
  }
  return flatten(read(element, true));
}
