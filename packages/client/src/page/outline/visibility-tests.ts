import { type Box, contains, intersect } from "../../dom/box.js";
import { childrenOf, isElement, parentOf } from "../../dom/flat-tree.js";
import { queryPage } from "../dom/contents.js";
import { boxOf, clipFinder, EVERYWHERE, viewportBox } from "../dom/geometry.js";
import { sheetsOf, styleRulesIn } from "../dom/style-rules.js";
import { coversOf } from "../privacy/mask-areas.js";
import type { Masks } from "../privacy/masks.js";

const STRIDE = 32;
const SEARCH_BUDGET = 2000;

/** What decides whether a node belongs in the outline. Good until the layout changes. */
export interface VisibilityTests {
  shows(node: Node): boolean;
  showsWhole(element: Element): boolean;
  /** The children that may have something in view, so that the cost of a walk follows what is on the screen. */
  childrenNear(element: Element): Node[];
}

/** `layers` are the page's dialogs and menus, which may show wherever their parents are. */
export function visibilityTests(layers: Element[], fullPage = false): VisibilityTests {
  const clipOf = clipFinder();
  const area = fullPage ? EVERYWHERE : viewportBox();
  const anchors = fullPage ? new Set() : holdersOfPinned(layers, area);

  /** The side of the view beyond which the element lies, with all that spills out of it. */
  function sideOf(element: Element): string | undefined {
    // A widget may keep its field far from where it draws it.
    if (anchors.has(element) || element.localName === "input") return undefined;
    const { x, y, width, height } = boxOf(element);
    // A box without a size says nothing of where its content is.
    if (width === 0 || height === 0) return undefined;
    if (y >= area.height) return "below";
    if (x >= area.width && getComputedStyle(element).direction === "ltr") return "right";
    if (y + height <= 0 && y + element.scrollHeight <= 0) return "above";
    return x + width <= 0 && x + element.scrollWidth <= 0 ? "left" : undefined;
  }

  /** In a long list that flows one way, whatever stands between two items above the view is above it too. */
  function isRunAway(run: Node[]): boolean {
    const elements = run.filter(isElement);
    const ends = [elements[0], elements.at(-1)];
    if (elements.length < 3 || elements.some((element) => anchors.has(element))) return false;
    const [first, last] = ends.map((end) => end && getComputedStyle(end).position !== "absolute" && sideOf(end));
    return Boolean(first) && first === last && elements.length === run.filter(hasContent).length;
  }

  return {
    shows(node) {
      const box = boxOf(node);
      const clip = clipOf(node);
      // What is scrolled away counts for a full page; what sits in a collapsed box never does.
      return fullPage ? hasSize(box) && hasSize(clip) : hasSize(intersect(intersect(box, clip), area));
    },
    showsWhole: (element) => fullPage || contains(intersect(clipOf(element), area), boxOf(element)),
    childrenNear(element) {
      const children = childrenOf(element);
      if (fullPage) return children;
      const isList = children.length > 2 * STRIDE && flowsOneWay(element);
      const near: Node[] = [];
      for (let start = 0; start < children.length; start += STRIDE) {
        const run = children.slice(start, start + STRIDE);
        if (!(isList && isRunAway(run))) near.push(...run.filter((node) => !isElement(node) || !sideOf(node)));
      }
      return near;
    },
  };
}

function hasContent(node: Node): boolean {
  return isElement(node) || (node.nodeType === Node.TEXT_NODE && (node as Text).data.trim() !== "");
}

function flowsOneWay(element: Element): boolean {
  const { columnCount, columnWidth, flexFlow, gridAutoFlow } = getComputedStyle(element);
  return columnCount === "auto" && columnWidth === "auto" && gridAutoFlow === "row" && !/column.* wrap/.test(flexFlow);
}

/**
 * The ancestors of whatever is placed in view from a part of the page that may be far away, such as a footer's cookie
 * banner. Beside the layers, the search takes the page's outer levels first, and only
 * both ends of a long list, until its budget is spent. The rest is left to the style sheets.
 */
function holdersOfPinned(layers: Element[], area: Box): Set<Element> {
  const candidates = [document.documentElement as Element];
  let isCut = false;
  for (const element of candidates) {
    if (candidates.length > SEARCH_BUDGET) break;
    const children = childrenOf(element).filter(isElement);
    if (children.splice(STRIDE, Math.max(0, children.length - 2 * STRIDE)).length > 0) isCut = true;
    candidates.push(...children);
  }
  const holders = new Set<Element>();
  const beyondBudget = candidates.length > SEARCH_BUDGET || isCut ? fixedByStyle() : [];
  for (const element of [...candidates, ...layers, ...beyondBudget]) {
    if (!/fixed|absolute|sticky/.test(getComputedStyle(element).position)) continue;
    if (!hasSize(intersect(boxOf(element), area))) continue;
    for (let at: Element | undefined = element; at && !holders.has(at); at = parentOf(at)) holders.add(at);
  }
  return holders;
}

/** What a style attribute or rule may have fixed in view, found without asking each element. */
function fixedByStyle(): Element[] {
  const rules = styleRulesIn(sheetsOf(document)).rules.filter(({ style }) => style.position === "fixed");
  // `:is` skips a selector that cannot be used outside a sheet.
  const ruled = document.querySelectorAll(`:is(${rules.map(({ selector }) => selector()).join()})`);
  return [...queryPage('[style*="fixed"]'), ...ruled];
}

const overlaysOf = new WeakMap<Masks, { box: Box; holes: Box[] }[]>();

/** A mask laid over other elements hides them too. One-time code widgets draw their digits under the real field. */
export function isUnderMask(node: Node, masks: Masks): boolean {
  const overlays = overlaysOf.get(masks) ?? findOverlays(masks);
  overlaysOf.set(masks, overlays);
  if (overlays.length === 0) return false;
  const own = boxOf(node);
  const isUnder = (box: Box): boolean => (isElement(node) ? contains(box, own) : hasSize(intersect(box, own)));
  return overlays.some(({ box, holes }) => isUnder(box) && !holes.some((hole) => contains(hole, own)));
}

function findOverlays(masks: Masks): { box: Box; holes: Box[] }[] {
  const clipOf = clipFinder();
  return masks.roots
    .filter((root) => /absolute|fixed/.test(getComputedStyle(root).position))
    .filter((root) => root.checkVisibility({ visibilityProperty: true }))
    .map((root) => ({ root, box: intersect(boxOf(root), clipOf(root)) }))
    .filter(({ box }) => hasSize(box))
    .map(({ root, box }) => ({ box, holes: coversOf(root, box) }));
}

/** Text kept for screen readers sits in a box of one pixel. */
export function hasSize({ width, height }: Box): boolean {
  return width > 1 && height > 1;
}
