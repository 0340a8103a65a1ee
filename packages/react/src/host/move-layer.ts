import { tabsOutOf } from "./tab-order.js";

const VARIABLES =
  "accent on-accent background surface text muted border danger warning success font font-mono font-size radius width height offset";

/**
 * A modal would take these for its own: focus or a click outside its box, a shortcut, a form's change, a scroll.
 * `pointerdown` goes on: Radix notes it on its way down, and would ignore the next click outside if it never came back.
 */
const KEPT_EVENTS =
  "focusin click dblclick contextmenu mousedown pointermove touchstart touchmove wheel keydown keypress keyup beforeinput input change submit paste dragenter dragover drop";

interface Mover {
  /** Puts the layer into an element of the page, or else back home, with its scroll positions and focus. */
  moveTo(parent: Element | undefined): void;
  /** Whether the layer is in that element, or else at home. */
  isIn(parent: Element | undefined): boolean;
  /** Gives the layer the theme and direction that it would have at home. */
  copyLook(): void;
}

/** The styles of a shadow root, as the embed has, reach no further. The layer leaves it in one with the same styles. */
function createCarrier(from: ShadowRoot): HTMLElement {
  const carrier = document.createElement("div");
  carrier.dataset.sightline = "";
  carrier.style.cssText = "all: unset; position: fixed";
  // A focus trap that does not look into shadow roots finds this stop instead.
  carrier.tabIndex = 0;
  const shadow = carrier.attachShadow({ mode: "open", delegatesFocus: true });
  shadow.adoptedStyleSheets = [...from.adoptedStyleSheets];
  for (const sheet of from.querySelectorAll("style, link[rel=stylesheet]")) shadow.append(sheet.cloneNode(true));
  return carrier;
}

/** `moveBefore` keeps frames, selections and half-composed text, which a removal loses. */
function place(element: Element, parent: ParentNode & { moveBefore?(node: Node, child: null): void }): void {
  if (element.parentNode === parent) return;
  if (parent.moveBefore && element.isConnected && parent.isConnected) parent.moveBefore(element, null);
  else parent.append(element);
}

export function createMover(layer: HTMLElement, home: HTMLElement, signal: AbortSignal): Mover {
  const scope = home.getRootNode();
  const carrier = scope instanceof ShadowRoot ? createCarrier(scope) : undefined;
  const outermost = (): HTMLElement => (carrier?.shadowRoot?.contains(layer) ? carrier : layer);
  const isAway = (): boolean => layer.parentNode !== home;
  // A modal that unmounts takes the layer out of the page before we hear of it, so these are noted as they change.
  const scrolled = new Map<Element, ScrollToOptions>();
  let focused: HTMLElement | undefined;

  function noteScroll(element: Element): void {
    if (!scrolled.has(element)) for (const other of scrolled.keys()) if (!layer.contains(other)) scrolled.delete(other);
    scrolled.set(element, { top: element.scrollTop, left: element.scrollLeft, behavior: "instant" });
  }

  function restoreScroll(): void {
    const positions = [...scrolled];
    const restore = (): void => {
      for (const [element, position] of positions) element.scrollTo(position);
    };
    restore();
    // Rows that were skipped out of view get their true height in the next frame, and the browser scrolls to match.
    requestAnimationFrame(() => requestAnimationFrame(restore));
  }

  function noteFocus(event: Event): void {
    const path = event.composedPath();
    if (!path.includes(layer)) focused = undefined;
    else if (event.type === "focusin") focused = path[0] as HTMLElement;
  }

  function keep(event: Event): void {
    if (!isAway()) return;
    if (event instanceof KeyboardEvent) {
      // An Escape that the chat has not used is for the modal, and so is the Tab that leaves the chat.
      if (event.key === "Escape" && !event.isComposing && !event.defaultPrevented) return;
      if (event.key === "Tab" && tabsOutOf(layer, event)) return;
    }
    event.stopPropagation();
  }

  layer.addEventListener("scroll", (event) => noteScroll(event.target as Element), { capture: true, signal });
  for (const type of ["focusin", "pointerdown"]) addEventListener(type, noteFocus, { capture: true, signal });
  // A move of the focus within a shadow root is not heard outside it.
  layer.addEventListener("focusin", noteFocus, { signal });
  for (const type of KEPT_EVENTS.split(" ")) layer.addEventListener(type, keep, { passive: true, signal });

  return {
    isIn: (parent) => outermost().parentNode === (parent ?? home),
    moveTo(parent) {
      for (const element of scrolled.keys()) if (element.checkVisibility()) noteScroll(element);
      // An enlarged picture would end up beneath the panel.
      for (const dialog of layer.querySelectorAll<HTMLDialogElement>("dialog:modal")) dialog.close();
      if (parent && carrier?.shadowRoot) {
        place(carrier, parent);
        place(layer, carrier.shadowRoot);
      } else {
        place(layer, parent ?? home);
        carrier?.remove();
      }
      for (const element of [layer, carrier])
        for (const name of ["inert", "aria-hidden"]) element?.removeAttribute(name);
      restoreScroll();
      for (const entrance of layer.querySelector("[data-sightline-panel]")?.getAnimations() ?? []) entrance.cancel();
      if (document.activeElement === document.body) focused?.focus({ preventScroll: true });
    },
    copyLook() {
      const style = isAway() ? getComputedStyle(home) : undefined;
      for (const name of VARIABLES.split(" ").map((each) => `--sightline-${each}`)) {
        layer.style.setProperty(name, style?.getPropertyValue(name) ?? "");
      }
      layer.style.direction = style?.direction ?? "";
      layer.dataset.slTheme = style?.getPropertyValue("--sl-scheme").trim() ?? "";
    },
  };
}
