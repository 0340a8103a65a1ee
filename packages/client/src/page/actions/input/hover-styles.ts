// No event makes `:hover` match. So while our pointer is over something, the page's rules also match an attribute.
import { isOwnUi } from "../../../dom/flat-tree.js";
import { sheetsOf, styleRulesIn } from "../../dom/style-rules.js";

const HOVERED = "data-copilot-hover";
const HOVER = /(?<!\\):hover\b/g;

const rewritten = new Map<Partial<CSSStyleRule>, string>();
let marked: Element[] = [];

/** Gives these elements the page's hover styles, until the person uses the page or `clearHoverStyles` is called. */
export function applyHoverStyles(path: Element[]): void {
  keepHoverStyles([]);
  for (const root of new Set(path.map((element) => element.getRootNode() as Document))) {
    for (const { rule } of styleRulesIn(sheetsOf(root)).rules) {
      if (!rule.selectorText?.includes(":hover") || rewritten.has(rule)) continue;
      rewritten.set(rule, rule.selectorText);
      rule.selectorText = rule.selectorText.replace(HOVER, `:is(:hover, [${HOVERED}])`);
    }
  }
  marked = path;
  for (const element of path) element.setAttribute(HOVERED, "");
  addEventListener("pointerup", clearOnRealUse, true);
  addEventListener("keydown", clearOnRealUse, true);
}

/** Ends the hover styles of all that the pointer has left. */
export function keepHoverStyles(path: Element[]): void {
  for (const element of marked) if (!path.includes(element)) element.removeAttribute(HOVERED);
  marked = marked.filter((element) => path.includes(element));
}

export function clearHoverStyles(): void {
  keepHoverStyles([]);
  for (const [rule, selector] of rewritten) rule.selectorText = selector;
  rewritten.clear();
  removeEventListener("pointerup", clearOnRealUse, true);
  removeEventListener("keydown", clearOnRealUse, true);
}

/** A menu stays open while the person answers in the chat. */
function clearOnRealUse(event: Event): void {
  if (event.isTrusted && !isOwnUi(event.composedPath()[0] as Node)) clearHoverStyles();
}
