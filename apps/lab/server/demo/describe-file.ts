import { counted, inList } from "./script.js";
import type { AttachedFile } from "./turn.js";

const MAX_QUOTE = 160;

/** What the demo model can tell of a document, worked out from what is in the request. */
export function describeFile(file: AttachedFile): string {
  const name = `**${asText(file.name)}**`;
  if (file.text === undefined) {
    const size = Math.ceil(Buffer.byteLength(file.data, "base64") / 1000);
    return `${name} reached me as a PDF of ${size.toLocaleString("en")} kB. As a script I cannot read it. A real model would.`;
  }
  // A workbook arrives as CSV, with a heading before each sheet.
  const [firstSheet = "", ...otherSheets] = file.text.split(/^# Sheet: .*\n/m).filter((part) => part.trim());
  const lines = firstSheet.split("\n").filter((line) => line.trim());
  if (lines.length === 0) return `${name} is empty.`;
  const table = /\.(csv|tsv|xlsx)$/i.test(file.name) && describeTable(lines);
  const more = otherSheets.length > 0 ? ` I did not look at its ${counted(otherSheets.length, "other sheet")}.` : "";
  if (table) return `${name} ${table}${more}`;
  const words = counted(file.text.trim().split(/\s+/).length, "word");
  const start = asText(lines.join(" ").slice(0, MAX_QUOTE));
  return `${name} has ${words}. It begins: “${start}${lines.join(" ").length > MAX_QUOTE ? "…" : ""}”`;
}

function describeTable(lines: string[]): string | undefined {
  const separator = lines[0]?.match(/[,;\t]/)?.[0];
  if (!separator) return undefined;
  const cell = new RegExp(`(?:^|${separator})(?:"((?:[^"]|"")*)"|([^${separator}]*))`, "g");
  const [columns = [], ...rows] = lines.map((line) =>
    Array.from(line.matchAll(cell), ([, quoted, bare = ""]) => quoted?.replaceAll('""', '"') ?? bare.trim()),
  );
  const shape = `has ${counted(rows.length, "row")}, with the columns ${inList.format(columns.map(asText))}.`;
  const summed = columns.findLastIndex((_, at) => rows.every((row) => /^-?\d+(\.\d+)?$/.test(row[at] ?? "")));
  if (rows.length === 0 || summed < 0) return shape;
  const sum = rows.reduce((total, row) => total + Number(row[summed]), 0);
  return `${shape} ${asText(columns[summed] ?? "")} adds up to **${sum.toLocaleString("en")}**.`;
}

/** A file's words must not be taken for Markdown. */
function asText(words: string): string {
  return words.replace(/[\\`*_[\]<>$|~]/g, "\\$&");
}
