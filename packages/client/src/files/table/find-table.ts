import { csvGrids } from "./csv-grids.js";
import type { Grid, Value } from "./grid.js";
import { sheetGrids } from "./sheet-grids.js";

export interface Wanted {
  needs: string[];
  maxRows: number;
}

export interface Table {
  columns: string[];
  rows: Record<string, string>[];
}

/** A grid, parted at the row that is most like its header. */
interface Candidate {
  grid: Grid;
  /** By column. One without a heading is "". */
  headings: string[];
  body: Grid["rows"];
  /** How many of the needed columns it has. */
  found: number;
  /** A space follows each separator of the header, and so is no part of a cell. */
  isSpaced: boolean;
}

/** Titles and notes may stand above the header. */
const HEADER_WITHIN = 50;

const tidy = (value: Value | undefined): string =>
  typeof value === "string"
    ? value
        .replace(/[\u200b\ufeff]/g, "")
        .replace(/\s+/g, " ")
        .trim()
    : "";
const keyOf = (heading: string): string => tidy(heading).normalize("NFKC").toLowerCase();
const filled = (headings: string[]): number => headings.filter(Boolean).length;
const listed = (names: string[]): string => names.map((name) => JSON.stringify(name)).join(", ");

/** Takes the text of a CSV file, or the bytes of a workbook. */
export function findTable(source: string | Uint8Array, { needs, maxRows }: Wanted): Table {
  const limit = HEADER_WITHIN + maxRows + 1;
  const isText = typeof source === "string";
  const grids = (isText ? csvGrids(source, limit) : sheetGrids(source, limit)).filter(({ rows }) => rows.length);
  const candidates = grids.map((grid) => partAtHeader(grid, needs));
  const chosen = isText ? bestSplit(candidates) : onlySheet(candidates, needs);
  if (!chosen) throw new Error("It is empty.");

  const { grid, headings, body, isSpaced } = chosen;
  const spelling = new Map(needs.map((need) => [keyOf(need), need]));
  const names = distinctNames(headings, body).map((name) => (name && spelling.get(keyOf(name))) || name);
  const columns = names.filter(Boolean);
  const indexes = new Map(names.map((name, at) => [keyOf(name), at]));
  const missing = needs.filter((need) => !keyOf(need) || !indexes.has(keyOf(need)));
  if (missing.length) throw new Error(`It has no column ${listed(missing)}. Its columns are ${listed(columns)}.`);
  if (body.length > maxRows || grid.rows.length === limit)
    throw new Error(`It has more than ${maxRows} rows. Split it.`);
  if (!body.length) throw new Error("It has no rows under its headings.");

  const wanted = [...new Set([...columns, ...needs])];
  const rows = body.map(({ number, cells, problem }) => {
    if (problem) throw new Error(`Row ${number} ${problem}.`);
    if (isText && overflows(cells, headings)) {
      throw new Error(
        `Row ${number} has more cells than the header. A cell that holds ${listed([grid.name])} needs quotes.`,
      );
    }
    const entries = wanted.map((name) => {
      const at = indexes.get(keyOf(name)) ?? -1;
      if (isText && at >= cells.length && needs.includes(name))
        throw new Error(`Row ${number} ends before ${listed([name])}.`);
      const value = cells[at] ?? "";
      if (typeof value === "string") return [name, isText && isSpaced ? value.replace(/^ /, "") : value];
      if (needs.includes(name)) throw new Error(`In row ${number}, ${listed([name])} holds ${value.problem}.`);
      return [name, ""];
    });
    return Object.fromEntries(entries);
  });
  return { columns, rows };
}

function overflows(cells: (Value | undefined)[], headings: string[]): boolean {
  return cells.slice(headings.length).some(tidy);
}

function partAtHeader(grid: Grid, needs: string[]): Candidate {
  const top = grid.rows.slice(0, HEADER_WITHIN).map(({ cells }, at) => {
    const headings = cells.map(tidy);
    const keys = new Set([...headings, ...numbered(headings)].map(keyOf));
    return { at, headings, found: needs.filter((need) => keys.has(keyOf(need))).length };
  });
  const most = Math.max(...top.map(({ found }) => found));
  const best = top.filter(({ found }) => found === most);
  // A title fills fewer cells than the header, even when it is the name of a column.
  const width = Math.max(...best.map(({ headings }) => filled(headings)));
  const { at, headings, found } = best.find((row) => filled(row.headings) > width / 2) ?? (best[0] as (typeof top)[0]);
  // Exports that were joined, or made for print, repeat the header.
  const header = headings.join("\n");
  const body = grid.rows
    .slice(at + 1)
    .filter(({ cells }) => filled(headings) < 2 || cells.map(tidy).join("\n") !== header);
  const [, ...later] = grid.rows[at]?.cells ?? [];
  return {
    grid,
    headings,
    body,
    found,
    isSpaced: later.length > 0 && later.every((cell) => String(cell).startsWith(" ")),
  };
}

/** The right separator finds the needed columns, and gives the rows as many cells as the header. */
function bestSplit(candidates: Candidate[]): Candidate | undefined {
  const fit = ({ body, headings }: Candidate): number =>
    body.filter(({ cells, problem }) => !problem && cells.length === headings.length).length;
  const isSplit = ({ headings }: Candidate): number => Number(headings.length > 1);
  return candidates.toSorted((a, b) => b.found - a.found || isSplit(b) - isSplit(a) || fit(b) - fit(a))[0];
}

function onlySheet(candidates: Candidate[], needs: string[]): Candidate | undefined {
  const fitting = candidates.filter(({ found, body }) => found === needs.length && body.length);
  if (fitting.length > 1) {
    const names = listed(fitting.map(({ grid }) => grid.name));
    throw new Error(`The sheets ${names} all have these columns. Hide or remove all but one, and attach it again.`);
  }
  return fitting[0] ?? candidates.toSorted((a, b) => b.found - a.found)[0];
}

/** Columns with one heading become "Phone (1)" and "Phone (2)", so that neither is taken for the other. */
function numbered(headings: string[]): string[] {
  const totals = new Map<string, number>();
  const places = headings.map((heading) => {
    const place = (totals.get(keyOf(heading)) ?? 0) + 1;
    totals.set(keyOf(heading), place);
    return place;
  });
  return headings.map((heading, at) =>
    heading && totals.get(keyOf(heading)) !== 1 ? `${heading} (${places[at]})` : heading,
  );
}

/** A column that only repeats an earlier one gets no name. */
function distinctNames(headings: string[], body: Grid["rows"]): string[] {
  const first = new Map(headings.map((heading, at) => [keyOf(heading), at] as const).reverse());
  return numbered(
    headings.map((heading, at) => {
      const earlier = first.get(keyOf(heading)) ?? at;
      return earlier < at && body.every(({ cells }) => cells[at] === cells[earlier]) ? "" : heading;
    }),
  );
}
