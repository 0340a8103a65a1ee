import { closest, isInside } from "../../../dom/flat-tree.js";
import { send } from "../../activity/motion.js";

export const FOCUSABLE = "a[href], button, input, select, textarea, summary, [tabindex], [contenteditable]";

type EventKind = "Event" | `${"Pointer" | "Mouse" | "Keyboard" | "Input" | "Focus" | "Drag" | "Clipboard"}Event`;

/** Sends an event of the element's own frame. False if the page cancelled it. */
export function fire(element: Element, kind: EventKind, type: string, init: object = {}): boolean {
  const view = element.ownerDocument.defaultView ?? window;
  const event = new view[kind](type, { bubbles: true, cancelable: true, composed: true, view, ...init });
  // Firefox makes the event with an empty clipboard, whatever it is given.
  if ("clipboardData" in init) Object.defineProperty(event, "clipboardData", { value: init.clipboardData });
  return send(() => element.dispatchEvent(event));
}

export function focusedIn(owner: Document): Element | undefined {
  let focused = owner.activeElement ?? undefined;
  while (focused?.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
  return focused;
}

export function hasFocus(element: Element): boolean {
  const focused = focusedIn(element.ownerDocument);
  return focused !== undefined && isInside(focused, element);
}

/** While the person is in another window the browser moves focus without a word, and forms validate on these events. */
function announce(element: Element, types: [direct: string, bubbling: string]): void {
  if (document.hasFocus()) return;
  fire(element, "FocusEvent", types[0], { bubbles: false });
  fire(element, "FocusEvent", types[1]);
}

/** Focuses what a click on the element would. */
export function focus(element: Element): void {
  const focusable = closest(element, FOCUSABLE) as HTMLElement | undefined;
  if (!focusable || (focusable === focusedIn(element.ownerDocument) && element.ownerDocument.hasFocus())) return;
  send(() => focusable.focus({ preventScroll: true }));
  announce(focusable, ["focus", "focusin"]);
}

/** Leaves the field, which is when many apps take its value. */
export function blur(field: Element): void {
  const focused = focusedIn(field.ownerDocument) as HTMLElement | undefined;
  if (!focused || !hasFocus(field)) return;
  send(() => focused.blur());
  announce(focused, ["blur", "focusout"]);
}

/** Goes past the setter that React puts on a field, which would hide the change from the app. */
export function setValue(field: Element, value: string): void {
  Reflect.set(Object.getPrototypeOf(field), "value", value, field);
}
