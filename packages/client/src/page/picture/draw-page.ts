import { CopilotError } from "#core/errors";
import type { Box } from "../../dom/box.js";
import { closest, isInside, isOwnUi, parentOf } from "../../dom/flat-tree.js";
import { clipFinder } from "../dom/geometry.js";
import { type Sight, sightsIn } from "../privacy/beneath.js";
import { coversOf, MASK_COLOR, maskedBoxes, withCharts } from "../privacy/mask-areas.js";
import type { Masks } from "../privacy/masks.js";
import { createSurface, fillBox, type Surface } from "./canvas.js";
import { foldsIn } from "./folds.js";
import { describeGaps, type Gaps } from "./gaps.js";
import { renderCopy } from "./render-copy.js";
import { windowColors } from "./repair/window-background.js";
import { withStranded } from "./stranded.js";

export interface Drawing {
  /** Absent if nothing was drawn. */
  surface: Surface | undefined;
  hasMasks: boolean;
  notes: string[];
  /** The part of the page that it shows. Absent for a host's picture that has not the viewport's shape. */
  area: Box | undefined;
  sights: Sight[];
}

/** Draws an area of the page from its DOM. With `alone`, only that element is drawn, wherever it is scrolled to. */
export async function drawPage(area: Box, scale: number, findMasks: () => Masks, alone?: Element): Promise<Drawing> {
  const masks = findMasks();
  const clipOf = clipFinder(alone);
  const top = alone ?? document.documentElement;
  const folds = foldsIn(top, area);
  const sights = sightsIn(area, alone, folds.dropped);
  const roots =
    alone && masks.hides(alone)
      ? [alone]
      : withCharts([...masks.roots, ...masks.texts].filter((root) => !alone || isInside(root, alone)));
  // Masked content is never drawn, so a grey box can safely give way to what lies over it.
  const greys = roots
    .filter((root) => !closest(root, (element) => folds.dropped.has(element)) && !isOwnUi(root))
    .flatMap((root) =>
      maskedBoxes(root, area, clipOf).map((box) => ({ box, holes: alone ? [] : coversOf(root, box) })),
    );
  const backgrounds = backgroundsBehind(alone);

  const gaps: Gaps = { striped: new Map(), notes: new Set() };
  const blocked = new Set<string>();
  const noteViolation = (event: SecurityPolicyViolationEvent): unknown => blocked.add(event.effectiveDirective);
  document.addEventListener("securitypolicyviolation", noteViolation);
  let surface: Surface | undefined;
  try {
    const job = { area, scale, masks, findMasks, gaps };
    surface = await renderCopy(top, area, job, folds);
    if (!alone) surface = await withStranded(surface, job);
  } catch (cause) {
    if (await allowsDataImages()) throw cause;
    const message = "The page's Content Security Policy blocks screenshots. It needs `img-src data:`.";
    throw new CopilotError("capture_failed", message, { cause });
  } finally {
    document.removeEventListener("securitypolicyviolation", noteViolation);
  }
  if (greys.length > 0) surface ??= createSurface(area.width * scale, area.height * scale);

  if (surface) {
    for (const { box, holes } of greys) fillBox(surface, area, box, MASK_COLOR, holes);
    surface.globalCompositeOperation = "destination-over";
    for (const color of backgrounds) fillBox(surface, area, area, color);
  }
  const notes = describeGaps(gaps);
  if (blocked.has("connect-src")) notes.push("The page's `connect-src` policy kept some images or fonts out.");
  return { surface, hasMasks: greys.length > 0, notes, area, sights };
}

/** The colours that show where the drawn element is transparent, nearest first. */
function backgroundsBehind(alone: Element | undefined): string[] {
  const colors: string[] = [];
  for (let at = alone && parentOf(alone); at; at = parentOf(at)) colors.push(getComputedStyle(at).backgroundColor);
  return [...colors, ...windowColors(document)];
}

function allowsDataImages(): Promise<boolean> {
  const image = new Image();
  image.src = createSurface(1, 1).canvas.toDataURL();
  return image.decode().then(
    () => true,
    () => false,
  );
}
