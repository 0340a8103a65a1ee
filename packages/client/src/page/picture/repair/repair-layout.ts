// Places where snapdom's copy is laid out differently from the page. Each has a case in page-layouts.spec.ts
// or page-capture-kinds.spec.ts.
import type { Folds } from "../folds.js";
import type { Copy, Sources } from "./copy.js";
import { restoreFields } from "./form-controls.js";
import { restorePinnedElements, restoreRootMargin } from "./pinned-elements.js";
import { hideFloatingScrollbars, restoreScrolledContent } from "./scrolled-content.js";
import { restoreSkippedBoxes } from "./skipped-boxes.js";

export function repairLayout(root: Copy, sources: Sources, folds: Folds): void {
  // The page's rules are copied too, and go wrong for a moved element, which has lost its ancestors' variables.
  // In a layer they give way to the measured styles.
  for (const sheet of root.querySelectorAll("style:not(svg style)")) sheet.textContent = `@layer{${sheet.textContent}}`;
  restorePinnedElements(root, sources);
  for (const [copy, source] of sources) {
    // The top margin is taken from `pre`, and from the first elements in the root as if it collapsed out of the page.
    if (root.localName === "html" && copy.style?.marginTop === "0px" && !/absolute|fixed/.test(copy.style.position)) {
      copy.style.marginBlockStart = "";
      copy.style.marginTop = getComputedStyle(source).marginTop;
    }
    hideFloatingScrollbars(copy, source);
    restoreSkippedBoxes(restoreScrolledContent(copy, source, sources), source, sources, folds);
  }
  restoreRootMargin(root, sources);
  restoreFields(sources);
}

/**
 * snapdom gathers SVG definitions in a container, which it makes with a `style` attribute unless the page has one.
 * A strict policy reports that attribute, so the page has an empty one for as long as the work takes.
 */
export async function withDefinitionsContainer<Result>(owner: Document, work: () => Promise<Result>): Promise<Result> {
  const container = owner.createElementNS("http://www.w3.org/2000/svg", "svg");
  container.classList.add("inline-defs-container");
  container.style.cssText = "position:absolute;width:0;height:0;overflow:hidden";
  owner.documentElement.append(container);
  try {
    return await work();
  } finally {
    container.remove();
  }
}
