// A mouse, with the events of a real one in their real order.

import { parentOf } from "../../../dom/flat-tree.js";
import { wrapMethod } from "../../activity/wrap.js";
import type { Spot } from "../rules.js";
import { fire, focus } from "./events.js";
import { applyHoverStyles, keepHoverStyles } from "./hover-styles.js";

const MOUSE = { pointerId: 1, pointerType: "mouse", isPrimary: true, width: 1, height: 1 };
const LEFT = 0;
export const RIGHT = 2;

/** The element that the pointer is over. */
let over: WeakRef<Element> | undefined;

/** The element that has captured the pointer during this press. */
let captor: Element | undefined;

/** The browser knows nothing of our press, so it would ignore a capture, or in Firefox throw. */
function grantCapture({ ownerDocument }: Element, signal: AbortSignal): void {
  const { prototype } = (ownerDocument.defaultView ?? window).Element;
  const methods = {
    setPointerCapture: (element: Element) => (captor = element),
    releasePointerCapture: () => (captor = undefined),
    hasPointerCapture: (element: Element) => captor === element,
  };
  for (const name of Object.keys(methods) as (keyof typeof methods)[]) {
    wrapMethod(prototype, name, signal, function (original: (id: number) => unknown, id: number) {
      return id === MOUSE.pointerId && !signal.aborted ? methods[name](this) : original.call(this, id);
    });
  }
  signal.addEventListener("abort", () => (captor = undefined));
}

function pathOf(element: Element | undefined): Element[] {
  return element ? [element, ...pathOf(parentOf(element))] : [];
}

export function coordinatesOf({ x, y }: Spot): MouseEventInit {
  return { clientX: x, clientY: y, screenX: x, screenY: y };
}

function firePair(element: Element, name: string, init: PointerEventInit): void {
  fire(element, "PointerEvent", `pointer${name}`, { ...MOUSE, ...init });
  fire(element, "MouseEvent", `mouse${name}`, init);
}

export function movePointer(spot: Spot, { isPressed = false } = {}): void {
  const receiver = captor ?? spot.receiver;
  const init = { ...coordinatesOf(spot), buttons: isPressed ? 1 : 0, pressure: isPressed ? 0.5 : 0 };
  const last = over?.deref();
  // What was in a frame's earlier page still counts as connected, and Chromium crashes on an event that comes from it.
  const from = last?.isConnected && last.ownerDocument.defaultView ? last : undefined;
  if (from !== receiver) {
    const [left, entered] = [pathOf(from), pathOf(receiver)];
    const direct = { ...init, bubbles: false, composed: false };
    if (from) firePair(from, "out", { ...init, relatedTarget: receiver });
    for (const element of left) {
      if (!entered.includes(element)) firePair(element, "leave", { ...direct, relatedTarget: receiver });
    }
    keepHoverStyles(entered);
    firePair(receiver, "over", { ...init, relatedTarget: from });
    for (const element of entered.toReversed()) {
      if (!left.includes(element)) firePair(element, "enter", { ...direct, relatedTarget: from });
    }
    over = new WeakRef(receiver);
  }
  firePair(receiver, "move", init);
}

/** Also brings out what the page's style sheets show on hover. */
export function hoverAt(spot: Spot): void {
  movePointer(spot);
  applyHoverStyles(pathOf(spot.receiver));
}

/** Presses a button, and returns the function that releases it: at a spot, or with null unseen, as a drag does. */
export function pressPointer(spot: Spot, button = LEFT, detail = 1): (at?: Spot | null) => void {
  const { receiver } = spot;
  const press = new AbortController();
  grantCapture(receiver, press.signal);
  const held = { ...coordinatesOf(spot), button, buttons: button === LEFT ? 1 : 2 };
  // A page that cancels `pointerdown` gets no mouse events for that press.
  const wantsMouse = fire(receiver, "PointerEvent", "pointerdown", { ...MOUSE, ...held, pressure: 0.5 });
  if (wantsMouse && fire(receiver, "MouseEvent", "mousedown", { ...held, detail })) focus(receiver);
  return (at = spot) => {
    if (at) {
      const [under, released] = [captor ?? at.receiver, { ...coordinatesOf(at), button }];
      fire(under, "PointerEvent", "pointerup", { ...MOUSE, ...released });
      if (wantsMouse) fire(under, "MouseEvent", "mouseup", { ...released, detail });
    }
    press.abort();
  };
}

/** `beforeClick` runs between the press and the click, and may throw to hold the click back. */
export async function clickAt(spot: Spot, { detail = 1, beforeClick = () => {} } = {}): Promise<void> {
  const path = pathOf(spot.receiver);
  const release = pressPointer(spot, LEFT, detail);
  // Between real events an app gets to draw what the last one changed.
  await Promise.resolve();
  // An icon may be drawn anew by the press. The rest then goes to what held it.
  const receiver = path.slice(0, 3).find((element) => element.isConnected) ?? spot.receiver;
  release({ ...spot, receiver });
  await Promise.resolve();
  if (!receiver.isConnected) return;
  beforeClick();
  fire(receiver, "PointerEvent", "click", { ...MOUSE, ...coordinatesOf(spot), detail });
}
