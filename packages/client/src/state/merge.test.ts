import fc from "fast-check";
import { expect, test } from "vitest";
import { applyPatch } from "#core/json-patch";
import { merge } from "./merge.js";

const seeded = { seed: 15, numRuns: 500 };
const { json } = fc.letrec((tie) => ({
  json: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(1, 2, "a", "b", null),
    fc.array(tie("json"), { maxLength: 4 }),
    fc.dictionary(fc.constantFrom("id", "x", "constructor"), tie("json"), { noNullPrototype: true }),
  ),
}));

test("where only one side changed, the merge is that side, and Undo gives the first value again", () => {
  fc.assert(
    fc.property(json, json, (base, other) => {
      expect(merge(base, other, base)).toMatchObject({ refused: [] });
      expect(merge(base, other, base).value).toEqual(other);
      expect(merge(base, base, other)).toEqual({ value: other, changes: [], refused: [] });
    }),
    seeded,
  );
});

test("whatever the model proposes, what the person wrote is still there", () => {
  const typeInto = (value, picks) => {
    if (typeof value !== "object" || !value) return picks.pop() ? `typed ${picks.length}` : value;
    const entries = Object.entries(value).map(([key, field]) => [key, typeInto(field, picks)]);
    return Array.isArray(value) ? entries.map(([, field]) => field) : Object.fromEntries(entries);
  };
  const typedIn = (value) => (JSON.stringify(value).match(/typed \d+/g) ?? []).sort();
  fc.assert(
    fc.property(json, json, fc.array(fc.boolean(), { minLength: 12 }), (base, proposed, picks) => {
      const current = typeInto(base, [...picks]);
      expect(typedIn(merge(base, proposed, current).value)).toEqual(typedIn(current));
    }),
    seeded,
  );
});

const task = (text, done = false) => ({ text, done });

test.each([
  ["both add", ["a"], ["a", "m"], ["a", "p"], ["a", "p", "m"], 0],
  [
    "an edit follows an item that moved",
    [task("a"), task("b")],
    [task("a", true), task("b")],
    [task("b"), task("a")],
    [task("b"), task("a", true)],
    0,
  ],
  [
    "an edit does not pass to the next item",
    [task("a"), task("b")],
    [task("a", true), task("b")],
    [task("b")],
    [task("b")],
    1,
  ],
  ["two fields of one item", [task("a")], [task("a", true)], [task("ab")], [task("ab", true)], 0],
  [
    "an edited item is not removed",
    [task("a"), task("b")],
    [task("b")],
    [task("ab"), task("b")],
    [task("ab"), task("b")],
    1,
  ],
  ["both reorder", [1, 2, 3], [2, 1, 3], [1, 3, 2], [1, 3, 2], 1],
])("lists: %s", (_, base, proposed, current, value, refused) => {
  const merged = merge(base, proposed, current);
  expect([merged.value, merged.refused.length]).toEqual([value, refused]);
});

test("a patch follows RFC 6902, changes nothing in place, and cannot reach a prototype", () => {
  const document = Object.freeze({ "a/b": Object.freeze([1, 2]) });
  const patch = [
    { op: "add", path: "/a~1b/1", value: 9 },
    { op: "move", from: "/a~1b/0", path: "/a~1b/-" },
    { op: "copy", from: "/a~1b", path: "/c" },
    { op: "remove", path: "/c/0" },
    { op: "test", path: "/c", value: [2, 1] },
  ];
  expect(applyPatch(document, patch)).toEqual({ "a/b": [9, 2, 1], c: [2, 1] });
  for (const path of ["/__proto__/x", "/constructor/prototype/x", "/a~1b/3", "/a~1b/01", "a"]) {
    expect(() => applyPatch(document, [{ op: "add", path, value: 1 }])).toThrow("operation 1");
  }
});
