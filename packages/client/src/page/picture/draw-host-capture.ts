import { fromBase64 } from "#core/files/base64";
import type { Box } from "../../dom/box.js";
import { documentIn, isElement, parentOf, queryScopes } from "../../dom/flat-tree.js";
import { clipFinder, viewportBox } from "../dom/geometry.js";
import { type Sight, sightsIn } from "../privacy/beneath.js";
import { MASK_COLOR, maskedBoxes, withCharts } from "../privacy/mask-areas.js";
import type { Masks } from "../privacy/masks.js";
import { createSurface, fillBox, isBlank } from "./canvas.js";
import type { Drawing } from "./draw-page.js";

/** A host's own way to photograph the whole viewport. A string is a data URL. */
export type CaptureFunction = (options: { signal: AbortSignal }) => HostPicture | Promise<HostPicture>;
export type HostPicture = ImageBitmapSource | string;

/** Glyphs and resampling reach a little past the box that the browser reports. */
const BLEED = 3;

/** Cuts `area`, or all of it, out of the host's picture, and paints over the masks. */
export async function drawHostCapture(
  capture: () => Promise<HostPicture>,
  area: Box | undefined,
  maxSize: number,
  findMasks: () => Masks,
): Promise<Drawing> {
  // Nobody knows at which moment the picture is taken, so every place where a mask was seen meanwhile is painted.
  const greys = new Map<string, Box>();
  let pageHasSecrets = false;
  let frame = 0;
  function measure(): void {
    const { roots, texts, scopes } = findMasks();
    // Real pixels show the inside of other origins' frames, where no mask can be looked for. Card forms live there.
    const sealed = queryScopes(scopes, "iframe, embed, object").filter((element) => !documentIn(element));
    // They show our own elements too, some of which hold what the model must not see.
    sealed.push(...queryScopes(scopes, "[data-sightline-private]"));
    const clipOf = clipFinder();
    pageHasSecrets ||= roots.length + texts.length + sealed.length > 0;
    for (const root of withCharts([...roots, ...texts, ...sealed])) {
      const boxes = maskedBoxes(root, viewportBox(), clipOf);
      const by = boxes.length > 0 ? BLEED + shadowReach(root) : 0;
      for (const { x, y, width, height } of boxes) {
        const box = { x: x - by, y: y - by, width: width + 2 * by, height: height + 2 * by };
        greys.set(JSON.stringify(box), box);
      }
    }
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(measure);
  }
  let picture: HostPicture;
  const sights: Sight[] = [];
  try {
    measure();
    sights.push(...sightsIn(viewportBox()));
    picture = await capture();
    measure();
    sights.push(...sightsIn(viewportBox()));
  } finally {
    cancelAnimationFrame(frame);
  }

  const bitmap = await decode(picture);
  const view = windowShownBy(bitmap);
  if (!view && (pageHasSecrets || area)) {
    throw new Error(
      `The capture function returned ${bitmap.width}×${bitmap.height} pixels for a viewport of ` +
        `${innerWidth}×${innerHeight}, so masks and regions cannot be placed. It must show exactly the viewport.`,
    );
  }
  const whole = view ?? { x: 0, y: 0, width: bitmap.width, height: bitmap.height };
  const source = createSurface(bitmap.width, bitmap.height);
  source.drawImage(bitmap, 0, 0);
  bitmap.close();
  if (isBlank(source)) return { surface: undefined, hasMasks: false, notes: [], area: undefined, sights };
  // Painted before any scaling, which would smear what is under a box past its edge.
  for (const box of greys.values()) fillBox(source, whole, box, MASK_COLOR);

  const shown = area ?? whole;
  const scale = Math.min(source.canvas.width / whole.width, maxSize / Math.max(shown.width, shown.height));
  const surface = createSurface(shown.width * scale, shown.height * scale);
  fillBox(surface, shown, shown, "#fff");
  surface.imageSmoothingQuality = "high";
  surface.drawImage(source.canvas, -shown.x * scale, -shown.y * scale, whole.width * scale, whole.height * scale);
  return { surface, hasMasks: greys.size > 0, notes: [], area: view && shown, sights };
}

/** How far the shadows that have the shape of the node's content, and so can be read, lie from it at most. */
function shadowReach(node: Node): number {
  const elements = isElement(node) ? [node, ...node.querySelectorAll("*")] : [parentOf(node) ?? document.body];
  return elements.reduce((reach, element) => {
    const { textShadow, filter } = getComputedStyle(element);
    const lengths = `${textShadow} ${filter}`.match(/[\d.]+(?=px)/g) ?? [];
    return Math.max(
      reach,
      lengths.reduce((sum, length) => sum + Number(length), 0),
    );
  }, 0);
}

/** The viewport, with or without its scrollbars, if the picture has that shape to within rounding. */
function windowShownBy({ width, height }: ImageBitmap): Box | undefined {
  const candidates = [viewportBox(), { x: 0, y: 0, width: innerWidth, height: innerHeight }];
  return candidates.find((box) => Math.abs((box.height * width) / box.width - height) <= 2);
}

async function decode(picture: HostPicture): Promise<ImageBitmap> {
  try {
    if (typeof picture !== "string") return await createImageBitmap(picture);
    if (!picture.startsWith("data:")) throw new Error("A string must be a data URL.");
    // Decoded by hand because fetching a data URL needs `connect-src`, and showing one needs `img-src`.
    return await createImageBitmap(new Blob([fromBase64(picture.slice(picture.indexOf(",") + 1))]));
  } catch (cause) {
    throw new Error("The capture function returned something that is empty or not a picture.", { cause });
  }
}
