// Overlays are styled through the CSSOM: that needs no style sheet in the host's page, and a strict policy allows it.
import type { Box } from "../../dom/box.js";
import { OWN_UI } from "../../dom/flat-tree.js";

export const ACCENT = "#4f46e5";
export const RING = `position:fixed;box-sizing:border-box;border:3px solid ${ACCENT};border-radius:6px;box-shadow:0 0 0 2px #fff`;
export const BUBBLE =
  `position:fixed;box-sizing:border-box;width:max-content;max-width:min(320px,100vw - 16px);padding:8px 12px;border-radius:8px;` +
  `background:${ACCENT};color:#fff;font:500 14px/1.4 system-ui,sans-serif;overflow-wrap:anywhere;box-shadow:0 4px 16px #0004`;

export function addPart(parent: Element, style: string): HTMLElement {
  const part = document.createElement("div");
  part.style.cssText = `all:initial;display:block;direction:inherit;pointer-events:none;${style}`;
  parent.append(part);
  return part;
}

/** A see-through layer over the whole viewport, above dialogs too. */
export function openOverlay(kind: string, style = ""): HTMLElement {
  // Everything outside an open modal is inert, and so unheard by screen readers. A floating chat has moved into it.
  const parent =
    document.querySelector(`${OWN_UI}:popover-open`)?.parentElement ??
    [...document.querySelectorAll("dialog:modal")].at(-1) ??
    document.body;
  const overlay = addPart(parent, `position:fixed;inset:0;${style}`);
  overlay.dataset.sightline = kind;
  overlay.popover = "manual";
  overlay.showPopover();
  return overlay;
}

export function place({ style }: HTMLElement, { x, y, width, height }: Box, margin = 0): void {
  style.left = `${x - margin}px`;
  style.top = `${y - margin}px`;
  style.width = `${width + 2 * margin}px`;
  style.height = `${height + 2 * margin}px`;
}
