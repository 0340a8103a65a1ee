import { closest, isInside, isOwnUi, parentOf } from "#client/internal";

export const DIALOG = "dialog, [role=dialog], [role=alertdialog], [aria-modal=true]";
const MENU = "[role=menu], [role=listbox]";

function isShutOff(element: Element): boolean {
  return closest(element, "[inert], [aria-hidden=true]") !== undefined;
}

export function holds(element: Element, selector: string): boolean {
  return element.matches(selector) || element.querySelector(selector) !== null;
}

function focusedElement(): Element | undefined {
  let element = document.activeElement;
  while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
  return element && !isOwnUi(element) ? element : undefined;
}

/** A modal with no dialog's role, such as a menu or MUI's bare Modal, shows itself by the box that holds the focus. */
function focusTrapAround(focused: Element): Element | undefined {
  let trap: Element | undefined;
  for (let each: Element | undefined = focused; each && each !== document.body; each = parentOf(each)) {
    if (each.getAttribute("tabindex") === "-1") trap = each;
  }
  if (!trap || holds(trap, DIALOG) || trap.closest(DIALOG)) return;
  return closest(trap, (each) => getComputedStyle(each).position === "fixed") && trap;
}

/** The element that the modal's library counts as inside, if there is one that our styles reach. */
export function insideOf(modal: Element): Element | undefined {
  const { host } = modal.getRootNode() as ShadowRoot;
  if (host) return modal.querySelector("slot:not([name])") && host.getRootNode() === document ? host : undefined;
  if (!modal.hasAttribute("data-headlessui-state")) return modal;
  // Headless UI takes a click anywhere but in its panel for a click outside.
  return (
    modal.querySelector("[id^=headlessui-dialog-panel]") ??
    modal.querySelector("div[data-headlessui-state]:not([aria-hidden])") ??
    modal
  );
}

/** Gives a function that finds the page's topmost modal. It knows the order in which they opened from earlier calls. */
export function modalFinder(home: Element): (withMenus: boolean) => Element | undefined {
  const opened = new Set<Element>();

  return (withMenus) => {
    // Radix and React Aria do not mark a modal as one. They shut off the rest of the page.
    const pageIsShut = isShutOff(home) || document.body.style.pointerEvents === "none";
    const isOpenModal = (element: Element): boolean =>
      (pageIsShut || element.matches(":modal, [aria-modal=true]")) &&
      element.checkVisibility({ visibilityProperty: true, checkVisibilityCSS: true }) &&
      !isOwnUi(element);

    const focused = focusedElement();
    const candidates = [
      ...document.querySelectorAll(DIALOG),
      // Only the focus leads to a dialog in a shadow root.
      focused && closest(focused, DIALOG),
      focused && pageIsShut ? focusTrapAround(focused) : undefined,
    ];
    for (const element of candidates) if (element) opened.add(element);
    for (const element of opened) if (!isOpenModal(element)) opened.delete(element);

    const open = [...opened].filter((each) => withMenus || each.matches(DIALOG) || !holds(each, MENU));
    // The browser makes all that is outside its own modal inert.
    const native = open.findLast((each) => each.matches(":modal"));
    return open.findLast((each) => each === native || (!isShutOff(each) && (!native || isInside(each, native))));
  };
}
