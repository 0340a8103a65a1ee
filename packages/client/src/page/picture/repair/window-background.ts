// The background of a page's root, or else of its body, fills the whole window. In a copy it fills only that element.
import { frameOf } from "../../../dom/flat-tree.js";
import { viewportBox } from "../../dom/geometry.js";
import type { Copy, Sources } from "./copy.js";

/** The colours behind a document's content, nearest first. */
export function windowColors(owner: Document): string[] {
  const { backgroundColor } = getComputedStyle(paintsWindow(owner));
  const frame = frameOf(owner.documentElement);
  const isDark = usesDarkScheme(owner.documentElement);
  // A frame lets its page show through, unless their schemes differ.
  if (frame && usesDarkScheme(frame) === isDark) return [backgroundColor];
  return [backgroundColor, isDark ? "#121212" : "#fff"];
}

/** Spreads a background picture or gradient over the window. Call it once the copy's pictures are embedded. */
export function restoreWindowImage(root: Copy, sources: Sources): void {
  const page = sources.get(root) as Element;
  if (page !== page.ownerDocument.documentElement) return;
  const painter = paintsWindow(page.ownerDocument);
  const live = getComputedStyle(painter);
  const [copy] = [...sources].find(([, source]) => source === painter) ?? [];
  if (!copy || live.backgroundImage === "none") return;

  const pageBox = page.getBoundingClientRect();
  const { x, y, width, height } = live.backgroundAttachment === "fixed" ? viewportBox(page.ownerDocument) : pageBox;
  const reach = Math.max(page.scrollWidth, page.scrollHeight, viewportBox(page.ownerDocument).height);
  const backdrop = document.createElement("div");
  const { style } = backdrop;
  // The picture is placed in the padding box, and repeats under the clear border.
  style.cssText =
    `all:initial;position:absolute;z-index:-2147483647;border:${reach}px solid transparent;width:${width}px;` +
    `height:${height}px;left:${x - pageBox.x - reach}px;top:${y - pageBox.y - reach}px`;
  style.backgroundImage = copy.style.backgroundImage.includes("data:")
    ? copy.style.backgroundImage
    : live.backgroundImage;
  for (const part of ["backgroundSize", "backgroundPosition", "backgroundRepeat"] as const) style[part] = live[part];
  copy.style.setProperty("background", "none", "important");
  root.prepend(backdrop);
}

function paintsWindow({ documentElement, body }: Document): Element {
  const { backgroundColor, backgroundImage } = getComputedStyle(documentElement);
  return body && backgroundColor === "rgba(0, 0, 0, 0)" && backgroundImage === "none" ? body : documentElement;
}

function usesDarkScheme(element: Element): boolean {
  const { colorScheme } = getComputedStyle(element);
  const declared = element.ownerDocument.querySelector<HTMLMetaElement>("meta[name=color-scheme]")?.content ?? "";
  const schemes = colorScheme === "normal" ? declared : colorScheme;
  return /dark/.test(schemes) && (!/light/.test(schemes) || matchMedia("(prefers-color-scheme: dark)").matches);
}
