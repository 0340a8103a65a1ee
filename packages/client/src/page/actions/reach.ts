import { boxOf } from "../dom/geometry.js";
import { bringIntoView } from "../outline/highlight.js";
import { hoverAt, movePointer } from "./input/pointer.js";
import { isDisabled, isShown, refuseIfForbidden, type Spot, scrollToShow, spotOn } from "./rules.js";
import { pause, type StepContext, StepFailure, waitFor } from "./step-context.js";

const FRAME_MS = 20;
/** Long enough for a form to enable its button, or for a dialog's backdrop to fade. */
const PATIENCE_MS = 2000;

export interface ReachOptions {
  /** The step sends no press, so a control inside the element is not in its way. */
  mayHoldControls?: boolean;
}

/** Where a person could use the element at this very moment. */
export function usableSpot(element: Element, { findMasks }: StepContext, options?: ReachOptions): Spot {
  const masks = findMasks();
  refuseIfForbidden(element, masks);
  if (!element.isConnected) throw new StepFailure("The target left the page.");
  if (isDisabled(element)) throw new StepFailure("The target is disabled.");
  if (!isShown(element)) throw new StepFailure("The target is hidden.");
  const spot = spotOn(element, masks, options);
  if (spot) return spot;
  throw new StepFailure(
    spotOn(element, masks, { mayHoldControls: true })
      ? "A control inside the target would get this in its place. Use that control."
      : "The target is covered by something else, such as a dialog, or out of reach.",
  );
}

/** Scrolls to the element and moves the pointer onto it, once it is at rest and usable. */
export async function reach(element: Element, context: StepContext, options?: ReachOptions): Promise<Spot> {
  const masks = context.findMasks();
  refuseIfForbidden(element, masks);
  scrollToShow(element);
  await pause(FRAME_MS, context.signal);
  let lastBox = "";
  let hasCentred = false;

  function isReady(): boolean {
    if (!element.isConnected) return true;
    const box = JSON.stringify(boxOf(element));
    const isAtRest = box === lastBox;
    lastBox = box;
    if (!isAtRest) return false;
    const spot = spotOn(element, masks, options);
    // A sticky bar may lie over the edge that the element was scrolled to.
    if (!spot && !hasCentred) bringIntoView(element);
    hasCentred ||= !spot;
    if (!spot || isDisabled(element)) return false;
    // The buttons of a row are often transparent until the pointer is over it.
    if (isShown(element)) movePointer(spot);
    else hoverAt(spot);
    return isShown(element);
  }

  await waitFor(isReady, context.signal, PATIENCE_MS);
  return usableSpot(element, context, options);
}
