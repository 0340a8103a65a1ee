import { type Box, intersect, isEmpty } from "../../dom/box.js";
import { frameOf, isElement, parentOf } from "../../dom/flat-tree.js";
import { forNow } from "./for-now.js";

export const EVERYWHERE: Box = { x: -1e8, y: -1e8, width: 2e8, height: 2e8 };

/** What a window shows, without its scrollbars. */
export function viewportBox(owner: Document = document): Box {
  const { clientWidth, clientHeight } = owner.compatMode === "BackCompat" ? owner.body : owner.documentElement;
  return { x: 0, y: 0, width: clientWidth, height: clientHeight };
}

/** Moves a box from the coordinates of the node's own frame to those of the page. */
export function toPage(node: Node, { x, y, width, height }: Box): Box {
  const frame = frameOf(node) as HTMLElement | undefined;
  if (!frame) return { x, y, width, height };
  const outer = frame.getBoundingClientRect();
  const { paddingLeft, paddingTop } = getComputedStyle(frame);
  const scaleX = outer.width / frame.offsetWidth || 0;
  const scaleY = outer.height / frame.offsetHeight || 0;
  return toPage(frame, {
    x: outer.x + (frame.clientLeft + Number.parseFloat(paddingLeft) + x) * scaleX,
    y: outer.y + (frame.clientTop + Number.parseFloat(paddingTop) + y) * scaleY,
    width: width * scaleX,
    height: height * scaleY,
  });
}

/** A document keeps every range up to date until it is collected, so one serves for all the measuring. */
const measuringRange = forNow((owner: Document) => owner.createRange());

function measurable(node: Node): Element | Range {
  const laidOut = isElement(node) && getComputedStyle(node).display !== "contents";
  if (laidOut) return node;
  const range = measuringRange(node.ownerDocument ?? document);
  range.selectNodeContents(node);
  return range;
}

export function boxOf(node: Node): Box {
  return toPage(node, measurable(node).getBoundingClientRect());
}

/** One box for each line that the node runs over. */
export function lineBoxesOf(node: Node): Box[] {
  return [...measurable(node).getClientRects()].map((rect) => toPage(node, rect)).filter((box) => !isEmpty(box));
}

/**
 * Returns a function that tells where a node's scrolling and clipping ancestors, up to `root`, let it show.
 * In doubt it answers with the larger box, because masks are cut to it. Good until the layout changes.
 */
export function clipFinder(root?: Element): (node: Node) => Box {
  const insides = new Map<Element, Box>();

  function clipOf(node: Node): Box {
    if (node === root) return EVERYWHERE;
    const position = isElement(node) ? getComputedStyle(node).position : "";
    let parent = parentOf(node);
    if (position === "fixed" || (position === "absolute" && (node as Element).matches(":modal, [popover]"))) {
      parent = node.ownerDocument?.documentElement;
      if (parent === node) parent = undefined;
    } else if (position === "absolute") {
      while (parent?.parentNode?.nodeType !== Node.DOCUMENT_NODE && parent && isStatic(parent)) {
        parent = parentOf(parent);
      }
    }
    return parent ? inside(parent) : EVERYWHERE;
  }

  function inside(element: Element): Box {
    const clip = insides.get(element) ?? intersect(clipOf(element), ownClip(element));
    insides.set(element, clip);
    return clip;
  }

  return clipOf;
}

function isStatic(element: Element): boolean {
  const { position, transform, display } = getComputedStyle(element);
  return display === "contents" || (position === "static" && (transform === "none" || display === "inline"));
}

function ownClip(element: Element): Box {
  const owner = element.ownerDocument;
  if (element === owner.documentElement) return owner === document ? EVERYWHERE : toPage(element, viewportBox(owner));
  // The body's overflow belongs to the viewport unless the root has its own.
  if (element === owner.body && getComputedStyle(owner.documentElement).overflow === "visible") return EVERYWHERE;
  const style = getComputedStyle(element);
  const { overflow } = style;
  // Most elements end here, and each property that is read has its cost.
  if (overflow === "visible") return EVERYWHERE;
  const { overflowX, overflowY, overflowClipMargin, display } = style;
  const spills = overflow.includes("clip") && /[1-9]/.test(overflowClipMargin);
  if (spills || /^(inline|contents|table-(row|.*group))$/.test(display)) return EVERYWHERE;
  const box = boxOf(element);
  // Once rotated, a clip along one axis bounds nothing on the screen.
  const isTurned = Math.abs(box.height - (element as HTMLElement).offsetHeight) > 1;
  if (isTurned && overflow.includes("visible")) return EVERYWHERE;
  const { x, width } = overflowX === "visible" ? EVERYWHERE : box;
  const { y, height } = overflowY === "visible" ? EVERYWHERE : box;
  return { x, y, width, height };
}
