import { frameOf } from "../dom/flat-tree.js";

/** Libraries number these anew for each render. */
const GENERATED_ID = /[:«_]r[_\w]*[:»_]|^(radix|headlessui|mui|react-aria|rc)[-_\d]/i;

/** A short CSS selector that finds the element within its own document or shadow root, after that of its host or frame. */
export function selectorOf(element: Element): string {
  const scope = element.getRootNode() as Document | ShadowRoot;
  const steps: string[] = [];
  for (let at: Element | null = element; at; at = at.parentElement) {
    steps.unshift(stepTo(at));
    if (scope.querySelectorAll(steps.join(" > ")).length === 1) break;
  }
  const outer = (scope as ShadowRoot).host ?? frameOf(element);
  return `${outer ? `${selectorOf(outer)} ` : ""}${steps.join(" > ")}`;
}

function stepTo(element: Element): string {
  const { id, localName, classList, parentNode } = element;
  if (id && !GENERATED_ID.test(id)) return `#${CSS.escape(id)}`;
  const own = CSS.escape(localName) + (classList[0] ? `.${CSS.escape(classList[0])}` : "");
  const siblings = [...(parentNode?.children ?? [])];
  const isOnly = siblings.every((other) => other === element || !other.matches(own));
  return isOnly ? own : `${own}:nth-child(${siblings.indexOf(element) + 1})`;
}
