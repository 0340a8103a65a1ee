import { nextFrame, waitFor } from "../activity/clock.js";
import { waitingFor } from "../activity/waits.js";
import { boxOf, viewportBox } from "../dom/geometry.js";
import { bringIntoView } from "../outline/highlight.js";
import type { Masks } from "../privacy/masks.js";
import { hoverAt, movePointer } from "./input/pointer.js";
import type { Fractions } from "./plan.js";
import {
  isDisabled,
  isShown,
  pointIn,
  refuseIfForbidden,
  type Spot,
  scrollToShow,
  spotAtPoint,
  spotOn,
} from "./rules.js";
import { type PageContext, StepFailure } from "./step-context.js";

/** Long enough for a form to enable its button, or for a dialog's backdrop to fade. */
const PATIENCE_MS = 2000;

export interface ReachOptions {
  /** The step sends no press, so a control inside the element is not in its way. */
  mayHoldControls?: boolean;
  /** This point and no other. */
  at?: Fractions;
  /** The events go to the element and not to a point, so it need not stand still. */
  isField?: boolean;
}

function findSpot(element: Element, masks: Masks, options: ReachOptions): Spot | undefined {
  return options.at ? spotAtPoint(element, options.at) : spotOn(element, masks, options);
}

/** Where a person could use the element at this very moment. */
export function usableSpot(element: Element, masks: Masks, options: ReachOptions = {}): Spot {
  refuseIfForbidden(element, masks);
  if (!element.isConnected) throw new StepFailure("The target left the page. Name it again as it is now.");
  const spot = findSpot(element, masks, options);
  const receiver = options.at && spot ? spot.receiver : element;
  refuseIfForbidden(receiver, masks);
  if (isDisabled(receiver)) throw new StepFailure("The target is disabled. Something else must be done first.");
  if (!isShown(element)) throw new StepFailure("The target is hidden. Open what holds it first.");
  if (spot) return spot;
  throw new StepFailure(
    !options.at && spotOn(element, masks, { mayHoldControls: true })
      ? "A control inside the target would get this in its place. Use that control."
      : "The target is covered by something else, such as a dialog, or out of reach. Close what covers it first.",
  );
}

/** Shows the element, or that point of one that is larger than the window. */
export function scrollToReach(element: Element, at?: Fractions): void {
  scrollToShow(element);
  if (!at) return;
  const [{ y }, { height }] = [pointIn(element, at), viewportBox()];
  if (y < 0 || y > height) element.scrollIntoView({ behavior: "instant", block: y < 0 ? "start" : "end" });
}

/** Scrolls to the element and moves the pointer onto it, once it is at rest and usable, or patience has run out. */
export async function approach(element: Element, context: PageContext, options: ReachOptions = {}): Promise<void> {
  const masks = context.findMasks();
  refuseIfForbidden(element, masks);
  const firstBox = JSON.stringify(boxOf(element));
  scrollToReach(element, options.at);
  let lastBox = JSON.stringify(boxOf(element));
  let hasCentred = false;
  // The app hears of a scroll in the next frame, and may then give the element to another row.
  if (!options.isField || lastBox !== firstBox) await nextFrame();

  function isReady(): boolean {
    if (!element.isConnected) return true;
    const box = JSON.stringify(boxOf(element));
    const isAtRest = box === lastBox;
    lastBox = box;
    if (!isAtRest) return false;
    const spot = findSpot(element, masks, options);
    // A sticky bar may lie over the edge that the element was scrolled to.
    if (!spot && !hasCentred) bringIntoView(element);
    hasCentred ||= !spot;
    if (!spot || isDisabled(element)) return false;
    // The buttons of a row are often transparent until the pointer is over it.
    if (isShown(element)) movePointer(spot);
    else hoverAt(spot);
    return isShown(element);
  }

  await waitingFor("usable", waitFor(isReady, context.signal, PATIENCE_MS));
}

export async function reach(element: Element, context: PageContext, options?: ReachOptions): Promise<Spot> {
  await approach(element, context, options);
  return usableSpot(element, context.findMasks(), options);
}
