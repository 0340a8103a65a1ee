import { childrenOf, isElement } from "../../../dom/flat-tree.js";
import type { Folds } from "../folds.js";
import { type Copy, pixels, type Sources } from "./copy.js";

type Edge = "top" | "bottom";

/**
 * What is out of view becomes an empty box with a rounded size and guessed margins. Above a long list those errors
 * add up to many rows, so each box gets the size, margins and baseline of the element that it stands for.
 */
export function restoreSkippedBoxes(parent: Copy, source: Element, sources: Sources, folds: Folds): void {
  let siblings: Element[] | undefined;
  let at = 0;
  let lastKnown: Element | undefined;
  for (let box = parent.firstElementChild as Copy | null; box; box = box.nextElementSibling as Copy | null) {
    const known = sources.get(box);
    lastKnown = known ?? lastKnown;
    if (known || !box.style || box.style.visibility !== "hidden" || !box.style.maxHeight) continue;
    siblings ??= drawnChildren(source).filter((child) => !folds.dropped.has(child));
    if (lastKnown) at = Math.max(at, siblings.indexOf(lastKnown, at) + 1);
    lastKnown = undefined;
    while (at < siblings.length && !restore(box, siblings[at++] as Element, folds));
  }
}

function drawnChildren(element: Element): Element[] {
  const children = childrenOf(element).filter(isElement);
  return children.flatMap((child) => (child.localName === "slot" ? drawnChildren(child) : child));
}

/** False if the box does not stand for this element. */
function restore(box: Copy, element: Element, folds: Folds): boolean {
  const { style } = box;
  if (element.localName !== box.localName || element.id !== box.id) return false;
  const rect = element.getBoundingClientRect();
  const isRounded = (length: string, exact: number): boolean => Math.abs(Number.parseFloat(length) - exact) < 1;
  if (!isRounded(style.height, (element as HTMLElement).offsetHeight ?? rect.height)) return false;
  // A transform makes the measured size differ from the size in the layout.
  const fold = folds.firsts.get(element);
  if (isRounded(style.height, rect.height)) {
    style.height = style.minHeight = style.maxHeight = pixels(fold?.height ?? rect.height);
  }
  if (isRounded(style.width, rect.width)) style.width = style.minWidth = style.maxWidth = pixels(rect.width);
  if (fold?.span) {
    Object.assign(style, { gridArea: `span ${fold.span} / 1 / auto / -1`, minWidth: "100%", marginInline: "0" });
    return true;
  }

  const { display } = getComputedStyle(element);
  if (display.startsWith("table-")) return true;
  style.marginTop = pixels(collapsedMargin(element, "top"));
  style.marginBottom = pixels(collapsedMargin(element, "bottom"));
  // An empty inline box would sit on its bottom edge, and make its line taller.
  if (display.startsWith("inline-") && element.textContent?.trim()) box.append("x");
  return true;
}

/** The margin at an edge, with those of the descendants that collapse through it. */
function collapsedMargin(element: Element, edge: Edge): number {
  const position = element.getBoundingClientRect()[edge];
  const margins = [0];
  let at: Element | undefined = element;
  while (at?.getBoundingClientRect()[edge] === position) {
    const style = getComputedStyle(at);
    margins.push(Number.parseFloat(style.getPropertyValue(`margin-${edge}`)) || 0);
    at = /^(block|list-item)$/.test(style.display) ? childInFlow(at, edge) : undefined;
  }
  return Math.max(...margins) + Math.min(...margins);
}

function childInFlow(element: Element, edge: Edge): Element | undefined {
  return drawnChildren(element)[edge === "top" ? "find" : "findLast"]((child) => {
    const { display, position, float } = getComputedStyle(child);
    return display !== "none" && float === "none" && !/absolute|fixed/.test(position);
  });
}
