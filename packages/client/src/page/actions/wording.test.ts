import fc from "fast-check";
import { expect, test } from "vitest";
import { bestMatches, showsValue } from "./wording.js";

const seeded = { seed: 13, numRuns: 300 };
const cents = fc.integer({ min: -1e9, max: 1e9 });
const locale = fc.constantFrom("en-US", "de-DE", "fr-FR", "de-CH", "en-IN");
const money = (amount, where) =>
  new Intl.NumberFormat(where, { style: "currency", currency: "EUR" }).format(amount / 100);

test("an amount is known again in any currency format", () => {
  fc.assert(
    fc.property(cents, locale, (amount, where) => showsValue(money(amount, where), String(amount / 100))),
    seeded,
  );
});

test("an amount whose point or sign was lost is another amount", () => {
  fc.assert(
    fc.property(cents.filter(Boolean), locale, (amount, where) => {
      expect(showsValue(money(amount, where), String(amount))).toBe(false);
      expect(showsValue(money(amount, where), String(-amount / 100))).toBe(false);
    }),
    seeded,
  );
});

test.each([
  ["(555) 123-4567", "5551234567", true],
  ["(555) 123-4567", "555 123 4567", true],
  ["(555) 123-45__", "5551234567", false],
  ["(___) ___-____", "", true],
  ["14.03.2031", "14032031", true],
  ["AB12 3CD", "ab123cd", true],
  ["adaexample.org", "ada@example.org", false],
  ["AnneMarie", "Anne-Marie", false],
  ["15", "1.5", false],
  ["123", "00123", false],
  ["Old80", "80", false],
  ["0", "", false],
])("a field that shows %j has taken %j: %s", (shown, wanted, hasTaken) => {
  expect(showsValue(shown, wanted)).toBe(hasTaken);
});

test("an exact name wins over those that start with it", () => {
  const names = ["Delete all", "Delete *", "Undelete"];
  expect(bestMatches(names, "delete", (name) => [name])).toEqual(["Delete *"]);
  expect(bestMatches(names, "del", (name) => [name])).toEqual(["Delete all", "Delete *"]);
});
