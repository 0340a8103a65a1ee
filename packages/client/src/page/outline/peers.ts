import { forNow } from "../dom/for-now.js";
import { groupBy } from "../dom/group-by.js";

const childrenByTag = forNow((parent: Element) => byTag([...parent.children]));
const onlyChildrenByTag = forNow((wrappers: Element[]) =>
  byTag(wrappers.flatMap(({ firstElementChild: child }) => (child && !child.nextElementSibling ? child : []))),
);

/** The element and those of its tag that stand beside it, also where each has a wrapper of its own, as in a list. */
export function peersOf(element: Element): Element[] {
  const parent = element.parentElement;
  if (!parent) return [element];
  const hasSiblings = element.previousElementSibling || element.nextElementSibling;
  const groups = hasSiblings ? childrenByTag(parent) : onlyChildrenByTag(peersOf(parent));
  return groups.get(element.localName) ?? [element];
}

function byTag(elements: Element[]): Map<string, Element[]> {
  return groupBy(elements, ({ localName }) => localName);
}
