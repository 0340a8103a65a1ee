import { type CaptureContext, type SnapdomPlugin, snapdom } from "@zumer/snapdom";
import { type Box, intersect, isEmpty } from "../dom/box.js";
import { documentIn, frameOf, isOwnUi, OWN_UI, parentOf, queryScopes } from "../dom/flat-tree.js";
import { boxOf, viewportBox } from "../dom/geometry.js";
import type { Masks } from "../privacy/masks.js";
import { createSurface, isBlank, type Surface } from "./canvas.js";
import { type Gaps, isTainted, noteGap, PLACEHOLDER, standIn } from "./placeholders.js";
import type { Copy } from "./repair/copy.js";
import { repairLayout, withDefinitionsContainer } from "./repair/repair-layout.js";

export interface RenderJob {
  /** The part of the page that the finished picture shows. */
  area: Box;
  scale: number;
  masks: Masks;
  findMasks(): Masks;
  gaps: Gaps;
}

/**
 * Draws `clip`, in the coordinates of the root's window, from a copy of the root in which everything masked is
 * invisible. The live page is not touched. Resolves with nothing if nothing was drawn.
 */
export async function renderCopy(root: Element, clip: Box, job: RenderJob): Promise<Surface | undefined> {
  const view = root.ownerDocument.defaultView as Window;
  const frames = await renderFrames(root, job);
  const { plugin, fallbackURL } = copyRules(frames, job);
  const options = {
    clip: { ...clip, x: clip.x + view.scrollX, y: clip.y + view.scrollY },
    plugins: [plugin],
    fallbackURL,
    // CSS-in-JS libraries insert rules in a way that snapdom's style cache cannot see.
    invalidate: true,
    // Shrinking the embedded images starts a worker from a blob, which a strict policy reports.
    compress: false,
    // Turned off again once the copy is made: it would double the time, but without it snapdom warns in the console.
    reconcile: true,
    dpr: 1,
    scale: job.scale,
  };
  const drawn = await withDefinitionsContainer(root.ownerDocument, () => snapdom.toCanvas(root, options));
  const surface = createSurface(clip.width * job.scale, clip.height * job.scale);
  surface.drawImage(drawn, 0, 0, surface.canvas.width, surface.canvas.height);
  return isBlank(surface) ? undefined : surface;
}

/** Same-origin frames are drawn first and apart: snapdom's own way restyles the live frame. */
async function renderFrames(root: Element, job: RenderJob): Promise<Map<Element, string>> {
  const pictures = new Map<Element, string>();
  for (const frame of queryScopes(job.masks.scopes, "iframe, object")) {
    const inner = documentIn(frame)?.documentElement;
    if (!inner || frameOf(frame) !== frameOf(root) || job.masks.hides(frame) || isOwnUi(frame)) continue;
    if (isEmpty(intersect(boxOf(frame), job.area))) continue;
    // A frame that cannot be drawn gets a placeholder like any other that cannot be read.
    await renderCopy(inner, viewportBox(inner.ownerDocument), job).then(
      (surface) => pictures.set(frame, (surface ?? createSurface(1, 1)).canvas.toDataURL()),
      () => {},
    );
  }
  return pictures;
}

function copyRules(
  frames: Map<Element, string>,
  job: RenderJob,
): { plugin: SnapdomPlugin; fallbackURL(failed: { element?: Element }): string } {
  let before = job.masks;
  let sources = new Map<Copy, Element>();
  const blanks = new Set<Copy>();

  function placeholder(element: Element, kind: string): string {
    const shows = !isEmpty(intersect(boxOf(element), job.area)) && !before.hides(element);
    if (shows) noteGap(job.gaps, kind);
    return PLACEHOLDER;
  }

  function blank(element: Element): Copy | null {
    if (/fixed|absolute/.test(getComputedStyle(element).position)) return null;
    const copy = document.createElement("div");
    blanks.add(copy);
    return copy;
  }

  function resolveNode(element: Element): Node | null | undefined {
    if (element.matches(OWN_UI)) return blank(element);
    const picture = frames.get(element);
    if (picture) return standIn(element, picture);
    switch (element.localName) {
      case "slot":
        // A slot leaves no element in the copy, so there would be nothing to hide its text with.
        return before.roots.includes(element) ? null : undefined;
      case "iframe":
        return standIn(
          element,
          placeholder(element, documentIn(element) ? "embedded content" : "frame from another origin"),
        );
      case "object":
      case "embed":
        return standIn(element, placeholder(element, "embedded content"));
      case "canvas":
      case "video":
        if (!isTainted(element as HTMLCanvasElement)) return;
        return standIn(element, placeholder(element, `${element.localName} with pixels from another origin`));
    }
  }

  function afterClone(context: CaptureContext): void {
    const { clone, nodeMap } = context;
    context.reconcile = false;
    if (!(nodeMap instanceof Map) || nodeMap.size === 0) throw new Error("The masks could not be applied.");
    sources = nodeMap;
    repairLayout(clone as Copy, sources);
    // Copying can wait for a frame, during which the page may change. What was masked at either end is hidden.
    const roots = new Set([...before.roots, ...job.findMasks().roots]);
    const masked = new Map<Element | undefined, boolean>([[undefined, false]]);
    const isMasked = (element: Element | undefined): boolean => {
      if (element && !masked.has(element)) masked.set(element, roots.has(element) || isMasked(parentOf(element)));
      return masked.get(element) === true;
    };
    // Each copy is judged by its source, because snapdom moves fixed elements and dialogs out of their parents.
    for (const [copy, source] of sources) if (blanks.has(copy) || isMasked(source)) hide(copy, sources);
  }

  function beforeRender(): void {
    for (const [copy, source] of sources) {
      const lost = /url\("(?!data:)/.test(getComputedStyle(source).backgroundImage);
      if (!lost || copy.style.backgroundImage.includes("data:")) continue;
      copy.style.setProperty("background", `url("${placeholder(source, "background image")}")`, "important");
    }
  }

  return {
    plugin: {
      name: "sightline",
      beforeClone: () => {
        before = job.findMasks();
      },
      resolveNode,
      afterClone,
      beforeRender,
    },
    fallbackURL({ element }) {
      const source = sources.get(element as Copy) as HTMLImageElement | undefined;
      if (!source) return PLACEHOLDER;
      const isBroken = source.complete && source.naturalWidth === 0;
      return placeholder(source, isBroken ? "image that is broken on the page too" : "image that may not be read");
    },
  };
}

/** Keeps the layout and draws nothing. Children without a source are snapdom's stand-ins for generated content. */
function hide(copy: Copy, sources: Map<Copy, Element>): void {
  copy.style.setProperty("visibility", "hidden", "important");
  copy.style.setProperty("opacity", "0", "important");
  for (const child of copy.children as Iterable<Copy>) if (!sources.has(child)) hide(child, sources);
}
