import type { Archive } from "./archive.js";
import { shownText } from "./cell.js";
import { leftOut } from "./left-out.js";
import { listOf, readSheet } from "./sheet.js";
import type { Spend } from "./text-budget.js";
import { openWorkbook } from "./workbook.js";
import { descendants, type Xml } from "./xml.js";

/** Each visible sheet as CSV under its name, with every cell as the sheet formats it. */
export function workbookText(archive: Archive, spend: Spend): string {
  const book = openWorkbook(archive);
  const parts: string[] = [];
  let hasCells = false;
  for (const { name, path } of book.sheets) {
    const { rows, hidden, repeatedNumbers } = readSheet(archive, book, path, spend);
    hasCells ||= rows.length > 0;
    const lines = rows.map(({ cells }) => {
      const texts = listOf(cells, shownText);
      // The sheet has been charged for the commas of the cells that exist.
      spend(texts.reduce((sum, text) => sum + (text?.length ?? 1), 0));
      return texts.map(quoted).join(",");
    });
    if (repeatedNumbers.length) {
      const ranges = `${repeatedNumbers.slice(0, 10).join(", ")}${repeatedNumbers.length > 10 ? " and more" : ""}`;
      lines.push(`[Merged cells, whose one value is repeated in each row and counts once: ${ranges}]`);
    }
    const counts = { "hidden row": hidden.rows, "hidden column": hidden.columns, "hidden cell": hidden.cells };
    lines.push(...leftOut({ ...counts, ...besideCells(archive, path) }));
    if (lines.length) parts.push(`# Sheet: ${name}\n${lines.join("\n")}`);
  }
  return hasCells ? [...parts, ...leftOut({ "hidden sheet": book.hiddenSheets })].join("\n\n") : "";
}

function besideCells(archive: Archive, path: string): Record<string, number> {
  const links = archive.linksOf(path);
  const linked = (wanted: string): Xml[] =>
    links.flatMap(({ type, target }) => (type === wanted ? archive.read(target) : []));
  const drawings = linked("drawing");
  const count = (parts: Xml[], name: string): number => parts.flatMap((part) => descendants(part, name)).length;
  return {
    chart: count(drawings, "graphicFrame"),
    picture: count(drawings, "pic"),
    shape: count(drawings, "sp"),
    comment: count(linked("comments"), "comment"),
  };
}

function quoted(text = ""): string {
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
