/** What a capture could not show, counted by kind. */
export type Gaps = Map<string, number>;

export function noteGap(gaps: Gaps, kind: string): void {
  gaps.set(kind, (gaps.get(kind) ?? 0) + 1);
}

/** An SVG without a viewBox takes the size of whatever shows it, so one picture serves every gap. */
export const PLACEHOLDER = `data:image/svg+xml,${encodeURIComponent(
  '<svg xmlns="http://www.w3.org/2000/svg">' +
    '<pattern id="p" width="12" height="12" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">' +
    '<path d="M0 0h12v12H0z" fill="#f4f4f4"/><path d="M0 0h6v12H0z" fill="#dcdcdc"/></pattern>' +
    '<rect width="100%" height="100%" fill="url(#p)"/>' +
    '<text x="50%" y="50%" dy="4" text-anchor="middle" font-family="sans-serif" font-size="12">not captured</text></svg>',
)}`;

/** A picture that takes the element's place in the copy of the page. */
export function standIn(element: Element, src: string): HTMLImageElement {
  const image = new Image();
  const { offsetWidth, offsetHeight } = element as HTMLElement;
  image.src = src;
  image.style.cssText = `box-sizing:border-box;width:${offsetWidth}px;height:${offsetHeight}px;object-fit:fill`;
  return image;
}

/** Whether a canvas or video holds pixels from another origin, which the browser lets nobody read. */
export function isTainted(source: HTMLCanvasElement | HTMLVideoElement): boolean {
  const probe = new OffscreenCanvas(1, 1).getContext("2d");
  try {
    probe?.drawImage(source, 0, 0, 1, 1, 0, 0, 1, 1);
    probe?.getImageData(0, 0, 1, 1);
    return false;
  } catch (error) {
    return (error as Error).name === "SecurityError";
  }
}

export function describeGaps(gaps: Gaps): string[] {
  if (gaps.size === 0) return [];
  const list = [...gaps].map(([kind, count]) => `${kind} (${count})`).join(", ");
  return [`Striped placeholders stand for what could not be captured: ${list}.`];
}
