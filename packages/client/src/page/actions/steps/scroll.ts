import { closest, documentIn } from "../../../dom/flat-tree.js";
import { send } from "../../activity/motion.js";
import { bringIntoView } from "../../outline/highlight.js";
import { findAll } from "../fields.js";
import { type StepContext, StepFailure } from "../step-context.js";

/** Of the visible height, so that a line cut off at the edge is seen whole. */
const PAGE = 0.85;

function scrolls(element: Element, isSideways: boolean): boolean {
  const hidden = isSideways ? element.scrollWidth - element.clientWidth : element.scrollHeight - element.clientHeight;
  if (hidden < 2 || element.clientHeight === 0) return false;
  if (element === element.ownerDocument.scrollingElement) return true;
  const overflow = getComputedStyle(element)[isSideways ? "overflowX" : "overflowY"];
  // Some virtual lists hide their overflow and turn the wheel into scrolling themselves.
  return /auto|scroll/.test(overflow) || (overflow === "hidden" && !isSideways && hidden > element.clientHeight / 2);
}

/** The element itself if it scrolls, or else the largest thing in it that does. */
export function scrollerIn(root: Element, isSideways = false): Element | undefined {
  const area = (element: Element): number => element.clientWidth * element.clientHeight;
  const outer = documentIn(root)?.documentElement ?? root;
  if (scrolls(outer, isSideways)) return outer;
  const inner = findAll(outer, "*").filter((one) => scrolls(one, isSideways));
  return inner.sort((a, b) => area(b) - area(a))[0];
}

/** False if it was already at that end. */
export function scrollOn(scroller: Element, direction: string): boolean {
  const { scrollTop, scrollLeft, scrollHeight, clientHeight, clientWidth } = scroller;
  const top = { down: clientHeight * PAGE, up: -clientHeight * PAGE, bottom: scrollHeight, top: -scrollHeight };
  const left = { right: clientWidth * PAGE, left: -clientWidth * PAGE };
  const by = (distances: Record<string, number>): number => distances[direction] ?? 0;
  scroller.scrollBy({ top: by(top), left: by(left), behavior: "instant" });
  return scroller.scrollTop !== scrollTop || scroller.scrollLeft !== scrollLeft;
}

export async function scroll(target: Element, direction: string | undefined, context: StepContext): Promise<void> {
  if (direction) {
    const isSideways = direction === "left" || direction === "right";
    const scroller = scrollerIn(target, isSideways) ?? closest(target, (at) => scrolls(at, isSideways));
    if (!scroller) throw new StepFailure("Nothing scrolls that way there.");
    if (!send(() => scrollOn(scroller, direction))) throw new StepFailure("It is already at that end.");
  } else send(() => bringIntoView(target));
  await context.rest();
}
