import fc from "fast-check";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { docx, fixture, sheetData, workbook } from "#support/data/office";
import { readOfficeFile } from "./read-office-file.js";

const read = (bytes) => readOfficeFile(bytes, 2_500_000);
const uncalculated = [4, 5, 7].map((row) => `[not calculated: =F${row}*2]`);

test.each([
  ["libreoffice.xlsx", [2469, 40, -8]],
  ["openpyxl.xlsx", uncalculated],
  ["xlsxwriter.xlsx", uncalculated],
])("%s reads as it is shown, and says what was left out", (name, doubles) => {
  expect(read(fixture(name))).toBe(`# Sheet: Orders
Open orders
Region,Customer,Code,Due,Amount,Share,Double
North,Café Müller,00501,31.12.2030,"1,234.50 €",12.5%,${doubles[0]}
North,"Harbour ""Mills"", Ltd",00007,02.01.2031,20.00 €,50.0%,${doubles[1]}
West,山田商店,90210,01.02.2031,-4.00 €,100.0%,${doubles[2]}
[Left out: 1 hidden row, 1 hidden column, 1 comment]

[Left out: 1 hidden sheet]`);
});

test("built-in dates, long numbers, array formulas and a merged number are not misread", () => {
  expect(read(fixture("xlsxwriter-odd.xlsx"))).toBe(`# Sheet: Odd
${"2022-03-03,".repeat(6)}13:55:12
1234567890123,0.3,TRUE,0.00000012,"two
lines",Rich text
2,#DIV/0!,[not calculated: =A2:B2*2],[not calculated: =A2:B2*2]
,40
Tea,40
[Merged cells, whose one value is repeated in each row and counts once: B4:B5]
[Left out: 1 hidden cell, 1 chart]`);
});

test("a range costs only the cells that exist, and what a merge covers stays out", () => {
  const ranges = `<mergeCells><mergeCell ref="A1:B1048576"/></mergeCells><hyperlinks><hyperlink ref="A1:J1048576"/></hyperlinks>`;
  const rows = sheetData([
    ["North", "covered", "Tea"],
    ["covered", "", "Rice"],
  ]);
  expect(read(workbook({ A: rows + ranges }))).toBe("# Sheet: A\nNorth,,Tea\nNorth,,Rice");
});

test("whichever rows and columns are hidden, just the other cells are read, each in its place", () => {
  const flags = fc.array(fc.boolean(), { minLength: 1, maxLength: 6 });
  const property = fc.property(flags, flags, fc.string(), (rows, columns, text) => {
    fc.pre(rows.includes(false) && columns.includes(false));
    const cells = rows.map((_, row) => columns.map((_, column) => `${row}${text}${column}`));
    const widths = columns.map((hidden, at) => `<col min="${at + 1}" max="${at + 1}" hidden="${hidden}"/>`).join("");
    let row = 0;
    const data = sheetData(cells).replaceAll("<row>", () => `<row hidden="${rows[row++]}">`);
    const lines = read(workbook({ A: `<cols>${widths}</cols>${data}` }))
      .split("\n")
      .slice(1);
    if ([...rows, ...columns].includes(true)) expect(lines.pop()).toMatch(/^\[Left out: \d hidden/);
    const visible = cells.filter((_, at) => !rows[at]).map((line) => line.filter((_, at) => !columns[at]));
    expect(Papa.parse(lines.join("\n"), { delimiter: "," }).data).toEqual(visible);
  });
  fc.assert(property, { seed: 22, numRuns: 60 });
});

test.each(["python-docx.docx", "libreoffice.docx"])("%s keeps what it shows, and marks the rest", (name) => {
  expect(read(fixture(name))).toBe(`# Terms
The price is [hidden text left out]~~free~~ 10^2^
[hidden text left out]
1. Order
- by post
2. Pay
| Region | Item | Price |
| North | Tea | €3 |
| North | Coffee | €4 |
Signed by Ada Lin
Rate: [equation: ((a+b)/(r^2))]
[picture left out: Our seal]

[Page header: Draft of March]
[Left out: 1 comment]`);
});

test.each(["colours-openpyxl.xlsx", "colours-libreoffice.xlsx"])(
  "%s: a cell in the colour of its fill stays out",
  (name) => {
    expect(read(fixture(name))).toBe(`# Sheet: Plain
Black,White on blue
[Left out: 4 hidden cells]

# Sheet: Coloured by a rule
White
[Left out: 1 hidden cell]`);
  },
);

test.each(["colours-python-docx.docx", "colours-libreoffice.docx"])(
  "%s: white and blacked-out words stay out",
  (name) => {
    expect(read(fixture(name))).toBe(`Paid to [hidden text left out] by [hidden text left out]
White on blue
Automatic on black
| Heading | [hidden text left out] |`);
  },
);

test("white words are read where a shape may lie behind them", () => {
  const white = '<w:r><w:rPr><w:color w:val="FFFFFF"/></w:rPr><w:t>Cover</w:t></w:r>';
  expect(read(docx(`<w:p>${white}<w:r><w:drawing><wp:anchor/></w:drawing></w:r></w:p>`))).toMatch(/^Cover/);
});

test("lists have the numbers that are shown", () => {
  expect(read(fixture("libreoffice-lists.docx"))).toBe(`4. Scope
  a. Goods
  b. Services
    i. Repair
    ii. Advice
5. Payment
Annex
I. Prices
[Full terms](https://example.com/terms)`);
});

const run = (text) => `<w:r><w:t>${text}</w:t></w:r>`;
const mark = (type, data = "") => `<w:r><w:fldChar w:fldCharType="${type}">${data}</w:fldChar></w:r>`;
const field = (code, result) =>
  `${mark("begin")}<w:r><w:instrText>${code}</w:instrText></w:r>${result ? mark("separate") + run(result) : ""}${mark("end")}`;
const box = `<w:txbxContent><w:p>${run("Note")}</w:p></w:txbxContent>`;

test.each([
  ["tracked changes", `<w:del><w:r><w:delText>old</w:delText></w:r></w:del><w:ins>${run("new")}</w:ins>`, "new"],
  ["a footnote", '<w:r><w:footnoteReference w:id="2"/></w:r>', "[^1]\n\n[^1]: Net & gross"],
  ["a field", field("REF total", "12"), "12"],
  ["a field without a result", field("DATE"), "[field: DATE]"],
  ["a link as a field", field('HYPERLINK "https://example.com"', "here"), "[here](https://example.com)"],
  ["a ticked box", mark("begin", "<w:ffData><w:checkBox><w:checked/></w:checkBox></w:ffData>") + mark("end"), "[x]"],
  ["a symbol", '<w:r><w:sym w:font="Symbol" w:char="F0B1"/></w:r>', "±"],
  [
    "a text box, once",
    `<w:r><mc:AlternateContent><mc:Choice><w:drawing>${box}</w:drawing></mc:Choice><mc:Fallback><w:pict>${box}</w:pict></mc:Fallback></mc:AlternateContent></w:r>`,
    "[text box: Note]",
  ],
])("a document gives %s", (_, xml, text) => {
  const notes = `<w:footnotes><w:footnote w:id="2"><w:p>${run("Net &amp; gross")}</w:p></w:footnote></w:footnotes>`;
  expect(read(docx(`<w:p>${run("See ")}${xml}</w:p>`, { "word/footnotes.xml": notes }))).toBe(`See ${text}`);
});
