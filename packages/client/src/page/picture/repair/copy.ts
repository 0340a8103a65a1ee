/** An element of snapdom's copy of the page. */
export type Copy = HTMLElement | SVGElement;

/** The live element behind each copy. What snapdom adds or skips has none. */
export type Sources = Map<Copy, Element>;

/** Browsers lay out in 64ths of a pixel and round down, so a length that lost digits as text would shrink. */
export function pixels(length: number): string {
  return `${length + 0.005}px`;
}
