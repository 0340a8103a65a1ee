// The shapes of an SVG chart or map, and the labels that are drawn near them.
import { forNow } from "../dom/for-now.js";
import { peersOf } from "./peers.js";

export const SHAPE = "rect, path, circle, ellipse, polygon, use";
const MAX_ICON_SIZE = 64;

const labelsIn = forNow((drawing: Element) =>
  [...drawing.querySelectorAll("text")].map((label) => {
    const { x, y, width, height } = label.getBoundingClientRect();
    return { label, x: x + width / 2, y: y + height / 2 };
  }),
);

/** Whether this is an SVG that is too large to be an icon. */
export function isDrawing(element: Element): boolean {
  if (element.localName !== "svg") return false;
  const { width, height } = element.getBoundingClientRect();
  return Math.max(width, height) > MAX_ICON_SIZE;
}

/** The label that is drawn on a shape, or on the axis at the foot of a bar. */
export function labelOfShape(shape: Element): Element | undefined {
  const drawing = (shape as SVGElement).ownerSVGElement;
  if (!drawing) return undefined;
  const box = shape.getBoundingClientRect();
  const inColumn = labelsIn(drawing).filter(({ x }) => x >= box.left && x <= box.right);
  const inRow = labelsIn(drawing).filter(({ y }) => y >= box.top && y <= box.bottom);
  const on = inColumn.find((place) => inRow.includes(place) && covers(shape, place));
  if (on) return on.label;

  // Bars stand on one line, or are stacked, and all are as thick as each other.
  const neighbour = peersOf(shape).find((peer) => peer !== shape);
  const other = neighbour?.getBoundingClientRect();
  if (!other) return undefined;
  if (Math.abs(other.width - box.width) < 1 && Math.abs(other.x - box.x) >= 1) {
    return inColumn.filter(({ y }) => y > box.bottom).sort((a, b) => a.y - b.y)[0]?.label;
  }
  if (Math.abs(other.height - box.height) >= 1) return undefined;
  return inRow.filter(({ x }) => x < box.left).sort((a, b) => b.x - a.x)[0]?.label;
}

/** The box of a region of a map takes in parts of its neighbours. */
function covers(shape: Element, { x, y }: { x: number; y: number }): boolean {
  const geometry = shape as SVGGeometryElement;
  const toScreen = geometry.getScreenCTM();
  if (!geometry.isPointInFill || !toScreen) return true;
  return geometry.isPointInFill(new DOMPoint(x, y).matrixTransform(toScreen.inverse()));
}
