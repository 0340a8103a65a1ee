// snapdom measures and styles an empty box for each thing out of view, so a long list costs as much as it is long.
// A run of rows far from the picture is folded into its first element, which takes the room of them all.
import type { Box } from "../../dom/box.js";
import { childrenOf, isElement } from "../../dom/flat-tree.js";

/** In CSS pixels. No shadow or overflowing text reaches further. */
const REACH = 1000;
const MIN_RUN = 8;

export interface Fold {
  height: number;
  /** How many rows it fills from side to side, where each held several elements or belongs to a grid. */
  span?: number;
}

export interface Folds {
  /** The first element of each run, with the room that it takes. */
  firsts: Map<Element, Fold>;
  /** The elements that it stands for. */
  dropped: Set<Element>;
}

/** One element of a stack, or those that stand side by side in a grid or a wrapping flex box. */
interface Row {
  elements: [Element, ...Element[]];
  top: number;
  bottom: number;
}

type Flow = { kind: "stack" } | { kind: "tiles"; gap: number; columns?: number };

/** `clip` is in the coordinates of the root's window. Good until the layout changes. */
export function foldsIn(root: Element, clip: Box): Folds {
  const folds: Folds = { firsts: new Map(), dropped: new Set() };
  const isFar = (box: DOMRect): boolean => box.bottom < clip.y - REACH || box.top > clip.y + clip.height + REACH;

  /** A row far away can still hold a fixed menu or a dialog that is in view. */
  function staysFar(parent: ParentNode): boolean {
    for (let element = parent.firstElementChild; element; element = element.nextElementSibling) {
      const box = element.getBoundingClientRect();
      if (!(isFar(box) || box.width + box.height === 0) || !staysFar(element)) return false;
    }
    const { shadowRoot } = parent as Element;
    return !shadowRoot || staysFar(shadowRoot);
  }

  function foldRows(rows: Row[], span?: number): void {
    const [first, ...rest] = rows.flatMap(({ elements }) => elements);
    folds.firsts.set(first as Element, { height: (rows.at(-1) as Row).bottom - (rows[0] as Row).top, span });
    for (const element of rest) folds.dropped.add(element);
  }

  function foldStack(run: Row[]): void {
    // A heading or a toolbar can come before the rows.
    for (let start = 0; start < MIN_RUN && start + MIN_RUN <= run.length; start++) {
      const length = foldableLength(run.slice(start));
      if (length === 0) continue;
      foldRows(run.slice(start, start + length));
      return;
    }
  }

  function foldTiles(run: Row[], gap: number, columns?: number): void {
    // The run's first and last rows stay, since they may be shared with elements that are not part of it.
    for (let start = 1, end = 1; start < run.length - 1; start = ++end) {
      while (end < run.length - 1 && isRegular(run[end] as Row, run[end + 1] as Row, gap, columns)) end++;
      if (end - start > 1 && isPlainRow(run[start] as Row)) foldRows(run.slice(start, end), end - start);
    }
  }

  function visit(parent: Element): void {
    const children = childrenOf(parent);
    const flow = children.length >= MIN_RUN ? flowOf(parent) : undefined;
    let run: Row[] = [];

    function endRun(): void {
      if (flow?.kind === "tiles") foldTiles(run, flow.gap, flow.columns);
      else foldStack(run);
      run = [];
    }

    for (const element of children) {
      if (!isElement(element) || element.ownerDocument !== root.ownerDocument) continue;
      const box = flow && element.getBoundingClientRect();
      if (!box || box.height === 0 || !isFar(box) || !staysFar(element)) {
        endRun();
        visit(element);
        continue;
      }
      const { top, bottom } = box;
      const last = run.at(-1);
      if (last && flow.kind === "tiles" && top < last.bottom - 0.1 && bottom > last.top) {
        last.elements.push(element);
        Object.assign(last, { top: Math.min(top, last.top), bottom: Math.max(bottom, last.bottom) });
        continue;
      }
      if (last && (top < last.bottom - 0.1 || last.top < clip.y !== top < clip.y)) endRun();
      run.push({ elements: [element], top, bottom });
    }
    endRun();
  }

  visit(root);
  return folds;
}

/** How its children lie, if that is in rows, with no loose text between them and no numbers that count them. */
function flowOf(parent: Element): Flow | undefined {
  const hasText = childrenOf(parent).some((node) => node.nodeType === Node.TEXT_NODE && node.nodeValue?.trim());
  if (hasText || parent.localName === "ol") return undefined;
  const { display, flexFlow, gridAutoFlow, gridTemplateColumns, rowGap, columnCount, columnWidth } =
    getComputedStyle(parent);
  const gap = Number.parseFloat(rowGap) || 0;
  if (display === "grid" && !gridAutoFlow.includes("column")) {
    return { kind: "tiles", gap, columns: gridTemplateColumns.match(/\dpx/g)?.length ?? 0 };
  }
  if (display === "flex" && /^(row )?wrap$/.test(flexFlow)) return { kind: "tiles", gap };
  const isColumn = display === "flex" && /^column( nowrap)?$/.test(flexFlow);
  const isFlow =
    /^(block|flow-root|table-row-group)$/.test(display) && columnCount === "auto" && columnWidth === "auto";
  return isColumn || isFlow ? { kind: "stack" } : undefined;
}

/** How many rows of a stack can be folded, from the first on. None unless that is most of them. */
function foldableLength(run: Row[]): number {
  const [first, second] = run as [Row, Row];
  if (!isPlainRow(first)) return 0;
  const isSameTag = (a: Row, b: Row): boolean => a.elements[0].localName === b.elements[0].localName;
  // The row after the fold must sit as the second did, so that margins come out the same.
  const end = run.findLastIndex((row, at) => {
    const before = run[at - 1] ?? row;
    const isAlike = isSameTag(row, second) && isSameTag(before, first);
    return isAlike && Math.abs(row.top - before.bottom - (second.top - first.bottom)) < 0.1;
  });
  return end < run.length / 2 ? 0 : end;
}

/** Whether the tiles fill exactly one row of their box, and the next row follows at once. */
function isRegular(row: Row, next: Row, gap: number, columns?: number): boolean {
  if (columns !== undefined && (row.elements.length !== columns || next.elements.length !== columns)) return false;
  const { marginTop, marginBottom, gridRow } = getComputedStyle(row.elements[0]);
  const distance = gap + Number.parseFloat(marginTop) + Number.parseFloat(marginBottom);
  return gridRow === "auto" && Math.abs(next.top - row.bottom - distance) < 0.1;
}

function isPlainRow({ elements: [element] }: Row): boolean {
  const { display, position, float } = getComputedStyle(element);
  const isUnscaled = Math.abs((element as HTMLElement).offsetHeight - element.getBoundingClientRect().height) < 1;
  return isUnscaled && !display.startsWith("inline") && float === "none" && /static|relative/.test(position);
}
