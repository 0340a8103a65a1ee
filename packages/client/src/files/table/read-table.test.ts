import fc from "fast-check";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { docx, fixture, sheetData, workbook } from "#support/data/office";
import { readTable } from "./read-table.js";

const read = (content, needs = ["customer", "tier"], maxRows = 3) =>
  readTable(new File([content], "rows"), { needs, maxRows });
const PLAIN = 'Customer,Tier\n"Müller, Café",Gold\nBasil,"1,5"\n';
const CELLS = [
  ["Customer", "Tier"],
  ["Müller, Café", "Gold"],
  ["Basil", "1,5"],
];

test.each([
  ["commas", PLAIN],
  ["semicolons, a mark and CRLF", "\ufeffCustomer;Tier\r\nMüller, Café;Gold\r\nBasil;1,5"],
  ["tabs in UTF-16", Buffer.from("\ufeffCustomer\tTier\r\nMüller, Café\tGold\r\nBasil\t1,5\r\n", "utf16le")],
  ["Windows-1252", Buffer.from(PLAIN, "latin1")],
  ["a space after each separator", "Customer; Tier\nMüller, Café; Gold\nBasil; 1,5"],
  ["sep=", "sep=^\nCustomer^Tier\nMüller, Café^Gold\nBasil^1,5"],
  ["titles, empty rows and mixed line ends", `Customer\rOf March, 2030\r\n,\n${PLAIN}\n , \n`],
  ["stray spaces and case", PLAIN.replace("Customer,Tier", " CUSTOMER\u00a0, tier ")],
  ["a repeated header", PLAIN.replace("Basil", "Customer,Tier\nBasil")],
  ["a repeated column and an empty one", "Customer;Tier;Tier;\nMüller, Café;Gold;Gold;\nBasil;1,5;1,5;"],
  ["several sheets", workbook({ Notes: [["Customer"], ["Read me"]], Tiers: [["Tiers"], [], ...CELLS] })],
])("a file with %s gives the same rows", async (_, content) => {
  expect(await read(content)).toEqual({
    columns: ["customer", "tier"],
    rows: [
      { customer: "Müller, Café", tier: "Gold" },
      { customer: "Basil", tier: "1,5" },
    ],
  });
});

test("a list of one column keeps its commas", async () => {
  expect((await read("Name\nLin, Ada\nBo\n", ["Name"])).rows).toEqual([{ Name: "Lin, Ada" }, { Name: "Bo" }]);
});

test.each(["libreoffice.xlsx", "openpyxl.xlsx", "xlsxwriter.xlsx"])(
  "%s gives its visible rows as plain values",
  async (name) => {
    const { columns, rows } = await read(fixture(name), ["Customer"]);
    expect(columns).toEqual(["Region", "Customer", "Code", "Due", "Amount", "Share", "Double"]);
    expect(rows.map((row) => Object.values(row).slice(0, 6))).toEqual([
      ["North", "Café Müller", "00501", "2030-12-31", "1234.5", "0.125"],
      ["North", 'Harbour "Mills", Ltd', "00007", "2031-01-02", "20", "0.5"],
      ["West", "山田商店", "90210", "2031-02-01", "-4", "1"],
    ]);
  },
);

const withError = sheetData([["Tier"], [1]]).replace("<c><v>1", '<c t="e"><v>#N/A');

test.each([
  [/no column "tier". Its columns are "customer", "Level"/, "Title\nCustomer;Level\nAda;1"],
  [/no column "tier".*"Tier \(1\)", "Tier \(2\)"/, "Customer,Tier,Tier\nAda,Gold,Silver"],
  [/more than 3 rows/, `${PLAIN}a,b\nc,d`],
  [/more than 3 rows/, PLAIN + "a,b\n".repeat(200_000)],
  [/Row 4 has more cells than the header/, `${PLAIN}Lin, Ada,Gold`],
  [/Row 2 has a quotation mark/, 'Customer,Tier\n"Ada,Gold\nBo,Silver'],
  [/Row 4 ends before "tier"/, `${PLAIN}Exported today`],
  [/no rows under/, "Customer,Tier\n"],
  [/empty/, "\n\n"],
  [/"A", "B" all have these columns/, workbook({ A: CELLS, B: CELLS })],
  [/row 4, "double" holds a formula that was never calculated/, fixture("xlsxwriter.xlsx"), ["double"]],
  [/row 2, "Tier" holds the error #N\/A/, workbook({ A: withError }), ["Tier"]],
  [/damaged/, fixture("openpyxl.xlsx").subarray(0, 900)],
  [/not a CSV or .xlsx file/, docx("<w:p/>")],
])("it is refused with %s", async (cause, content, needs = undefined) => {
  await expect(read(content, needs)).rejects.toThrow(cause);
});

test("any cells come back as written, whatever the separator", async () => {
  const cell = fc.string({ unit: fc.constantFrom(..."a1é ,;\t|\"\n='") }).map((text) => `${text}.`);
  const rows = fc.array(fc.record({ customer: cell, tier: cell }), { minLength: 1, maxLength: 3 });
  const property = fc.asyncProperty(rows, fc.constantFrom(",", ";", "\t"), async (given, delimiter) => {
    expect((await read(Papa.unparse(given, { delimiter }))).rows).toEqual(given);
  });
  await fc.assert(property, { seed: 23 });
});
