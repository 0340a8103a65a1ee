// On a phone the panel covers the whole page.
import { tabStops, tabsOutOf } from "./tab-order.js";

export function fillsScreen(panel: HTMLElement): boolean {
  return panel.offsetWidth > 0 && panel.offsetWidth >= document.documentElement.clientWidth;
}

/** A phone's keyboard shrinks only the visual viewport, which CSS cannot see. */
export function followViewport(panel: HTMLElement): () => void {
  const viewport = window.visualViewport;
  const resize = (): void => {
    // Someone who pinches wants to magnify the panel, not to shrink it.
    if (!viewport || viewport.scale > 1.01) return;
    panel.style.setProperty("--sl-viewport-height", `${viewport.height}px`);
    panel.style.setProperty("--sl-viewport-top", `${viewport.offsetTop}px`);
  };
  const listening = new AbortController();
  for (const type of ["resize", "scroll"]) viewport?.addEventListener(type, resize, { signal: listening.signal });
  resize();
  return () => listening.abort();
}

/** While the panel covers the page, Tab goes round inside it. */
export function keepFocusInside(panel: HTMLElement): () => void {
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== "Tab" || !fillsScreen(panel) || panel.hasAttribute("data-aside")) return;
    // An enlarged picture keeps the focus by itself.
    if (panel.querySelector("dialog[open]") || !tabsOutOf(panel, event)) return;
    event.preventDefault();
    event.stopPropagation();
    tabStops(panel)
      .at(event.shiftKey ? -1 : 0)
      ?.focus();
  }
  addEventListener("keydown", onKeyDown, true);
  return () => removeEventListener("keydown", onKeyDown, true);
}
