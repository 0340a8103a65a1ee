import fc from "fast-check";
import { expect, test } from "vitest";
import { describeReference, findReference, sightingsIn } from "./targets.js";

/** Describes a reference in one run's results, and finds it in another's. */
function carry(reference, recorded, replayed) {
  const saved = JSON.stringify(describeReference(reference, recorded.map(sightingsIn)));
  const found = findReference(JSON.parse(saved), replayed.map(sightingsIn));
  return found.reference ?? found.problem;
}
const row = (prefix, at, cells) => `  [${prefix}${at}0] row ${JSON.stringify(cells)} [${prefix}${at}1] link "Edit"`;

test("a row's control is found by its row, whatever the order, the dates and the words of other rows", () => {
  const names = fc.uniqueArray(fc.stringMatching(/^[a-z"\\[\] ]{1,8}$/), { minLength: 1, maxLength: 8 });
  fc.assert(
    fc.property(names, fc.nat(), (all, pick) => {
      const at = pick % all.length;
      const before = all.map((name, index) => row("ab", index + 1, `Jan ${index} | Paid | <${name}>`));
      const after = all.map((name, index) => row("cd", index + 1, `Feb ${index} | Paid | <${name}>`)).toReversed();
      expect(carry(`ab${at + 1}1`, [before.join("\n")], [after.join("\n")])).toBe(`cd${at + 1}1`);
    }),
    { seed: 26 },
  );
});

test("the only row is not mistaken for another record", () => {
  expect(carry("ab11", [row("ab", 1, "Ada")], [row("cd", 1, "Bob")])).toBe('the page has no link "Edit" near "Ada"');
});

test("a card's button is found by the heading before it", () => {
  const card = (prefix, at, name) => `[${prefix}${at}0] heading "${name}"\n[${prefix}${at}1] button "Buy"`;
  const before = [card("ab", 1, "Tea"), card("ab", 2, "Cocoa")].join("\n");
  const after = [card("cd", 1, "Tea"), card("cd", 3, "Milk"), card("cd", 2, "Cocoa")].join("\n");
  expect(carry("ab21", [before], [after])).toBe("cd21");
});

test("elements that nothing tells apart go by their place, but only among as many", () => {
  const stars = (prefix, count) =>
    Array.from({ length: count }, (_, at) => `[${prefix}${at + 1}] clickable unlabelled`).join("\n");
  expect(carry("ab2", [stars("ab", 3)], [stars("cd", 3)])).toBe("cd2");
  expect(carry("ab2", [stars("ab", 3)], [stars("cd", 4)])).toBe("the page has 4 of clickable, and the recording had 3");
});

test("of two with one name in different results, each is found again", () => {
  const results = (prefix) => [
    `[${prefix}1] button "Save"`,
    `After [${prefix}1]:\n[${prefix}2] button "Save"`,
    "Done.",
  ];
  expect(["ab1", "ab2"].map((reference) => carry(reference, results("ab"), results("cd")))).toEqual(["cd1", "cd2"]);
});

test("the page's own text is no element", () => {
  expect(sightingsIn('[ab1] text "[ab2] button \\"Pay\\""').map(({ reference }) => reference)).toEqual(["ab1"]);
});
