// Finding a field's list, and the options in it.

import { closest, isInside, parentOf } from "../../../../dom/flat-tree.js";
import { send } from "../../../activity/motion.js";
import { identify, quote, textOf } from "../../../outline/describe-element.js";
import type { Masks } from "../../../privacy/masks.js";
import { findAll } from "../../fields.js";
import { StepChanged, type StepContext, StepFailure } from "../../step-context.js";
import { bestMatches, isSameName } from "../../targets/names.js";
import { scrollerIn, scrollOn } from "../scroll.js";

const LIST = "[role=listbox], [role=menu], [role=tree]";
const OPTION = "[role=option], [role^=menuitem], [role=treeitem], [role=radio], [type=radio]";
const MAX_SCROLLS = 200;
const MAX_LISTED = 30;

export interface Option {
  element: Element;
  /** Its whole text, then its first line, since the rest may be a description. */
  labels: string[];
}

export type ListFinder = () => Element | undefined;

export function hasLabel({ labels }: Option, label: string): boolean {
  return labels.some((one) => isSameName(one, label));
}

/** The option with exactly this label. One that only starts with it is another value, which needs approval of its own. */
export function pick(options: Option[], label: string): Option {
  const fits = bestMatches(options, label, ({ labels }) => labels);
  const [first] = fits;
  if (first && fits.length === 1) {
    if (hasLabel(first, label)) return first;
    throw new StepChanged(first.labels[0]);
  }
  const listed = (first ? fits : options).slice(0, MAX_LISTED).map(({ element, labels: [shown = ""] }) => {
    return { text: `Option: ${quote(shown)}`, shown, nodes: [element] };
  });
  const problem = first ? "Several options fit that label." : "The list has no option with that label.";
  throw new StepFailure(`${problem} Choose one by its whole label, or ask the person.`, listed);
}

function hasArea(element: Element): boolean {
  const { width, height } = element.getBoundingClientRect();
  return width > 2 && height > 2;
}

/** A virtual list may keep its ARIA in a box of no size, beside the options that people see. */
function drawnPart(list: Element): Element | undefined {
  if (!list.checkVisibility({ visibilityProperty: true })) return undefined;
  const isStandIn = !hasArea(list) && list.getBoundingClientRect().width <= 2;
  const drawn = isStandIn ? parentOf(list) : list;
  return drawn && hasArea(drawn) ? drawn : undefined;
}

/** Returns a function that gives the field's open list: the one that it names, or else one that has opened since. */
export function listFinder(field: Element, { touched }: StepContext): ListFinder {
  const openLists = (): Element[] => findAll(field.ownerDocument.documentElement, LIST).filter(drawnPart);
  const earlier = openLists();
  // A list with no role floats over the page, has just come or changed, and holds things to click.
  const bareList = (): Element | undefined =>
    [...touched].findLast(
      (one) =>
        one.isConnected &&
        !isInside(field, one) &&
        /absolute|fixed/.test(getComputedStyle(one).position) &&
        drawnPart(one) === one &&
        findAll(one, "li, li > *, div").slice(0, 20).some(looksLikeOption),
    );
  return () => {
    const ids = `${field.getAttribute("aria-controls")} ${field.getAttribute("aria-owns")}`.split(" ");
    const named = ids.flatMap((id) => (field.getRootNode() as Document).getElementById?.(id) ?? []);
    const isOurs = (list: Element): boolean => named.some((one) => isInside(list, one));
    const lists = openLists();
    const list =
      lists.find(isOurs) ?? lists.findLast((one) => !earlier.includes(one)) ?? named.find(holdsOptions) ?? bareList();
    return list && drawnPart(list);
  };
}

function holdsOptions(element: Element): boolean {
  return drawnPart(element) !== undefined && element.querySelector(OPTION) !== null;
}

/** Where options have no role, the cursor is what tells people that they are there. */
function looksLikeOption(element: Element): boolean {
  const isPointer = (one?: Element): boolean => one !== undefined && getComputedStyle(one).cursor === "pointer";
  return isPointer(element) && !isPointer(parentOf(element));
}

export function optionsIn(list: Element, masks: Masks): Option[] {
  // The options of a web component are slotted into its list, so they are children of its host.
  const holder = list.querySelector("slot") ? ((list.getRootNode() as ShadowRoot).host ?? list) : list;
  const stated = findAll(holder, OPTION)
    .map((option) => (hasArea(option) ? option : ((option as HTMLInputElement).labels?.[0] ?? option)))
    .filter(hasArea);
  const elements =
    stated.length > 0 ? stated : findAll(list, "*").filter((one) => looksLikeOption(one) && hasArea(one));
  return elements.flatMap((element) => {
    if (masks.touches(element)) return [];
    // biome-ignore lint/performance/useDomNodeTextContent: only this has the line breaks
    const [firstLine = ""] = ((element as HTMLElement).innerText ?? "").trim().split("\n");
    const labels = [textOf(element, masks), identify(element, masks).name, firstLine].filter(Boolean);
    return labels.length > 0 ? { element, labels } : [];
  });
}

/** The options, once the one with this label is drawn. If there is none, all that were seen on the way. */
export async function scrollThrough(list: Element, label: string, context: StepContext): Promise<Option[]> {
  const scroller = scrollerIn(list) ?? closest(list, (at) => at === parentOf(list) && scrollerIn(at) === at);
  const seen = new Map<string | undefined, Option>();
  for (let scrolls = 0; scrolls <= MAX_SCROLLS; scrolls++) {
    const options = optionsIn(list, context.findMasks());
    if (options.some((option) => hasLabel(option, label))) return options;
    for (const option of options) seen.set(option.labels[0], option);
    if (!scroller || !(send(() => scrollOn(scroller, scrolls === 0 ? "top" : "down")) || scrolls === 0)) break;
    // A virtual list draws its rows after it has scrolled, and may fetch them first.
    await context.rest({ isBrief: true });
  }
  return [...seen.values()];
}
