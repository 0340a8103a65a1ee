import { expect, test } from "vitest";
import { bestMatches, holdsWords, likeness } from "./names.js";

test("an exact name wins over those that start with it", () => {
  const names = ["Delete all", "Delete *", "Undelete"];
  expect(bestMatches(names, "delete", (name) => [name])).toEqual(["Delete *"]);
  expect(bestMatches(names, "del", (name) => [name])).toEqual(["Delete all", "Delete *"]);
});

test.each([
  ["Ada Lin", "ada", true],
  ["Adam Lin", "Ada", false],
  ["Invoice #12", "#1", false],
  ["Mills (North)", "(north)", true],
  ["株式会社山田商店", "山田", true],
])("%j holds the words %j: %s", (text, words, holds) => {
  expect(holdsWords(text, words)).toBe(holds);
});

test("a name with a typing mistake is more alike than another name", () => {
  expect(likeness("Credit limit", "Credt limits")).toBeGreaterThan(0.6);
  expect(likeness("Credit limit", "Customer")).toBeLessThan(0.2);
});
