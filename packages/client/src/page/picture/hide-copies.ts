// Masked content is made invisible in the copy of the page, so that it is never drawn at all.
import { closest, isElement, parentOf } from "../../dom/flat-tree.js";
import { groupBy } from "../dom/group-by.js";
import type { Masks } from "../privacy/masks.js";
import type { Copy, Sources } from "./repair/copy.js";

const SVG = "http://www.w3.org/2000/svg";

/** Hides what was masked at any of these moments. */
export function hideMasked(root: Copy, sources: Sources, moments: Masks[]): void {
  const roots = new Set(moments.flatMap((masks) => masks.roots));
  const masked = new Map<Element | undefined, boolean>([[undefined, false]]);
  const isMasked = (element: Element | undefined): boolean => {
    if (element && !masked.has(element)) masked.set(element, roots.has(element) || isMasked(parentOf(element)));
    return masked.get(element) === true;
  };
  // Each copy is judged by its source, because snapdom moves fixed elements and dialogs out of their parents.
  for (const [copy, source] of sources) if (isMasked(source)) hideCopy(copy, sources);
  const texts = moments.flatMap((masks) => masks.texts);
  hideTexts(root, texts, sources);
}

/** Keeps the layout and draws nothing. Children without a source are snapdom's stand-ins for generated content. */
export function hideCopy(copy: Copy, sources: Sources): void {
  copy.style.setProperty("visibility", "hidden", "important");
  copy.style.setProperty("opacity", "0", "important");
  for (const child of copy.children as Iterable<Copy>) if (!sources.has(child)) hideCopy(child, sources);
}

/** Copies of text have no source, so they are known by their words and by the element that they are drawn in. */
function hideTexts(root: Copy, texts: Text[], sources: Sources): void {
  if (texts.length === 0) return;
  const byHolder = groupBy(texts, (text) => closest(text, (element) => element.localName !== "slot"));
  function visit(copy: Copy, outer: Text[] | undefined): void {
    const masked = sources.has(copy) ? byHolder.get(sources.get(copy)) : outer;
    for (const child of [...copy.childNodes]) {
      if (isElement(child)) visit(child as Copy, masked);
      // A first letter with a style of its own is split from the rest.
      else if (child.nodeValue?.trim() && masked?.some(({ data }) => data.includes(child.nodeValue as string))) {
        const isDrawing = copy.namespaceURI === SVG;
        const cover = isDrawing ? document.createElementNS(SVG, "tspan") : document.createElement("span");
        cover.style.all = "unset";
        child.replaceWith(cover);
        cover.append(child);
        hideCopy(cover, sources);
      }
    }
  }
  visit(root, undefined);
}
