import { intersect } from "../../../dom/box.js";
import { closest, parentOf } from "../../../dom/flat-tree.js";
import { boxOf, clipFinder, viewportBox } from "../../dom/geometry.js";
import type { Copy, Sources } from "./copy.js";

/**
 * Fixed and sticky elements are moved to the root of the copy, out of whatever clipped, faded or covered them.
 * This cuts them to size again, and returns them to their stacking context.
 */
export function restorePinnedElements(root: Copy, sources: Sources): void {
  const rootSource = sources.get(root) as Element;
  const clipOf = clipFinder(rootSource);
  const copies = new Map(Array.from(sources, ([copy, source]) => [source, copy]));
  // Like a real root element, it is then the origin for fixed positions and keeps its children's margins inside.
  root.style.contain = "layout";
  // A dialog's greatest height and its backdrop are then measured from it, so on a short page it must fill the window.
  if (rootSource.localName === "html") root.style.minHeight = `${viewportBox(rootSource.ownerDocument).height}px`;

  for (const copy of [...root.children] as Copy[]) {
    const source = sources.get(copy);
    if (!source || !/fixed|sticky/.test(getComputedStyle(source).position) || isTopLayer(source)) continue;
    // A rotated or scaled one is placed by its matrix, which is right as it is.
    if (copy.style.transform.startsWith("matrix")) continue;
    const box = boxOf(source);
    const shown = intersect(box, clipOf(source));
    if (shown.width < box.width - 1 || shown.height < box.height - 1) {
      copy.style.clipPath = `xywh(${shown.x - box.x}px ${shown.y - box.y}px ${shown.width}px ${shown.height}px)`;
    }

    const above = (test: (element: Element) => boolean): Element =>
      closest(parentOf(source) ?? source, (element) => element === rootSource || test(element)) ?? rootSource;
    const home = copies.get(above(isStackingContext));
    if (!home) continue;
    const origin = above(holdsFixed);
    const [from, to] = [source, origin].map((element) => element.getBoundingClientRect()) as [DOMRect, DOMRect];
    copy.style.position = "fixed";
    copy.style.left = `${from.x - to.x - origin.clientLeft}px`;
    copy.style.top = `${from.y - to.y - origin.clientTop}px`;
    // The spare pixels of its width stay, since they keep its text from wrapping anew.
    copy.style.height = `${from.height}px`;
    if (home !== root) home.append(copy);
  }
}

/**
 * A box with no positioned ancestor is placed from the viewport's corner, and in the copy from the root element's. The
 * two differ when the root has a margin, as it does beside our sidebar.
 */
export function restoreRootMargin(root: Copy, sources: Sources): void {
  const page = sources.get(root) as Element;
  const { marginLeft, marginTop, marginRight, position } = getComputedStyle(page);
  const margins = Object.entries({ marginLeft, marginTop, marginRight }).filter(([, margin]) => margin !== "0px");
  if (page.localName !== "html" || !margins.length) return;
  // The picture is already framed by where the root is, so its margin would count twice.
  root.style.setProperty("margin", "0", "important");
  if (position !== "static") return;
  const holds = (element: Element): boolean => getComputedStyle(element).position !== "static" || holdsFixed(element);
  for (const [copy, source] of sources) {
    const style = getComputedStyle(source);
    if (style.position !== "absolute" || closest(parentOf(source) ?? source, holds)) continue;
    for (const [side, margin] of margins as ["marginLeft" | "marginTop" | "marginRight", string][]) {
      copy.style[side] = `calc(${style[side]} - ${margin})`;
    }
  }
}

function isTopLayer(element: Element): boolean {
  return element.matches(":modal, :popover-open");
}

function holdsFixed(element: Element): boolean {
  const { transform, translate, scale, rotate, perspective, filter, backdropFilter, contain, willChange, position } =
    getComputedStyle(element);
  // The copy of a fixed or sticky element has its movement worked into its position.
  const moves = /fixed|sticky/.test(position) ? [] : [transform, translate, scale, rotate];
  return (
    [...moves, perspective, filter, backdropFilter].some((value) => value && value !== "none") ||
    /layout|paint|strict|content/.test(contain) ||
    /transform|filter/.test(willChange)
  );
}

function isStackingContext(element: Element): boolean {
  const { position, zIndex, opacity, isolation } = getComputedStyle(element);
  const hasLevel = /fixed|sticky/.test(position) || (position !== "static" && zIndex !== "auto");
  return hasLevel || opacity !== "1" || isolation === "isolate" || isTopLayer(element) || holdsFixed(element);
}
