import { type Copy, pixels, type Sources } from "./copy.js";

const LAYOUT = `flex-direction flex-wrap row-gap column-gap align-content align-items justify-content justify-items
  grid-template-rows grid-template-columns grid-template-areas grid-auto-flow grid-auto-rows grid-auto-columns`.split(
  /\s+/,
);

/**
 * A scrolled element's children are put in a shifted inline block, where they are no longer flex or grid items.
 * This gives that wrapper the element's layout. Returns whichever element holds the children.
 */
export function restoreScrolledContent(copy: Copy, source: Element, sources: Sources): Copy {
  const wrapper = copy.firstElementChild as Copy | null;
  if (!wrapper || sources.has(wrapper) || wrapper.style?.willChange !== "transform") return copy;
  const live = getComputedStyle(source);
  if (live.display.includes("table")) return wrapper;
  const { style } = wrapper;
  const inner = (outer: number, ...paddings: string[]): string =>
    pixels(paddings.reduce((rest, padding) => rest - Number.parseFloat(padding), outer));

  // Shifted by position, because a transform would make a stacking context and hold fixed descendants.
  style.cssText = `all:unset;position:relative;left:${-source.scrollLeft}px;top:${-source.scrollTop}px`;
  style.direction = live.direction;
  style.display = live.display.match(/flex|grid/)?.[0] ?? "flow-root";
  style.width = inner(source.clientWidth, live.paddingLeft, live.paddingRight);
  style.height = inner(source.clientHeight, live.paddingTop, live.paddingBottom);
  for (const name of LAYOUT) style.setProperty(name, live.getPropertyValue(name));
  copy.style.display = live.display.startsWith("inline") ? "inline-block" : "block";
  copy.style.alignContent = "normal";
  return wrapper;
}

/** Scrollbars that float over the content, as on a phone or a Mac, would take room in a picture and wrap its text anew. */
export function hideFloatingScrollbars(copy: Copy, source: Element): void {
  const { overflow, borderLeftWidth, borderRightWidth, borderTopWidth, borderBottomWidth } = getComputedStyle(source);
  if (!/auto|scroll/.test(overflow)) return;
  const { offsetWidth, clientWidth, offsetHeight, clientHeight } = source as HTMLElement;
  const borders = [borderLeftWidth, borderRightWidth, borderTopWidth, borderBottomWidth].map(Number.parseFloat);
  const room = borders.reduce((rest, border) => rest - border, offsetWidth - clientWidth + offsetHeight - clientHeight);
  if (room < 3) copy.style.scrollbarWidth = "none";
}
