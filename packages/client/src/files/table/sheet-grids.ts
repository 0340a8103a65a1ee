import { refuseAs, Unusable } from "../attachment-error.js";
import { openArchive } from "../office/archive.js";
import type { Cell } from "../office/cell.js";
import { listOf, readSheet } from "../office/sheet.js";
import { textBudget } from "../office/text-budget.js";
import { openWorkbook } from "../office/workbook.js";
import type { Grid, Value } from "./grid.js";

const MAX_CELLS = 2_500_000;

/** The visible sheets, up to `limit` rows of each. */
export function sheetGrids(bytes: Uint8Array, limit: number): Grid[] {
  try {
    const archive = openArchive(bytes);
    if (archive.kind !== "workbook") throw new Unusable("unknownType");
    const book = openWorkbook(archive);
    const spend = textBudget(MAX_CELLS);
    return book.sheets.map(({ name, path }) => {
      const rows = readSheet(archive, book, path, spend).rows.filter(({ cells }) =>
        [...cells.values()].some((cell) => cell.type !== "text" || cell.text.trim()),
      );
      return {
        name,
        rows: rows.slice(0, limit).map(({ number, cells }) => ({ number, cells: listOf(cells, toValue) })),
      };
    });
  } catch (thrown) {
    return refuseAs("damaged")(thrown);
  }
}

function toValue(cell: Cell): Value {
  switch (cell.type) {
    case "text":
      return cell.text;
    case "number":
      return cell.format.plain(cell.value);
    case "error":
      return { problem: `the error ${cell.text}` };
    case "uncalculated":
      return { problem: "a formula that was never calculated. Open the file in a spreadsheet program and save it" };
  }
}
