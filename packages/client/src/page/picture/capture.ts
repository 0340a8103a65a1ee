import { untilAborted } from "#core/abort";
import { toCopilotError } from "#core/errors";
import { type Box, contains, intersect, isEmpty, roundOut } from "../../dom/box.js";
import { frameOf } from "../../dom/flat-tree.js";
import { boxOf, clipFinder, viewportBox } from "../dom/geometry.js";
import type { View } from "../privacy/beneath.js";
import { type Masks, maskFinder } from "../privacy/masks.js";
import { encode, withCaption } from "./canvas.js";
import { type CaptureFunction, drawHostCapture, type HostPicture } from "./draw-host-capture.js";
import type { Drawing } from "./draw-page.js";

/** What to capture. The viewport, if nothing is given. */
export interface CaptureTarget {
  element?: Element;
  region?: Box;
  fullPage?: boolean;
}

export interface CaptureOptions {
  /** A CSS selector for more elements to mask. */
  mask?: string;
  /** The longest side of the picture, in pixels. 1568 by default. */
  maxSize?: number;
  /** Takes the picture in place of the built-in renderer. Masks are still applied. */
  capture?: CaptureFunction;
}

export interface CaptureRequest extends CaptureOptions, CaptureTarget {
  signal?: AbortSignal;
  /** The masks of a chat. They take the place of `mask`. */
  findMasks?: () => Masks;
  /** Writes what differs from the screen below the picture, for one that travels without its notes. */
  captioned?: boolean;
}

export interface Screenshot {
  blob: Blob;
  width: number;
  height: number;
  /** What the model must know to read the picture rightly. */
  notes: string[];
  view: View;
}

/** In CSS pixels. Scaled down from more than this, text cannot be read. */
const MAX_EXTENT = 4000;

/** A masked, encoded picture of the page. Rejects if the picture would be empty or masking fails. */
export async function capture(options: CaptureRequest = {}): Promise<Screenshot> {
  try {
    const { surface, hasMasks, notes, area, sights } = await draw(
      options,
      options.findMasks ?? maskFinder(options.mask),
    );
    options.signal?.throwIfAborted();
    if (!surface) throw new Error("The picture came out empty: apart from the chat, nothing is drawn there.");
    const caption = options.captioned ? notes.join(" ") : "";
    const picture = caption ? withCaption(surface, `Note on this capture: ${caption}`) : surface;
    if (hasMasks) notes.unshift("Plain grey boxes hide private content.");
    const { width, height } = picture.canvas;
    const whole = area && { ...area, height: (area.height * height) / surface.canvas.height };
    return { blob: encode(picture), width, height, notes, view: { area: whole, sights } };
  } catch (cause) {
    throw toCopilotError(cause, "capture_failed", "No screenshot was taken. ");
  }
}

async function draw(
  { element, region, fullPage, maxSize = 1568, capture, signal = new AbortController().signal }: CaptureRequest,
  findMasks: () => Masks,
): Promise<Drawing> {
  if (!(maxSize >= 1)) throw new Error(`maxSize must be at least 1, not ${maxSize}.`);
  const shownPart = (of: Element): Box => intersect(boxOf(of), clipFinder()(of));

  if (capture) {
    const wanted = element ? shownPart(element) : region;
    const area = wanted && requireArea(intersect(wanted, viewportBox()));
    const take = async (): Promise<HostPicture> => capture({ signal });
    const drawing = await drawHostCapture(() => untilAborted(take, signal), area, maxSize, findMasks);
    if (fullPage && !area) drawing.notes.push("This app can only capture the viewport, not the full page.");
    return drawing;
  }

  // Loaded before anything is measured, so that the page cannot move in between.
  const { drawPage } = await import("./draw-page.js");
  const isScrolledAway = element && !frameOf(element) && !contains(shownPart(element), boxOf(element));
  const alone = isScrolledAway ? element : undefined;
  const wanted = requireArea(
    element ? (alone ? boxOf : shownPart)(element) : (region ?? besideSidebar(fullPage ? pageBox() : viewportBox())),
  );
  const area = capped(wanted);
  const density = element || region ? Math.max(2, devicePixelRatio) : devicePixelRatio;
  const scale = Math.min(density, maxSize / Math.max(area.width, area.height));
  const drawing = await drawPage(area, scale, findMasks, alone);
  if (!contains(area, wanted)) {
    drawing.notes.push(
      `Only ${area.width}×${area.height} of ${wanted.width}×${wanted.height} CSS pixels are shown, ` +
        `from ${area.x - wanted.x},${area.y - wanted.y}.`,
    );
  }
  return drawing;
}

function requireArea(box: Box): Box {
  if (isEmpty(box)) throw new Error("The target is hidden, out of view or has no size.");
  return roundOut(box);
}

/** Leaves out the room that an open sidebar takes, which the model would see as a gap in the page's layout. */
function besideSidebar(box: Box): Box {
  const { style } = document.documentElement;
  const inset = style.getPropertyValue("--sightline-inset");
  if (!inset || box.width > viewportBox().width) return box;
  const width = Number.parseFloat(inset);
  return { ...box, x: box.x + (style.marginLeft === inset ? width : 0), width: box.width - width };
}

function pageBox(): Box {
  const { scrollWidth, scrollHeight } = document.scrollingElement ?? document.documentElement;
  // A right-to-left page grows leftwards from its origin.
  const overhang = getComputedStyle(document.body).direction === "rtl" ? scrollWidth - viewportBox().width : 0;
  return { x: -scrollX - overhang, y: -scrollY, width: scrollWidth, height: scrollHeight };
}

/** The largest allowed part of the box, moved as little as it takes to hold what the person is looking at. */
function capped(box: Box): Box {
  const view = viewportBox();
  const width = Math.min(box.width, Math.max(MAX_EXTENT, view.width));
  const height = Math.min(box.height, Math.max(MAX_EXTENT, view.height));
  const x = Math.min(Math.max(box.x, view.width - width), box.x + box.width - width);
  const y = Math.min(Math.max(box.y, view.height - height), box.y + box.height - height);
  return { x, y, width, height };
}
