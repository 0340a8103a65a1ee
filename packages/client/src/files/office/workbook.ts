import type { Archive } from "./archive.js";
import { type NumberFormat, numberFormat } from "./cell.js";
import { type Blending, blendingStyles } from "./colours.js";
import { child, children, isTrue, type Xml } from "./xml.js";

/** What the sheets of a workbook share. */
export interface Workbook {
  /** The visible ones. */
  sheets: { name: string; path: string }[];
  hiddenSheets: number;
  strings: string[];
  /** By a cell's style. */
  formats: NumberFormat[];
  blendings: Blending[];
  /** The program that wrote it left the formulas for Excel to work out. */
  awaitsCalculation: boolean;
}

export function openWorkbook(archive: Archive): Workbook {
  const book = archive.read(archive.main);
  const paths = new Map(archive.linksOf(archive.main).map(({ id, target }) => [id, target]));
  const all = children(child(book, "sheets"), "sheet").map(({ attributes }) => attributes);
  const visible = all.filter(({ state = "visible" }) => state === "visible");

  const strings: string[] = [];
  archive.readLinked("sharedStrings", new Map([["si", (item) => strings.push(richText(item))]]));

  const styles = archive.readLinked("styles");
  const from1904 = isTrue(child(book, "workbookPr")?.attributes.date1904);
  const custom = new Map(
    children(child(styles, "numFmts"), "numFmt").map(({ attributes }) => [attributes.numFmtId, attributes.formatCode]),
  );
  return {
    sheets: visible.map(({ name = "", id = "" }) => ({ name, path: paths.get(id) ?? "" })),
    hiddenSheets: all.length - visible.length,
    strings,
    formats: children(child(styles, "cellXfs"), "xf").map(({ attributes: { numFmtId = "0" } }) =>
      numberFormat(Number(numFmtId), custom.get(numFmtId), from1904),
    ),
    blendings: blendingStyles(styles),
    awaitsCalculation: isTrue(child(book, "calcPr")?.attributes.fullCalcOnLoad),
  };
}

/** Without the phonetic guides of Japanese text, which stand beside the runs. */
export function richText(item: Xml | undefined): string {
  return unescaped([item, ...children(item, "r")].map((run) => child(run, "t")?.text ?? "").join(""));
}

/** Excel writes a control character as `_x000D_`. */
export function unescaped(text: string): string {
  return text
    .replace(/_x([\da-f]{4})_/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)))
    .replace(/\r\n?/g, "\n");
}
