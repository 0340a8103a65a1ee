import { closest, parentOf } from "../../../dom/flat-tree.js";
import { drawn, pause } from "../../activity/clock.js";
import { fire } from "../input/events.js";
import { coordinatesOf, movePointer, pressPointer } from "../input/pointer.js";
import type { Step } from "../plan.js";
import { scrollToReach, usableSpot } from "../reach.js";
import type { Spot } from "../rules.js";
import { confirm, confirmAnswer, type StepContext, StepFailure } from "../step-context.js";
import { elementByReference } from "../targets/by-reference.js";

const MOVES = 8;
const MOVE_MS = 30;

/** Where an element is among its neighbours and in the layout, whatever is scrolled. A handle moves with its item. */
function placeOf(element: Element): string {
  const places: number[][] = [];
  for (let at: Element | undefined = element; at?.parentElement && at.localName !== "body"; at = parentOf(at)) {
    const { offsetLeft = 0, offsetTop = 0 } = at as HTMLElement;
    const { e, f } = new DOMMatrix(getComputedStyle(at).transform);
    places.push([offsetLeft + Math.round(e), offsetTop + Math.round(f)]);
  }
  return JSON.stringify([places, element.textContent]);
}

export async function drag(source: Element, from: Spot, step: Step, context: StepContext): Promise<void> {
  const { signal } = context;
  const destination = step.to ? elementByReference(step.to) : source;
  if (source.ownerDocument !== destination.ownerDocument) throw new StepFailure("A drag cannot leave its frame.");
  scrollToReach(destination, step.toAt);
  const masks = context.findMasks();
  const to = usableSpot(destination, masks, { mayHoldControls: true, at: step.toAt });
  const outcome = (): string => (source.isConnected ? placeOf(source) : "") + destination.textContent;
  const before = outcome();

  const draggable = closest(from.receiver, "[draggable=true]");
  if (draggable) await dragNatively({ ...from, receiver: draggable }, to, signal);
  else await dragByPointer(usableSpot(source, masks, { at: step.at }), to, signal);

  const hasMoved = (): boolean => outcome() !== before;
  // Within a map or a drawing, nothing need change its place.
  if (step.at) await confirmAnswer(context, hasMoved);
  else await confirm(hasMoved, context, "It was dragged, but nothing moved.");
}

async function dragNatively(from: Spot, to: Spot, signal: AbortSignal): Promise<void> {
  const dataTransfer = new DataTransfer();
  const fireAt = (spot: Spot, type: string): boolean =>
    fire(spot.receiver, "DragEvent", type, { ...coordinatesOf(spot), dataTransfer });
  pressPointer(from)(null);
  if (!fireAt(from, "dragstart")) throw new StepFailure("The page does not let that be dragged.");
  try {
    await pause(MOVE_MS, signal);
    fireAt(to, "dragenter");
    fireAt(to, "dragover");
    await pause(MOVE_MS, signal);
    // A place takes a drop by cancelling this event.
    if (fireAt(to, "dragover")) {
      fireAt(to, "dragleave");
      throw new StepFailure("That place does not take a drop.");
    }
    fireAt(to, "drop");
  } finally {
    fireAt({ ...to, receiver: from.receiver }, "dragend");
  }
}

async function dragByPointer(from: Spot, to: Spot, signal: AbortSignal): Promise<void> {
  const release = pressPointer(from);
  let at = from;
  try {
    // The last move is repeated, because a library finds the place under the pointer only after it has drawn a move.
    for (let move = 1; move <= MOVES + 2; move++) {
      await pause(MOVE_MS, signal);
      const part = Math.min(1, move / MOVES);
      const { receiver } = part < 1 && from.receiver.isConnected ? from : to;
      at = { x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part, receiver };
      movePointer(at, { isPressed: true });
    }
    await drawn();
    await pause(MOVE_MS, signal);
  } catch (stopped) {
    // Let go where it began, so that Stop does not drop it half way.
    at = from;
    movePointer(at, { isPressed: true });
    fire(at.receiver, "PointerEvent", "pointercancel");
    throw stopped;
  } finally {
    release(at.receiver.isConnected ? at : { ...at, receiver: at.receiver.ownerDocument.body });
  }
}
