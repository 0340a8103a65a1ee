import type { Cell } from "./view.js";

/** Sorts by `keys`, which has one for each row. Empty ones come last in both directions, and equal ones keep their order. */
export function sortRows(
  rows: readonly Cell[][],
  keys: readonly Cell[],
  descending: boolean,
  locale?: string,
): Cell[][] {
  const { compare } = new Intl.Collator(locale, { numeric: true });
  function order(a: Cell, b: Cell): number {
    if (a === "" || b === "") return Number(a === "") - Number(b === "");
    const difference = typeof a === "number" && typeof b === "number" ? a - b : compare(String(a), String(b));
    return descending ? -difference : difference;
  }
  return rows
    .map((row, at) => ({ row, key: keys[at] ?? "" }))
    .sort((a, b) => order(a.key, b.key))
    .map(({ row }) => row);
}
