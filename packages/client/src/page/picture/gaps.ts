// Where a picture differs from the screen, and how the model is told.
import { childrenOf, isElement, parentOf } from "../../dom/flat-tree.js";
import { hasGeneratedContent } from "../privacy/mask-areas.js";
import { createSurface } from "./canvas.js";

export interface Gaps {
  /** What placeholders stand for, counted by kind. */
  striped: Map<string, number>;
  /** Sentences on other differences. */
  notes: Set<string>;
}

export function noteGap({ striped }: Gaps, kind: string): void {
  striped.set(kind, (striped.get(kind) ?? 0) + 1);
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

/** A WebGL canvas reads as clear or black, unless it keeps its drawing or is read in the frame that draws it. */
export function readsAsBlank(canvas: HTMLCanvasElement): boolean {
  if (canvas.width * canvas.height === 0) return false;
  const probe = createSurface(Math.min(canvas.width, 1024), Math.min(canvas.height, 1024));
  const { width, height } = probe.canvas;
  probe.drawImage(canvas, 0, 0, width, height);
  const pixels = new Uint32Array(probe.getImageData(0, 0, width, height).data.buffer);
  return (pixels[0] === 0 || pixels[0] === 0xff000000) && pixels.every((pixel) => pixel === pixels[0]);
}

/** No script can ask for a closed shadow root. It gives itself away by room that nothing readable accounts for. */
export function hasClosedContent(element: Element): boolean {
  const isCustom = element.localName.includes("-") && element.matches(":defined");
  if (element.shadowRoot || !(isCustom || /^(div|span|section)$/.test(element.localName))) return false;
  const isDrawn = (child: Node): boolean => {
    // A child that no slot takes has no style at all.
    if (isElement(child)) return getComputedStyle(child).display !== "";
    return child.nodeType === Node.TEXT_NODE && child.nodeValue?.trim() !== "";
  };
  if (childrenOf(element).some(isDrawn)) return false;
  const style = getComputedStyle(element);
  const { width, height } = element.getBoundingClientRect();
  if (width * height === 0 || hasGeneratedContent(element)) return false;
  if (isCustom) return true;
  // An empty block in the normal flow would have no height.
  const sizes = element.computedStyleMap?.();
  const isInFlow =
    style.display === "block" &&
    style.position === "static" &&
    getComputedStyle(parentOf(element) as Element).display === "block";
  const isUnsized =
    String(sizes?.get("height")) === "auto" && /^(auto|0px)$/.test(style.minHeight) && style.aspectRatio === "auto";
  const frame = Number.parseFloat(style.paddingTop) + Number.parseFloat(style.paddingBottom);
  return isInFlow && isUnsized && element.clientHeight > frame + 1 && !(element as HTMLElement).isContentEditable;
}

/** What the browser itself draws on or beside the element, which no copy has. */
export function browserPartsOf(element: Element): string | undefined {
  if (element.matches("video[controls], audio[controls]")) return "A media player's controls may differ or be missing.";
  if (element.matches("select, input") && CSS.supports("selector(:open)") && element.matches(":open")) {
    return "The open list or picker of a field is not drawn.";
  }
  const { scrollLeft, scrollTop, offsetWidth, clientWidth, offsetHeight, clientHeight, clientLeft, clientTop } =
    element as HTMLElement;
  const hasBars = offsetWidth - clientWidth > 2 * clientLeft + 4 || offsetHeight - clientHeight > 2 * clientTop + 4;
  const isPanel = (scrollLeft !== 0 || scrollTop !== 0) && element !== element.ownerDocument.scrollingElement;
  return isPanel && hasBars ? "Scrolled panels are drawn without their scrollbars." : undefined;
}

export function describeGaps({ striped, notes }: Gaps): string[] {
  const list = [...striped].map(([kind, count]) => `${kind} (${count})`).join(", ");
  return [...(list ? [`Striped placeholders stand for what could not be captured: ${list}.`] : []), ...notes];
}
