// A menu or popover closes at a press or a focus outside it. One that a step has opened must outlast the person's
// answer in the chat, so the page does not hear of that.

import { closest, isOwnUi } from "../../../dom/flat-tree.js";
import { later } from "../../activity/clock.js";

const PRESSES = ["pointerdown", "mousedown", "touchstart", "pointerup", "mouseup", "touchend"];
/** The widget marks the controls with which a question is answered. */
const ANSWER = "[data-sightline-answer]";
const KEEP_MS = 10 * 60_000;

let keeping: AbortController | undefined;

function isFloating(element: Element): boolean {
  return element.ariaExpanded === "true" || /absolute|fixed/.test(getComputedStyle(element).position);
}

/** A field must hear that it was left, unless that would close its own list. */
function savesOnBlur(element: Element): boolean {
  return element.matches(":is(:read-write, select):not([aria-expanded=true])");
}

/** Lasts until the person next uses the page. */
export function keepOpen(): void {
  keeping?.abort();
  const own = new AbortController();
  keeping = own;
  later(() => own.abort(), KEEP_MS);
  const options = { capture: true, signal: own.signal };
  const sourceOf = (event: Event): Node => event.composedPath()[0] as Node;
  let popovers: HTMLElement[] = [];

  function onPress(event: Event): void {
    if (!event.isTrusted || !sourceOf(event).nodeType) return;
    if (!isOwnUi(sourceOf(event))) own.abort();
    else if (closest(sourceOf(event), ANSWER)) {
      event.stopPropagation();
      if (event.type !== "pointerdown") return;
      popovers = [...document.querySelectorAll<HTMLElement>(":popover-open")].filter((one) => !isOwnUi(one));
    }
  }

  /** The browser closes its own popovers whatever the page hears. */
  function showAgain(): void {
    for (const popover of popovers.splice(0)) if (popover.isConnected) popover.togglePopover(true);
  }

  function onFocus(event: FocusEvent): void {
    const source = sourceOf(event);
    if (!source.nodeType) return;
    const isEntering = event.type.match(/^focus(in)?$/) !== null;
    const next = event.relatedTarget as Node | null;
    const isHidden = isEntering
      ? isOwnUi(source) && closest(source, `${ANSWER}, .sl-composer`)
      : next && isOwnUi(next) && !isOwnUi(source) && !savesOnBlur(source as Element) && closest(source, isFloating);
    if (isHidden) event.stopPropagation();
  }

  for (const type of PRESSES) addEventListener(type, onPress, options);
  addEventListener("click", showAgain, options);
  for (const type of ["focus", "focusin", "blur", "focusout"] as const) addEventListener(type, onFocus, options);
}
