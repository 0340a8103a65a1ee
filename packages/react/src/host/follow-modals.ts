// A modal shuts out all that is not inside it. So while one is open the chat moves into it, where its focus trap and
// its test for clicks outside accept the chat, and rises to the top layer, where its transform and clipping do not apply.
import { closest, isInside, parentOf } from "#client/internal";
import { DIALOG, holds, insideOf, modalFinder } from "./find-modal.js";
import { createMover } from "./move-layer.js";

const WATCHED = ["open", "role", "aria-modal", "aria-hidden", "inert"];

/** Whether `position: fixed` inside this element is relative to it, not to the screen. */
function confinesFixed(element: Element): boolean {
  const style = getComputedStyle(element);
  const effects = ["transform", "translate", "scale", "rotate", "perspective", "filter", "backdrop-filter"];
  return (
    effects.some((name) => !["none", ""].includes(style.getPropertyValue(name))) ||
    /transform|filter|perspective|layout|paint|strict|content/.test(`${style.willChange} ${style.contain}`) ||
    style.contentVisibility === "auto"
  );
}

function mayOpenModal({ type, addedNodes }: MutationRecord): boolean {
  return type === "attributes" || [...addedNodes].some((node) => node instanceof Element && holds(node, DIALOG));
}

export interface Following {
  /** An open chat follows menus too, since the assistant may open one and then need an answer. */
  setOpen(open: boolean): void;
  stop(): void;
}

export function followModals(
  layer: HTMLElement,
  home: HTMLElement,
  onModal: (modal: Element | undefined) => void,
): Following {
  // The DOM of a host's unit tests has no top layer.
  if (!layer.showPopover || !layer.checkVisibility) return { setOpen() {}, stop() {} };
  const findModal = modalFinder(home);
  const listening = new AbortController();
  const { signal } = listening;
  const mover = createMover(layer, home, signal);
  const aroundHome = (test: (element: Element) => boolean): boolean =>
    closest(parentOf(home) ?? home, test) !== undefined;
  let isOpen: boolean | undefined;
  let visited: Element | undefined;
  let frame = 0;

  function settle(): void {
    cancelAnimationFrame(frame);
    frame = 0;
    const modal = findModal(Boolean(isOpen));
    const staysHome =
      !modal || isInside(home, modal) || aroundHome((each) => getComputedStyle(each).display === "none");
    const parent = staysHome ? undefined : insideOf(modal);
    const moves = !mover.isIn(parent);
    if (moves) mover.moveTo(parent);
    if (moves || parent) mover.copyLook();

    // Shown anew after a move, since the top layer is ordered by time.
    const isRaised = parent !== undefined || aroundHome(confinesFixed);
    if (layer.popover && (moves || !isRaised)) layer.popover = null;
    if (isRaised && layer.isConnected && !layer.matches(":popover-open")) {
      layer.popover = "manual";
      layer.showPopover();
    }
    // Radix spares a live region, such as ours, and hides what is around it one element at a time.
    for (const hidden of parent ? layer.querySelectorAll("[data-aria-hidden]") : [])
      hidden.removeAttribute("aria-hidden");

    if (visited === (parent && modal)) return;
    visited = parent && modal;
    // Many a modal closes by a style on one of its ancestors, which shows only in its size.
    sizes.disconnect();
    if (visited) sizes.observe(visited);
    onModal(visited);
  }

  function schedule(): void {
    frame ||= requestAnimationFrame(settle);
  }

  const sizes = new ResizeObserver(() => visited?.checkVisibility() || settle());
  const changes = new MutationObserver((records) => {
    // At once, so that no key is lost while the chat is out of the page.
    if (!layer.isConnected && home.isConnected) settle();
    else if (records.some((record) => mayOpenModal(record) && !layer.contains(record.target))) schedule();
  });
  changes.observe(document, { childList: true, subtree: true, attributeFilter: WATCHED });
  for (const type of ["focusin", "click"]) addEventListener(type, schedule, { capture: true, signal });

  return {
    setOpen(open) {
      if (open !== isOpen) {
        isOpen = open;
        settle();
      }
    },
    stop() {
      cancelAnimationFrame(frame);
      for (const observer of [sizes, changes]) observer.disconnect();
      listening.abort();
      layer.popover = null;
      if (!mover.isIn(undefined)) mover.moveTo(undefined);
    },
  };
}
