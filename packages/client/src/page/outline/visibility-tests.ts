import { type Box, contains, intersect } from "../dom/box.js";
import { isElement } from "../dom/flat-tree.js";
import { boxOf, clipFinder, EVERYWHERE, viewportBox } from "../dom/geometry.js";
import { coversOf } from "../privacy/mask-areas.js";
import type { Masks } from "../privacy/masks.js";

/** What decides whether a node belongs in the outline. Good until the layout changes. */
export function visibilityTests(
  masks: Masks,
  fullPage = false,
): Record<"shows" | "isUnderMask", (node: Node) => boolean> {
  const clipOf = clipFinder();
  const view = fullPage ? EVERYWHERE : viewportBox();
  // A mask laid over other elements hides them too. One-time code widgets draw their digits under the real field.
  const overlays = masks.roots
    .filter((root) => /absolute|fixed/.test(getComputedStyle(root).position))
    .filter((root) => root.checkVisibility({ visibilityProperty: true }))
    .map((root) => ({ root, box: intersect(boxOf(root), clipOf(root)) }))
    .filter(({ box }) => hasSize(intersect(box, view)))
    .map(({ root, box }) => ({ box, holes: coversOf(root, box) }));
  return {
    shows(node) {
      const box = boxOf(node);
      const clip = clipOf(node);
      // What is scrolled away counts for a full page; what sits in a collapsed box never does.
      return fullPage ? hasSize(box) && hasSize(clip) : hasSize(intersect(intersect(box, clip), view));
    },
    isUnderMask(node) {
      if (overlays.length === 0) return false;
      const own = boxOf(node);
      const isUnder = (box: Box): boolean => (isElement(node) ? contains(box, own) : hasSize(intersect(box, own)));
      return overlays.some(({ box, holes }) => isUnder(box) && !holes.some((hole) => contains(hole, own)));
    },
  };
}

/** Text kept for screen readers sits in a box of one pixel. */
function hasSize({ width, height }: Box): boolean {
  return width > 1 && height > 1;
}
