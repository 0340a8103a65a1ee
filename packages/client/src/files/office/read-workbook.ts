import { type CellObject, read, SSF, utils, type WorkSheet } from "@e965/xlsx";
import { megabytes, Unusable } from "../attachment-error.js";

/** These formats follow each reader's own computer, so they get the one spelling that cannot be misread. */
const LOCAL_DATES = new Map([
  ["m/d/yy", "yyyy-mm-dd"],
  ["m/d/yy h:mm", "yyyy-mm-dd hh:mm"],
]);

/** Each visible sheet as CSV under its name, with every cell as the sheet formats it. */
export async function readWorkbook(bytes: Uint8Array, maxTextBytes: number): Promise<string> {
  const { SheetNames, Sheets, Workbook } = read(bytes, { cellNF: true, sheetStubs: true, cellHTML: false });
  const lines: string[] = [];
  let length = 0;
  for (const [index, name] of SheetNames.entries()) {
    const sheet = Sheets[name];
    // The library passes over a sheet that it cannot parse.
    if (!sheet) throw new Unusable("damaged");
    if (Workbook?.Sheets?.[index]?.Hidden) continue;
    const start = lines.length;
    for (const line of linesOf(sheet, Boolean(Workbook?.WBProps?.date1904))) {
      // Cells can share one long text, so a small file can hold any amount.
      length += line.reduce((sum, cell) => sum + cell.length + 1, 0);
      if (length > maxTextBytes) throw new Unusable("tooLarge", megabytes(maxTextBytes));
      lines.push(line.map(quoted).join(","));
    }
    if (lines.length > start) lines.splice(start, 0, `${start ? "\n" : ""}# Sheet: ${name}`);
  }
  return lines.join("\n");
}

/** Goes by the cells that exist: a sheet may claim a range of billions. */
function* linesOf(sheet: WorkSheet, date1904: boolean): Generator<string[]> {
  const rows = new Map<number, [column: number, cell: CellObject][]>();
  for (const address of Object.keys(sheet)) {
    const cell: CellObject = sheet[address];
    if (address.startsWith("!") || !(cell.f || (cell.v ?? "") !== "")) continue;
    const { r, c } = utils.decode_cell(address);
    if (c >= 2 ** 14) throw new Unusable("damaged");
    const row = rows.get(r) ?? [];
    rows.set(r, row);
    row.push([c, cell]);
  }
  for (const [, cells] of [...rows].sort(([a], [b]) => a - b)) {
    const line: string[] = [];
    for (const [column, cell] of cells) line[column] = textOf(cell, date1904);
    yield Array.from(line, (text = "") => text);
  }
}

function textOf({ t, v, w, z = "General", f }: CellObject, date1904: boolean): string {
  // A program that writes a formula often leaves its value for Excel to work out.
  if (t === "z") return `=${f}`;
  if (t !== "n") return w ?? String(v);
  // The library rounds a number without a format to the default width of a column, which ruins long ids.
  const exact = String(Number((v as number).toPrecision(15)));
  if (z === "General") return exact;
  // It also takes the dots of "dd.mm.yyyy" for decimal points.
  const format = LOCAL_DATES.get(String(z)) ?? String(z).replace(/(?<=[dmy])\.(?=[^"]*$)/gi, "\\.");
  try {
    return SSF.format(format, v, { date1904 }).trim();
  } catch {
    return exact;
  }
}

function quoted(text: string): string {
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
