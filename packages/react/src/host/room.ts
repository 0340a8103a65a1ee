// Keeps the page out from under the panel. A margin on <html> narrows what is in its flow, but neither what is pinned
// to the screen nor what is too wide to narrow.
import { isInside, isOwnUi, parentOf } from "#client/internal";
import { fillsScreen } from "./full-screen.js";

/** Between the panel and something that was moved for it, unless that touched the screen's edge. */
const GAP = 16;
/** Less than the height of a bar or a button. */
const PROBE_STEP = 28;
/** With less beside the popup, a narrowed modal would be harder to use than a covered one. */
const MIN_MODAL_ROOM = 340;
const PAUSE_MS = 200;
/** A large page that keeps changing is looked at less often, so that looking takes a thirtieth of its time at most. */
const PAUSE_PER_MS = 30;
/** Taken before a plan wraps it. A step would take our timer for the app's answer, and wait for it. */
const later = setTimeout.bind(globalThis);

export function isOnLeft(panel: Element): boolean {
  return getComputedStyle(panel).direction === "rtl";
}

/** Whether it takes its place or its width from the screen. */
function isPinned(element: Element): boolean {
  if (!(element instanceof HTMLElement) || element.contains(document.body)) return false;
  if (getComputedStyle(element).position === "fixed") return true;
  return [innerWidth, document.documentElement.clientWidth].includes(element.offsetWidth);
}

/** The pinned elements beneath the panel, outer ones first. Hit tests cost far less than reading every element's style. */
function pinnedBeneath(panel: HTMLElement): Element[] {
  const { left, right, top, bottom } = panel.getBoundingClientRect();
  const found = new Set<Element>();
  // Just inside the edge that faces the page, the middle, and where a floating button would be.
  const [near, far] = isOnLeft(panel) ? [right - 12, left + 36] : [left + 12, right - 36];
  for (const x of [near, (near + far) / 2, far]) {
    for (let y = top + PROBE_STEP / 2; y < bottom; y += PROBE_STEP) {
      const stack = document.elementsFromPoint(x, y);
      const ours = stack.findIndex(isOwnUi);
      for (const hit of ours < 0 ? [] : stack.slice(ours)) {
        const chain: Element[] = [];
        for (let each: Element | undefined = hit; each && !found.has(each); each = parentOf(each)) chain.unshift(each);
        for (const each of chain) found.add(each);
      }
    }
  }
  return [...found].filter((element) => isPinned(element) && !isOwnUi(element));
}

/**
 * Moves the element clear of the panel, or narrows it if it would not fit. An animation does that without touching
 * the element's own styles, which the host's code may rewrite at any time.
 */
function moveClear(element: Element, panel: HTMLElement): Animation | undefined {
  const screen = document.documentElement.clientWidth;
  const onLeft = isOnLeft(panel);
  // Distances from the side of the screen that the panel is not on.
  const span = ({ left, right }: DOMRect): [number, number] =>
    onLeft ? [screen - right, screen - left] : [left, right];
  const [room] = span(panel.getBoundingClientRect());
  const [start, end] = span(element.getBoundingClientRect());
  if (end <= room + 1 || start >= screen) return;

  const excess = Math.min(end, screen) - room + Math.max(0, Math.min(GAP, screen - end));
  const shift = end - start > room ? 0 : Math.min(excess, Math.max(0, start));
  const style = getComputedStyle(element);
  const [near, far] = onLeft ? (["marginLeft", "marginRight"] as const) : (["marginRight", "marginLeft"] as const);
  const plus = (length: string, pixels: number): string => `${Number.parseFloat(length) + pixels}px`;
  const narrower = shift < excess && { minWidth: "0", maxWidth: plus(style.width, shift - excess) };
  const moved = { [near]: plus(style[near], excess), [far]: plus(style[far], -shift), ...narrower };
  return element.animate([moved, moved], { fill: "forwards" });
}

/** Keeps the pinned elements that are `wanted` clear of the panel, and calls `onChange` when the page may have changed. */
function keepClear(panel: HTMLElement, wanted: (element: Element) => boolean, onChange?: () => void): () => void {
  const moved = new Map<Element, Animation | undefined>();
  let pause = PAUSE_MS;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function measure(elements: Element[]): void {
    for (const element of elements) moved.get(element)?.cancel();
    for (const element of elements) {
      if (element.isConnected) moved.set(element, fillsScreen(panel) ? undefined : moveClear(element, panel));
      else moved.delete(element);
    }
  }

  function update(): void {
    clearTimeout(timer);
    timer = undefined;
    const began = performance.now();
    const gone = [...moved.keys()].filter((element) => !element.isConnected);
    if (panel.offsetWidth && !fillsScreen(panel)) measure([...gone, ...pinnedBeneath(panel).filter(wanted)]);
    onChange?.();
    pause = Math.max(PAUSE_MS, (performance.now() - began) * PAUSE_PER_MS);
  }

  function schedule(): void {
    timer ??= later(update, pause);
  }

  // A drawer that slides in, or a dialog that grows, is measured again where it comes to rest.
  function onRest({ target }: Event): void {
    if (moved.has(target as Element)) measure([target as Element]);
    if (!isOwnUi(target as Element)) schedule();
  }

  function onResize(): void {
    measure([...moved.keys()]);
    update();
  }

  const changes = new MutationObserver((records) => {
    // The panel has come into a modal, which must not first be painted beneath it.
    if (records.some(({ type }) => type === "attributes")) update();
    else if (records.some(({ target }) => !panel.contains(target))) schedule();
  });
  changes.observe(document.body, { childList: true, subtree: true });
  const layer = panel.closest(".sl-layer");
  if (layer) changes.observe(layer, { attributeFilter: ["popover"] });
  const listening = new AbortController();
  const { signal } = listening;
  addEventListener("resize", onResize, { signal });
  addEventListener("scrollend", schedule, { signal });
  for (const type of ["transitionend", "animationend"]) addEventListener(type, onRest, { capture: true, signal });
  update();
  return () => {
    clearTimeout(timer);
    changes.disconnect();
    listening.abort();
    for (const animation of moved.values()) animation?.cancel();
  };
}

/** A popup lies over the page, but not over the modal that the person is working in. */
export function clearModal(panel: HTMLElement, modal: Element): () => void {
  const hasRoom = (): boolean => document.documentElement.clientWidth - panel.offsetWidth >= MIN_MODAL_ROOM;
  return keepClear(panel, (element) => hasRoom() && (isInside(element, modal) || isInside(modal, element)));
}

/** Narrows the page by the sidebar's width for as long as it is beside the page, and not over all of it. */
export function makeRoom(panel: HTMLElement, width: number): () => void {
  const { documentElement: page, body } = document;
  const side = isOnLeft(panel) ? "left" : "right";
  const before = [`margin-${side}`, `scroll-padding-${side}`, "--sightline-inset"].map(
    (name) => [name, page.style.getPropertyValue(name)] as const,
  );
  // A page that cannot narrow scrolls only until its end meets the screen's, under the sidebar. This reaches further.
  const spacer = document.createElement("div");
  spacer.dataset.sightline = "";
  spacer.style.cssText =
    "all: unset; position: absolute; top: 0; inset-inline-start: 0; height: 1px; visibility: hidden";
  panel.style.setProperty("--sl-width", `${width}px`);

  function narrow(): number {
    const inset = fillsScreen(panel) ? 0 : panel.offsetWidth;
    for (const [name] of before) page.style.setProperty(name, `${inset}px`);
    return inset;
  }

  function fit(): void {
    const inset = narrow();
    const overflows = inset > 0 && body.scrollWidth > body.clientWidth + 1 && isOnLeft(body) === isOnLeft(panel);
    if (!overflows) {
      spacer.remove();
      return;
    }
    spacer.style.width = `${body.scrollWidth + Number.parseFloat(getComputedStyle(body).marginInlineStart) + inset}px`;
    if (!spacer.isConnected) page.append(spacer);
  }

  narrow();
  const stop = keepClear(panel, () => true, fit);
  return () => {
    stop();
    spacer.remove();
    for (const [name, value] of before) page.style.setProperty(name, value);
  };
}
