import Papa from "papaparse";
import type { Grid } from "./grid.js";

const SEPARATORS = [",", ";", "\t", "|"];

/** The text split by each separator that it may have, up to `limit` rows. */
export function csvGrids(whole: string, limit: number): Grid[] {
  // The parser takes one kind of line end for the whole file.
  const lines = whole.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
  const [hint = "", stated] = /^"?sep=(.)"?[,;\t]*\n/i.exec(lines) ?? [];
  const text = lines.slice(hint.length);
  return (stated ? [stated] : SEPARATORS).map((delimiter) => {
    const rows: Grid["rows"] = [];
    let number = 0;
    Papa.parse<string[]>(text, {
      delimiter,
      newline: "\n",
      step({ data: cells, errors }, parser) {
        number++;
        const problem = errors.length ? "has a quotation mark that is not closed or not doubled" : undefined;
        if (cells.some((cell) => cell.trim())) rows.push({ number, cells, problem });
        if (rows.length === limit) parser.abort();
      },
    });
    return { name: delimiter, rows };
  });
}
