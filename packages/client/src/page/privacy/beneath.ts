// What lies beneath a black box. It is noted as the picture is taken, since the page moves on while the person draws.
import { type Box, contains, intersect, isEmpty } from "../../dom/box.js";
import { childrenOf, isElement, isInside, isOwnUi, OWN_UI } from "../../dom/flat-tree.js";
import { queryPage } from "../dom/contents.js";
import { boxOf, clipFinder, lineBoxesOf } from "../dom/geometry.js";
import { chartAround } from "./charts.js";
import { coversOf, hasGeneratedContent, LAYER } from "./mask-areas.js";
import type { Masks } from "./masks.js";
import { type Sighting, sightingOf } from "./places.js";

/** Hidden whole, since nothing inside has a place of its own. */
const WHOLE = "input, textarea, select, img, canvas, video, audio, embed, progress, meter, svg:not(:has(text))";
/** A box drawn by hand reaches this far, in CSS pixels, into things that it is not meant for. */
const GRAZE = 4;
/** Text is looked for this far outside its element, over which it can run. */
const OVERFLOW = 1000;

/** Something that a picture shows. */
export interface Sight {
  sighting: Sighting;
  boxes: Box[];
  /** Dialogs and menus that lie over it. */
  covers: Box[];
  /** A background or a shape, which other things can lie on. */
  isBackdrop: boolean;
}

/** What a picture shows. Without an area a box could be anywhere, so everything counts as beneath it. */
export interface View {
  area?: Box;
  sights: Sight[];
}

/** Everything with content of its own that shows in the area. With `alone`, only inside that element. */
export function sightsIn(area: Box, alone?: Element, farAway?: Set<Element>): Sight[] {
  const clipOf = clipFinder(alone);
  const layers = queryPage(LAYER)
    .filter((layer) => !alone && layer.getRootNode() === document && layer.checkVisibility() && !isOwnUi(layer))
    .map((layer) => ({ layer, box: boxOf(layer) }));
  const sights: Sight[] = [];

  function add(node: Node, isBackdrop: boolean): void {
    const shown = intersect(clipOf(node), area);
    const boxes = lineBoxesOf(node)
      .map((box) => intersect(box, shown))
      .filter((box) => !isEmpty(box));
    if (boxes.length === 0) return;
    const covers = layers
      .filter(({ layer }) => !isInside(node, layer))
      .flatMap(({ box }) => coversOf(node, intersect(box, boxOf(node)), Infinity));
    sights.push({ sighting: sightingOf(node), boxes, covers, isBackdrop });
  }

  function visit(element: Element): void {
    if (farAway?.has(element)) return;
    const box = element.ownerDocument === document ? element.getBoundingClientRect() : boxOf(element);
    const distance = Math.max(
      area.x - box.x - box.width,
      box.x - area.x - area.width,
      area.y - box.y - box.height,
      box.y - area.y - area.height,
    );
    let showsText = false;
    if (distance < OVERFLOW || box.width + box.height === 0) {
      const style = getComputedStyle(element);
      if (style.display === "none" || element.matches(OWN_UI)) return;
      showsText = style.visibility === "visible";
      const isWhole = element.matches(WHOLE);
      if (showsText && distance < 0 && (isWhole || isBackdrop(element, style))) add(element, !isWhole);
      if (isWhole) return;
    }
    for (const child of childrenOf(element)) {
      if (isElement(child)) visit(child);
      else if (showsText && child.nodeType === Node.TEXT_NODE && child.nodeValue?.trim()) add(child, false);
    }
  }

  visit(alone ?? document.body);
  return sights;
}

function isBackdrop(element: Element, style: CSSStyleDeclaration): boolean {
  if (element === element.ownerDocument.body) return false;
  if (style.backgroundImage.includes("url(") || hasGeneratedContent(element)) return true;
  if (element.localName === "svg" || (element.hasAttribute("style") && chartAround(element))) return true;
  const isLeaf = childrenOf(element).every((child) => !isElement(child) && !child.nodeValue?.trim());
  // An empty box may be a bar of a chart, a frame from another origin or a closed shadow root, but also a dialog's veil.
  const { width, height } = element.getBoundingClientRect();
  return isLeaf && !(/fixed|absolute/.test(style.position) && width * height > (innerWidth * innerHeight) / 2);
}

/** What lies under these boxes, which are in fractions of the picture's width and height. */
export function beneath(view: View, boxes: Box[]): Sighting[] {
  return boxes.flatMap((box) => sightingsUnder(box, view));
}

/** The words of a picture, less what is masked or was just hidden. A shape is told by where it is and by its size. */
export function wordsIn({ sights }: View, masks: Masks, hidden: Sighting[] = []): string[] {
  return sights.flatMap(({ sighting, boxes }) => {
    const { node, route, place, texts = [], values = [] } = sighting;
    if (hidden.includes(sighting) || (node && masks.hides(node))) return [];
    const said = node && isElement(node) ? values : texts;
    const size = boxes.map(({ width, height }) => [width, height].map(Math.round));
    return said.length > 0 ? said : [place.page, route, place.own, size].join();
  });
}

function sightingsUnder(box: Box, { area, sights }: View): Sighting[] {
  if (!area) return sights.map(({ sighting }) => sighting);
  const black: Box = {
    x: area.x + box.x * area.width,
    y: area.y + box.y * area.height,
    width: box.width * area.width,
    height: box.height * area.height,
  };
  const isMeant = (part: Box, covers: Box[]): boolean => {
    const overlap = intersect(part, black);
    const reaches = (side: "width" | "height"): boolean =>
      overlap[side] >= Math.min(GRAZE, part[side] / 2, black[side] / 2);
    return reaches("width") && reaches("height") && !covers.some((cover) => contains(cover, overlap));
  };
  const hits = sights.filter(({ boxes, covers }) => boxes.some((part) => isMeant(part, covers)));
  const sizeOf = (boxes: Box[]): number => boxes.reduce((sum, { width, height }) => sum + width * height, 0);
  // A box over words on a banner means the words, unless it takes most of the banner too.
  const isMostlyCovered = ({ boxes }: Sight): boolean =>
    sizeOf(boxes.map((part) => intersect(part, black))) >= sizeOf(boxes) / 2;
  const meant = hits.filter((hit) => !hit.isBackdrop || isMostlyCovered(hit));
  const smallest = hits.toSorted((a, b) => sizeOf(a.boxes) - sizeOf(b.boxes)).slice(0, 1);
  return (meant.length > 0 ? meant : smallest).map(({ sighting }) => sighting);
}
