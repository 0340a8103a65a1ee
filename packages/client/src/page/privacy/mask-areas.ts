import { type Box, contains, intersect, isEmpty } from "../../dom/box.js";
import { childrenOf, closest, isElement, isInside, isOwnUi, parentOf } from "../../dom/flat-tree.js";
import { boxOf, lineBoxesOf, viewportBox } from "../dom/geometry.js";
import { chartAround } from "./charts.js";

export const MASK_COLOR = "#808080";

/** The masked nodes, and around each bar or shape the chart that it is drawn in. */
export function withCharts(nodes: Node[]): Node[] {
  return [...new Set(nodes.flatMap((node) => [node, (isElement(node) && chartAround(node)) || node]))];
}

/** A text that has its lines to itself is covered from edge to edge, since its length tells how large a number is. */
function widened(text: Node, line: Box): Box {
  const block = closest(text, (element) => !/^(inline|contents)$/.test(getComputedStyle(element).display));
  if (!block || block.matches("body, svg *") || block.childElementCount > 1) return line;
  if (block.textContent?.trim() !== text.nodeValue?.trim()) return line;
  const { x, width } = boxOf(block);
  return { ...line, x, width };
}

/** Where a masked node is drawn inside `area`: its own box, and whatever of its content lies outside that. */
export function maskedBoxes(root: Node, area: Box, clipOf: (node: Node) => Box): Box[] {
  const boxes: Box[] = [];
  let first: Box | undefined;

  function add(node: Node, box: Box): void {
    const shown = intersect(intersect(box, clipOf(node)), area);
    if (isEmpty(shown) || (first && contains(first, shown))) return;
    first ??= shown;
    boxes.push(shown);
  }

  function visit(node: Node, parentIsVisible: boolean): void {
    if (!isElement(node)) {
      if (!parentIsVisible || node.nodeType !== Node.TEXT_NODE) return;
      for (const box of lineBoxesOf(node)) {
        if (node === root) add(node, widened(node, box));
        add(node, box);
      }
      return;
    }
    const { display, visibility, overflow } = getComputedStyle(node);
    if (display === "none" || (display !== "contents" && !node.checkVisibility())) return;
    const isVisible = visibility === "visible";
    if (isVisible) for (const box of lineBoxesOf(node)) add(node, box);
    // Generated content cannot be measured, but it stretches the scrolling area.
    const spills = node.scrollWidth > node.clientWidth + 1 || node.scrollHeight > node.clientHeight + 1;
    if (isVisible && spills && overflow === "visible" && hasGeneratedContent(node)) {
      add(node, { ...boxOf(node), width: node.scrollWidth + 2, height: node.scrollHeight });
    }
    for (const child of childrenOf(node)) visit(child, isVisible);
  }

  visit(root, getComputedStyle(parentOf(root) ?? (root as Element)).visibility === "visible");
  return boxes;
}

export function hasGeneratedContent(element: Element): boolean {
  return ["::before", "::after"].some((part) => getComputedStyle(element, part).content !== "none");
}

const PROBE_SPACING = 120;
export const LAYER = "dialog, [popover], [role=dialog], [role=alertdialog], [role=menu], [role=listbox]";

/** The opaque things drawn over part of a masked element, such as a dialog or a sticky header. */
export function coversOf(root: Node, box: Box, spacing = PROBE_SPACING): Box[] {
  const { x, y, width, height } = intersect(box, viewportBox());
  if (width < 2 || height < 2) return [];
  const target = closest(root, (element) => element.getRootNode() === document) as Element;
  const above = new Set<Element>();
  for (const across of spread(x, width, spacing)) {
    for (const down of spread(y, height, spacing)) {
      // Listing the whole stack tests every positioned box on the page, where finding its top stops at the first.
      const top = document.elementFromPoint(across, down);
      if (top && isInside(top, target)) continue;
      const stack = document.elementsFromPoint(across, down);
      const depth = stack.indexOf(target);
      // Behind a modal layer the page takes no pointer events, and so is missing from the stack.
      const hits = depth < 0 ? stack.filter((element) => isInOtherLayer(element, root)) : stack.slice(0, depth);
      for (const element of hits) above.add(element);
    }
  }
  return [...above]
    .filter((element) => isOpaque(element) && !isInside(element, target) && !isInside(root, element))
    .filter((element) => !isOwnUi(element))
    .map(boxOf);
}

function spread(start: number, length: number, spacing: number): number[] {
  const gaps = Math.ceil(length / spacing);
  if (gaps === 0) return [start + length / 2];
  return Array.from({ length: gaps + 1 }, (_, index) => start + 1 + ((length - 2) * index) / gaps);
}

function isInOtherLayer(element: Element, root: Node): boolean {
  const layer = element.closest(LAYER);
  return layer !== null && !isInside(root, layer);
}

function isOpaque(element: Element): boolean {
  if (/^rgba|\//.test(getComputedStyle(element).backgroundColor)) return false;
  for (let at: Element | undefined = element; at; at = parentOf(at)) {
    if (getComputedStyle(at).opacity !== "1") return false;
  }
  return true;
}
