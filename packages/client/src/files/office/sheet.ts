import { Unusable } from "../attachment-error.js";
import type { Archive } from "./archive.js";
import { type Cell, numberFormat } from "./cell.js";
import { isBlankSheet } from "./colours.js";
import type { Spend } from "./text-budget.js";
import { richText, unescaped, type Workbook } from "./workbook.js";
import { child, children, isTrue, type Xml } from "./xml.js";

/** What a person sees of a sheet. It goes by the cells that exist: a range may claim billions. */
export interface Sheet {
  /** Those that hold something. A cell's index counts the visible columns. */
  rows: { number: number; cells: Map<number, Cell> }[];
  hidden: { rows: number; columns: number; cells: number };
  /** The ranges merged downwards whose number is repeated in each row. */
  repeatedNumbers: string[];
}

interface Row {
  number: number;
  isHidden: boolean;
  cells: Map<number, Cell>;
}

const COLUMNS = 2 ** 14;
const GENERAL = numberFormat(0, undefined, false);
const DAYS_TO_1970 = 25_569;

/** Rows count from 1, as they are shown, and columns from 0. */
function placeOf(address: string): { row: number; column: number } {
  const [, letters = "", digits] = /^\$?([A-Z]{1,3})\$?(\d+)$/.exec(address.toUpperCase()) ?? [];
  const column = [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1;
  if (column < 0 || column >= COLUMNS) throw new Unusable("damaged");
  return { row: Number(digits), column };
}

function rangeOf(range: string): { top: number; left: number; bottom: number; right: number } {
  const [from = "", to = from] = range.split(":");
  const [first, last] = [placeOf(from), placeOf(to)];
  return { top: first.row, left: first.column, bottom: last.row, right: last.column };
}

/** `spend` is charged one for each cell that is kept or looked at again, which is the least that it adds to a text. */
export function readSheet(archive: Archive, book: Workbook, path: string, spend: Spend): Sheet {
  const rows: Row[] = [];
  const hiddenColumns = new Uint8Array(COLUMNS);
  const usedHiddenColumns = new Set<number>();
  const sharedFormulas = new Map<string | undefined, string>();
  const uncalculatedRanges: [range: string, cell: Cell][] = [];
  const whiteCells: [cells: Row["cells"], column: number][] = [];
  let hiddenCells = 0;
  let number = 0;

  function takeColumns({ attributes: { min, max, hidden, width } }: Xml): void {
    if (isTrue(hidden) || Number(width) === 0) hiddenColumns.fill(1, Number(min) - 1, Number(max));
  }

  function takeRow(row: Xml): void {
    number = Number(row.attributes.r ?? number + 1);
    const isHidden = isTrue(row.attributes.hidden) || Number(row.attributes.ht) === 0;
    const cells = new Map<number, Cell>();
    let column = -1;
    for (const element of children(row, "c")) {
      column = element.attributes.r ? placeOf(element.attributes.r).column : column + 1;
      const cell = cellOf(element);
      if (!cell) continue;
      const style = Number(element.attributes.s);
      if (book.formats[style]?.hides || book.blendings[style] === "always") hiddenCells++;
      else cells.set(column, cell);
      if (book.blendings[style] === "onBlank") whiteCells.push([cells, column]);
      if (hiddenColumns[column]) usedHiddenColumns.add(column);
      else if (!isHidden) spend(1);
    }
    if (cells.size) rows.push({ number, isHidden, cells });
  }

  function cellOf(element: Xml): Cell | undefined {
    const { t: type = "n", s: style = 0, r: address } = element.attributes;
    const value = child(element, "v")?.text;
    const formula = child(element, "f");
    if (formula) {
      const { t: kind, si: group, ref } = formula.attributes;
      if (kind === "shared" && formula.text) sharedFormulas.set(group, `filled from ${address}, =${formula.text}`);
      const hasNoValue = type === "str" ? value === undefined : !value && type !== "inlineStr";
      // XlsxWriter stores 0 for every result.
      if (hasNoValue || (book.awaitsCalculation && type === "n" && Number(value) === 0)) {
        const text = formula.text ? `=${formula.text}` : (sharedFormulas.get(group) ?? "a formula");
        const cell: Cell = { type: "uncalculated", formula: text };
        if (kind === "array" && ref) uncalculatedRanges.push([ref, cell]);
        return cell;
      }
    }
    const asText = (text = ""): Cell | undefined => (text ? { type: "text", text } : undefined);
    if (type === "inlineStr") return asText(richText(child(element, "is")));
    if (!value) return undefined;
    if (type === "s") return asText(book.strings[Number(value)]);
    if (type === "b") return asText(isTrue(value) ? "TRUE" : "FALSE");
    if (type === "e") return { type: "error", text: value };
    const amount = type === "d" ? serialOf(value) : Number(value);
    if (type === "str" || Number.isNaN(amount)) return asText(unescaped(value));
    return { type: "number", value: amount, format: book.formats[Number(style)] ?? GENERAL };
  }

  const sheet = archive.read(path, new Map(Object.entries({ col: takeColumns, row: takeRow })));
  rows.sort((a, b) => a.number - b.number);
  if (isBlankSheet(sheet)) for (const [cells, column] of whiteCells) if (cells.delete(column)) hiddenCells++;

  for (const [range, cell] of uncalculatedRanges) {
    const { top, left, bottom, right } = rangeOf(range);
    for (const { cells } of rowsWithin(rows, top, bottom)) {
      spend(Math.max(right - left, 0) + 1);
      for (let column = left; column <= right; column++) cells.set(column, cell);
    }
  }

  const repeatedNumbers: string[] = [];
  for (const { attributes } of children(child(sheet, "mergeCells"), "mergeCell")) {
    const { top, left, bottom, right } = rangeOf(attributes.ref ?? "");
    const covered = rowsWithin(rows, top, bottom);
    const cell = covered[0]?.number === top ? covered[0].cells.get(left) : undefined;
    const firstVisible = Math.max(left, Math.min(hiddenColumns.indexOf(0, left), right));
    for (const { cells } of covered) {
      spend(1);
      // LibreOffice keeps what a merge covers, though nobody sees it.
      if (cells.size < right - left) for (const at of cells.keys()) at >= left && at <= right && cells.delete(at);
      else for (let at = left; at <= right; at++) cells.delete(at);
      if (cell) cells.set(firstVisible, cell);
    }
    if (cell?.type === "number" && covered.length > 1) repeatedNumbers.push(attributes.ref ?? "");
  }

  let visibleSoFar = 0;
  const indexes = Array.from(hiddenColumns, (isHidden) => (isHidden ? -1 : visibleSoFar++));
  const visible = rows.flatMap(({ number, isHidden, cells }) => {
    const moved = new Map(Array.from(cells, ([column, cell]) => [indexes[column] ?? -1, cell]));
    moved.delete(-1);
    return isHidden || !moved.size ? [] : { number, cells: moved };
  });
  const hiddenRows = rows.filter(({ isHidden }) => isHidden).length;
  return {
    rows: visible,
    hidden: { rows: hiddenRows, columns: usedHiddenColumns.size, cells: hiddenCells },
    repeatedNumbers,
  };
}

/** A strict workbook writes dates as ISO text, which has no time zone. */
function serialOf(date: string): number {
  return Date.parse(date.includes("T") ? date.replace(/Z?$/, "Z") : date) / 86_400_000 + DAYS_TO_1970;
}

function rowsWithin(sorted: Row[], top: number, bottom: number): Row[] {
  const firstFrom = (number: number): number => {
    let [low, high] = [0, sorted.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((sorted[middle] as Row).number < number) low = middle + 1;
      else high = middle;
    }
    return low;
  };
  return sorted.slice(firstFrom(top), firstFrom(bottom + 1));
}

/** A row as a list, with a gap for each empty cell. */
export function listOf<Value>(cells: Map<number, Cell>, convert: (cell: Cell) => Value): (Value | undefined)[] {
  const list: Value[] = [];
  for (const [index, cell] of cells) list[index] = convert(cell);
  return [...list];
}
