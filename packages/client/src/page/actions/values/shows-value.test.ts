import fc from "fast-check";
import { expect, test } from "vitest";
import { formatIn, showsDate, writeDate } from "./dates.js";
import { markIn, markOfLanguage } from "./numbers.js";
import { showsValue } from "./shows-value.js";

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

test("a known decimal mark tells 2.375 from 2375", () => {
  fc.assert(
    fc.property(fc.integer({ min: 1001, max: 999_999 }), locale, (whole, where) => {
      const shown = (number) => number.toLocaleString(where, { minimumFractionDigits: number % 1 ? 3 : 0 });
      const [wanted, mark] = [(whole / 1000).toFixed(3), markOfLanguage(where)];
      expect(showsValue(shown(whole / 1000), wanted, mark)).toBe(true);
      expect(showsValue(shown(whole), wanted, mark)).toBe(false);
    }),
    seeded,
  );
});

test.each([
  ["1.234,50 €", ","],
  ["0,00", ","],
  ["1,234.5", "."],
  ["2.375", undefined],
  ["80", undefined],
])("the decimal mark of %j is %j", (shown, mark) => {
  expect(markIn(shown)).toBe(mark);
});

test.each([
  ["TT.MM.JJJJ", "en", "31.12.2030"],
  ["__.__.____", "en", "31.12.2030"],
  ["mm/dd/yyyy", "de", "12/31/2030"],
  ["jj/mm/aaaa", "fr", "31/12/2030"],
  ["__/__/____", "en-GB", "31/12/2030"],
  ["03/14/2029", "en", "12/31/2030"],
  ["YYYY/MM/DD", "ja", "2030/12/31"],
  ["__/__/____", "en", ""],
  ["03/04/2029", "en", ""],
])("a field that shows %j in %s gets %j", (sample, language, typed) => {
  expect(writeDate("2030-12-31", formatIn(sample, language))).toBe(typed);
});

test("a date is known again in any language's format, and its digits in a mask's order are not", () => {
  const days = fc.date({ min: new Date("1990-01-01"), max: new Date("2090-01-01"), noInvalidDate: true });
  fc.assert(
    fc.property(days, locale, fc.constantFrom("numeric", "long"), (day, where, month) => {
      const iso = day.toISOString().slice(0, 10);
      const shown = day.toLocaleDateString(where, { timeZone: "UTC", year: "numeric", month, day: "numeric" });
      expect(showsDate(shown, iso)).toBe(true);
      expect(showsValue(iso.replaceAll("-", "").replace(/(..)(..)/, "$1/$2/"), iso)).toBe(false);
    }),
    seeded,
  );
});
