import { type CaptureContext, type SnapdomPlugin, snapdom } from "@zumer/snapdom";
import { type Box, intersect, isEmpty } from "../../dom/box.js";
import { documentIn, frameOf, isOwnUi, OWN_UI } from "../../dom/flat-tree.js";
import { queryPage } from "../dom/contents.js";
import { boxOf, viewportBox } from "../dom/geometry.js";
import type { Masks } from "../privacy/masks.js";
import { createSurface, fillBox, isBlank, type Surface } from "./canvas.js";
import { type Folds, foldsIn } from "./folds.js";
import {
  browserPartsOf,
  type Gaps,
  hasClosedContent,
  isTainted,
  noteGap,
  PLACEHOLDER,
  readsAsBlank,
  standIn,
} from "./gaps.js";
import { hideCopy, hideMasked } from "./hide-copies.js";
import type { Copy } from "./repair/copy.js";
import { restoreFonts } from "./repair/fonts.js";
import { chosenFiles, restoreNativeLook } from "./repair/form-controls.js";
import { repairLayout, withDefinitionsContainer } from "./repair/repair-layout.js";
import { restoreWindowImage, windowColors } from "./repair/window-background.js";

const BLANK_CANVAS = "A canvas reads as blank. If it uses WebGL, the person may see a drawing there.";
const CLOSED_CONTENT = "A component looks empty here, but may show the person content in a closed shadow root.";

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
export async function renderCopy(
  root: Element,
  clip: Box,
  job: RenderJob,
  folds = foldsIn(root, clip),
): Promise<Surface | undefined> {
  const view = root.ownerDocument.defaultView as Window;
  const frames = await renderFrames(root, job);
  const { plugin, fallbackURL } = copyRules(frames, folds, job);
  const options = {
    clip: { ...clip, x: clip.x + view.scrollX, y: clip.y + view.scrollY },
    plugins: [plugin],
    fallbackURL,
    exclude: (element: Element) => folds.dropped.has(element),
    excludeMode: "remove" as const,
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
  for (const frame of queryPage("iframe, object")) {
    const inner = documentIn(frame)?.documentElement;
    if (!inner || frameOf(frame) !== frameOf(root) || job.masks.hides(frame) || isOwnUi(frame)) continue;
    if (isEmpty(intersect(boxOf(frame), job.area))) continue;
    // A frame that cannot be drawn gets a placeholder like any other that cannot be read.
    await renderFrame(inner, job).then(
      (picture) => pictures.set(frame, picture),
      () => {},
    );
  }
  return pictures;
}

async function renderFrame(root: Element, job: RenderJob): Promise<string> {
  const view = viewportBox(root.ownerDocument);
  const surface = (await renderCopy(root, view, job)) ?? createSurface(1, 1);
  surface.globalCompositeOperation = "destination-over";
  for (const color of windowColors(root.ownerDocument)) fillBox(surface, view, view, color);
  return surface.canvas.toDataURL();
}

function copyRules(
  frames: Map<Element, string>,
  folds: Folds,
  job: RenderJob,
): { plugin: SnapdomPlugin; fallbackURL(failed: { element?: Element }): string } {
  let before = job.masks;
  let sources = new Map<Copy, Element>();
  const blanks = new Set<Copy>();

  function shows(element: Element): boolean {
    const isVisible = element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
    return isVisible && !isEmpty(intersect(boxOf(element), job.area)) && !before.hides(element);
  }

  function placeholder(element: Element, kind: string): string {
    if (shows(element)) noteGap(job.gaps, kind);
    return PLACEHOLDER;
  }

  const striped = (element: Element, kind: string): Copy => standIn(element, placeholder(element, kind));

  /** Read in the next frame if it is blank now: that is after an animation's own drawing, and before it is cleared. */
  async function canvasCopy(canvas: HTMLCanvasElement): Promise<Copy | undefined> {
    if (!readsAsBlank(canvas)) return;
    const picture = await new Promise<string | undefined>((resolve) => {
      requestAnimationFrame(() => resolve(readsAsBlank(canvas) ? undefined : canvas.toDataURL()));
      // A tab in the background draws no frames.
      setTimeout(resolve, document.hidden ? 0 : 1000);
    });
    if (!picture && shows(canvas)) job.gaps.notes.add(BLANK_CANVAS);
    return picture ? standIn(canvas, picture) : undefined;
  }

  function blank(element: Element): Copy | null {
    if (/fixed|absolute/.test(getComputedStyle(element).position)) return null;
    const copy = document.createElement("div");
    blanks.add(copy);
    return copy;
  }

  function resolveNode(element: Element): Node | null | undefined | Promise<Node | undefined> {
    if (element.matches(OWN_UI)) return blank(element);
    const note = browserPartsOf(element);
    if (note && shows(element)) job.gaps.notes.add(note);
    const picture = frames.get(element);
    if (picture) return standIn(element, picture);
    switch (element.localName) {
      case "slot":
        // A slot leaves no element in the copy, so there would be nothing to hide its text with.
        return before.roots.includes(element) ? null : undefined;
      case "iframe":
        return striped(element, documentIn(element) ? "embedded content" : "frame from another origin");
      case "object":
      case "embed":
        return striped(element, "embedded content");
      case "canvas":
      case "video":
        if (isTainted(element as HTMLCanvasElement)) {
          return striped(element, `${element.localName} with pixels from another origin`);
        }
        return element.localName === "canvas" ? canvasCopy(element as HTMLCanvasElement) : undefined;
      case "input":
        return chosenFiles(element as HTMLInputElement);
      default:
        if (hasClosedContent(element) && shows(element)) job.gaps.notes.add(CLOSED_CONTENT);
    }
  }

  function afterClone(context: CaptureContext): void {
    const { clone, nodeMap } = context;
    context.reconcile = false;
    // `restoreFonts` does that. It was on until now so that the copy has the fonts' settings.
    context.embedFonts = false;
    // Otherwise snapdom would shrink what held the folded rows.
    context.excludeMode = "hide";
    if (!(nodeMap instanceof Map) || nodeMap.size === 0) throw new Error("The masks could not be applied.");
    sources = nodeMap;
    repairLayout(clone as Copy, sources, folds);
    // Copying can wait for a frame, during which the page may change. What was masked at either end is hidden.
    hideMasked(clone as Copy, sources, [before, job.findMasks()]);
    for (const copy of blanks) hideCopy(copy, sources);
  }

  async function beforeRender(context: CaptureContext & { fontsCSS?: string }): Promise<void> {
    for (const [copy, source] of sources) {
      const lost = /url\("(?!data:)/.test(getComputedStyle(source).backgroundImage);
      if (!lost || copy.style.backgroundImage.includes("data:")) continue;
      copy.style.setProperty("background", `url("${placeholder(source, "background image")}")`, "important");
    }
    restoreNativeLook(sources);
    restoreWindowImage(context.clone as Copy, sources);
    const { css, missing } = await restoreFonts(sources);
    context.fontsCSS = css;
    if (missing)
      job.gaps.notes.add("Some text is in another font than on screen, so icons and line breaks may differ.");
  }

  return {
    plugin: {
      name: "sightline",
      beforeClone: () => {
        // Drawing the frames took time.
        if (frames.size > 0) before = job.findMasks();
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
