import { badData, listed } from "./bad-data.js";
import { likelyMarks, toNumber } from "./numbers.js";
import type { Cell, DecimalMark, Table } from "./view.js";

export type Combine = "sum" | "average" | "count";

/** Makes numbers of all columns but the first. It never guesses, since a wrong chart looks as good as a right one. */
export function withNumbers({ columns, rows }: Table, given: DecimalMark | undefined): Table {
  if (columns.length < 2) throw badData("Name at least two `columns`: one of labels, then those of numbers.");
  const marks = columns.map((name, at) => {
    if (given || !at) return given ?? ".";
    const [mark, other] = likelyMarks(rows.map((row) => row[at] ?? null));
    if (other) throw badData(`The numbers in ${listed(name)} can be read in two ways. Set \`decimalMark\`.`);
    return mark;
  });
  function convert(cell: Cell, at: number, row: number): Cell {
    const number = at ? toNumber(cell, marks[at] ?? ".") : cell;
    if (!Number.isNaN(number)) return number;
    const place = `Row ${row + 1} has ${listed(cell)} in ${listed(columns[at])}, which is no number.`;
    throw badData(`${place} All \`columns\` after the first must hold numbers or be empty.`);
  }
  return { columns, rows: rows.map((cells, row) => cells.map((cell, at) => convert(cell, at, row))) };
}

/** One row for each value of the first column, in the order in which they first appear. Empty cells do not count. */
export function combineRows(table: Table, how: Combine, mark: DecimalMark | undefined): Table {
  const { columns, rows } = how === "count" ? table : withNumbers(table, mark);
  const groups = new Map<string, Cell[][]>();
  for (const row of rows) {
    const label = String(row[0] ?? "").trim();
    const group = groups.get(label) ?? [];
    groups.set(label, group);
    group.push(row);
  }
  if (how === "count") {
    return { columns: [columns[0] ?? "", "#"], rows: Array.from(groups, ([label, group]) => [label, group.length]) };
  }
  function total(group: Cell[][], at: number): Cell {
    const numbers = group.map((row) => row[at]).filter((cell) => typeof cell === "number");
    if (!numbers.length) return null;
    const sum = numbers.reduce((a, b) => a + b);
    // Rounding hides what binary fractions add, as in 0.1 + 0.2.
    return Number.isInteger(sum) && how === "sum"
      ? sum
      : Number((how === "sum" ? sum : sum / numbers.length).toPrecision(13));
  }
  return {
    columns,
    rows: Array.from(groups, ([label, group]) => columns.map((_, at) => (at ? total(group, at) : label))),
  };
}
