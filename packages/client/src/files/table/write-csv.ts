/** Excel reads a file without this mark in the computer's own code page. */
const BYTE_ORDER_MARK = "\uFEFF";
const NEGATIVE_NUMBER = /^-\d[\d.,]*(e[+-]?\d+)?%?$/i;
/** A spreadsheet skips spaces before a formula, and Excel in East Asia takes the wide signs too. */
const FORMULA = /^[\s"\0]*[=+\-@＝＋－＠]/;
/** Excel in much of Europe splits at semicolons, and others at tabs, which begins a cell or a row inside one of ours. */
const PART = /[^;\t\r\n]+/g;

function writeCell(cell: string): string {
  const text = NEGATIVE_NUMBER.test(cell)
    ? cell
    : cell.replace(PART, (part) => (FORMULA.test(part) ? `'${part}` : part));
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** CSV that a spreadsheet opens as plain values. An apostrophe goes before whatever it would run as a formula. */
export function writeCsv(rows: readonly (readonly string[])[]): Blob {
  // Readers skip an empty line, so a row of one empty cell is quoted.
  const lines = rows.map((row) => `${row.map(writeCell).join(",") || '""'}\r\n`);
  return new Blob([BYTE_ORDER_MARK, ...lines], { type: "text/csv;charset=utf-8" });
}
