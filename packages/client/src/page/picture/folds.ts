// snapdom measures and styles an empty box for each thing out of view, so a long list costs as much as it is long.
// A run of rows far from the picture is folded into its first row, which takes the height of them all.
import type { Box } from "../dom/box.js";
import { childrenOf, isElement } from "../dom/flat-tree.js";

/** In CSS pixels. No shadow or overflowing text reaches further. */
const REACH = 1000;
const MIN_RUN = 8;

export interface Folds {
  /** The first row of each run, with the height that it takes. */
  heights: Map<Element, number>;
  /** The rows that it stands for. */
  dropped: Set<Element>;
}

interface Row {
  element: Element;
  top: number;
  bottom: number;
}

/** `clip` is in the coordinates of the root's window. Good until the layout changes. */
export function foldsIn(root: Element, clip: Box): Folds {
  const folds: Folds = { heights: new Map(), dropped: new Set() };
  const isFar = ({ top, bottom }: DOMRect): boolean => bottom < clip.y - REACH || top > clip.y + clip.height + REACH;

  /** A row far away can still hold a fixed menu or a dialog that is in view. */
  function staysFar(parent: ParentNode): boolean {
    for (let element = parent.firstElementChild; element; element = element.nextElementSibling) {
      const box = element.getBoundingClientRect();
      if (!(isFar(box) || box.width + box.height === 0) || !staysFar(element)) return false;
    }
    const { shadowRoot } = parent as Element;
    return !shadowRoot || staysFar(shadowRoot);
  }

  function fold(run: Row[]): void {
    // A heading or a toolbar can come before the rows.
    for (let start = 0; start < MIN_RUN && start + MIN_RUN <= run.length; start++)
      if (foldWhole(run.slice(start))) return;
  }

  function foldWhole(run: Row[]): boolean {
    const [first, second] = run as [Row, Row];
    if (!isPlainRow(first)) return false;
    // The row after the fold must sit as the second did, so that margins come out the same.
    const end = run.findLastIndex((row, at) => {
      const before = run[at - 1] ?? row;
      const isAlike =
        row.element.localName === second.element.localName && before.element.localName === first.element.localName;
      return isAlike && Math.abs(row.top - before.bottom - (second.top - first.bottom)) < 0.1;
    });
    if (end < run.length / 2) return false;
    folds.heights.set(first.element, (run[end - 1] as Row).bottom - first.top);
    for (const { element } of run.slice(1, end)) folds.dropped.add(element);
    return true;
  }

  function visit(parent: Element): void {
    const children = [...childrenOf(parent)];
    const canFold = children.length >= MIN_RUN && isStack(parent);
    let run: Row[] = [];
    for (const element of children) {
      if (!isElement(element) || element.ownerDocument !== root.ownerDocument) continue;
      const box = canFold ? element.getBoundingClientRect() : undefined;
      const isAway = box && box.height > 0 && isFar(box) && staysFar(element);
      const previous = run.at(-1);
      const follows =
        isAway && previous && box.top >= previous.bottom - 0.1 && previous.top < clip.y === box.top < clip.y;
      if (!follows) {
        fold(run);
        run = [];
      }
      if (isAway) run.push({ element, top: box.top, bottom: box.bottom });
      else visit(element);
    }
    fold(run);
  }

  visit(root);
  return folds;
}

/** Whether its children lie one below the other, with no loose text between them and no numbers that count them. */
function isStack(parent: Element): boolean {
  const { display, flexDirection, flexWrap, columnCount, columnWidth } = getComputedStyle(parent);
  const isColumn = display === "flex" && flexDirection === "column" && flexWrap === "nowrap";
  const isFlow =
    /^(block|flow-root|table-row-group)$/.test(display) && columnCount === "auto" && columnWidth === "auto";
  const hasText = [...parent.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.nodeValue?.trim());
  return (isColumn || isFlow) && !hasText && parent.localName !== "ol";
}

function isPlainRow({ element, top, bottom }: Row): boolean {
  const { display, position, float } = getComputedStyle(element);
  const isUnscaled = Math.abs((element as HTMLElement).offsetHeight - (bottom - top)) < 1;
  return isUnscaled && !display.startsWith("inline") && float === "none" && /static|relative/.test(position);
}
