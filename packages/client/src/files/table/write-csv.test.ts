import fc from "fast-check";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { writeCsv } from "./write-csv";

const bytesOf = async (rows: string[][]) => new Uint8Array(await writeCsv(rows).arrayBuffer());
const textOf = async (rows: string[][]) => new TextDecoder().decode(await bytesOf(rows));

test("begins with the mark of UTF-8, and another reader gets every cell back", async () => {
  const rows = [
    ["Café", 'He said "no"', "a,b"],
    ["two\nlines", "東京; 大阪", "x = 1"],
  ];
  const bytes = await bytesOf(rows);
  expect([...bytes.slice(0, 3)]).toEqual([0xef, 0xbb, 0xbf]);
  expect(Papa.parse(await textOf(rows), { delimiter: ",", skipEmptyLines: true }).data).toEqual(rows);
});

test("negative numbers stay numbers, and what only looks like one does not", async () => {
  expect(await textOf([["-5", "-1.5e-7", "-12%", "-1,234.50", "-1+1", "+1", "@a", " =1", "＝1"]])).toBe(
    `-5,-1.5e-7,-12%,"-1,234.50",'-1+1,'+1,'@a,' =1,'＝1\r\n`,
  );
});

test("no cell begins a formula, also for a program that splits at semicolons or tabs", async () => {
  const cell = fc.string({ unit: fc.constantFrom(...'=+-@;\t\r\n" a') });
  await fc.assert(
    fc.asyncProperty(fc.array(fc.array(cell)), async (rows) => {
      expect(await textOf(rows)).not.toMatch(/(^|[,;\t\r\n])[ "]*[=+\-@]/);
    }),
    { seed: 27 },
  );
});
