import { closest } from "../../dom/flat-tree.js";
import { type Item, readItems } from "../../page/outline/read-items.js";
import { maskFinder } from "../../page/privacy/masks.js";
import { selectorOf } from "../selector.js";
import type { Finding, Flaw } from "./finding.js";
import { namelessControls, sameNames } from "./names.js";
import { outOfReach } from "./reach.js";
import { unmaskedSecrets } from "./secrets.js";

export interface CheckOptions {
  /** A CSS selector for what is masked besides that which the mounted page tools mask. */
  mask?: string;
}

/** What will go badly for a copilot on the page as it is now, scrolled-away parts included. It changes nothing. */
export function checkPage({ mask }: CheckOptions = {}): Finding[] {
  const masks = maskFinder(mask)();
  const all = (item: Item): Item[] => (item.isMasked ? [] : [item, ...item.children.flatMap(all)]);
  const items = readItems(masks, { fullPage: true }).items.flatMap(all);
  const inUse = items.filter(({ element }) => !closest(element, "[inert], [data-copilot-readonly]"));
  return gather([
    ...unmaskedSecrets(items, masks),
    ...namelessControls(inUse, masks),
    ...sameNames(inUse, masks),
    ...outOfReach(inUse, masks),
  ]);
}

/** A flaw in the template of a row is one finding, not one for each row. */
function gather(flaws: Flaw[]): Finding[] {
  const findings = new Map<string, Finding>();
  const markupOf = (element: Element | null): string => `${element?.localName}.${element?.getAttribute("class")}`;
  for (const flaw of flaws) {
    const { problem, element } = flaw;
    const key = [problem, markupOf(element), markupOf(element.parentElement)].join("\n");
    const known = findings.get(key);
    if (known) known.count++;
    else findings.set(key, { ...flaw, selector: selectorOf(element), count: 1 });
  }
  return [...findings.values()];
}
