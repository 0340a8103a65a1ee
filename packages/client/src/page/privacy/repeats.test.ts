import { expect, test } from "vitest";
import { weakChecksum } from "./checksums.js";
import { termFinder, termsOf, withoutTerms } from "./repeats.js";

const without = (secret, text) => withoutTerms(text, termFinder(termsOf(secret))(text), "#");

test.each([
  ["1250.5", "Paid $1,250.50 today", "Paid $# today"],
  ["1250", "1.250,00 €", "# €"],
  ["Salary 91,000", "91 000 a year", "# a year"],
  ["48217.5", "About $48.2k, or 48,218", "About $#, or #"],
  ["Zoë Lin", "To LIN, Zoe.", "To #."],
  ["Ada Lin", "A. Lin", "A. #"],
  ["2030-12-31", "Due 31.12.2030", "Due #"],
  ["王芳", "客户王芳已付款", "客户#已付款"],
  ["1250", "12500 and 125", "12500 and 125"],
  ["Ada Lin", "Adam Link", "Adam Link"],
  ["2030-12-31", "Plans for 2030", "Plans for 2030"],
])("with %s hidden, %s reads %s", (secret, text, rest) => {
  expect(without(secret, text)).toBe(rest);
});

test("whoever tries every five-digit salary against a stored checksum is left with hundreds", () => {
  const counts = new Map();
  for (let pay = 10_000; pay < 100_000; pay++) {
    const stored = weakChecksum(`Salary $${pay}.00`);
    counts.set(stored, (counts.get(stored) ?? 0) + 1);
  }
  expect(Math.min(...counts.values())).toBeGreaterThan(200);
});
