import fc from "fast-check";
import { expect, test } from "vitest";
import { differenceOf } from "./difference.js";

const line = (reference, name = "", depth = 0) => ({
  reference,
  role: "text",
  depth,
  text: `${"  ".repeat(depth)}[${reference}] text "${name}"`,
});
const textOf = (before, after) => differenceOf(before, after).map(({ text }) => text);

test("gives new and changed lines with their place, and no text of what has gone", () => {
  const before = [line("a1"), line("a2", "Secret"), line("a3", "Inside", 1), line("a4", "Draft"), line("a5")];
  expect(textOf(before, [line("a1"), line("a4", "Sent"), line("a5"), line("a6", "Saved")])).toEqual([
    "No longer shown, with all they held: [a2] text",
    "Changed:",
    '[a4] text "Sent"',
    "After [a5]:",
    '[a6] text "Saved"',
  ]);
  expect(textOf(before, before)).toEqual([]);
});

/** Reads a difference as the model must: a line that it does not list still follows the one that it did. */
function apply(before, difference) {
  const referenceOf = (text) => text.match(/\[(\w+)\]/)?.[1];
  const gone = difference.find((text) => text.startsWith("No longer")) ?? "";
  let goneDepth = Infinity;
  const kept = before.filter(({ reference, depth }) => {
    if (depth <= goneDepth) goneDepth = gone.includes(`[${reference}]`) ? depth : Infinity;
    return goneDepth === Infinity;
  });
  const texts = new Map(kept.map(({ reference, text }) => [reference, text]));
  const follows = new Map();
  let previous;
  for (const text of difference.filter((text) => text !== gone)) {
    if (text.endsWith(":")) previous = text === "Changed:" ? undefined : (referenceOf(text) ?? "top");
    else {
      texts.set(referenceOf(text), text);
      if (previous) follows.set(previous, referenceOf(text));
      previous = referenceOf(text);
    }
  }
  const order = ["top", ...kept.map(({ reference }) => reference)];
  const lines = [];
  for (let at = "top", lastKept = "top"; lines.length < texts.size; lines.push(texts.get(at))) {
    at = follows.get(at) ?? order[order.indexOf(lastKept) + 1];
    if (order.includes(at)) lastKept = at;
  }
  return lines;
}

test("the old outline and the difference add up to the new one", () => {
  const outline = fc
    .uniqueArray(fc.tuple(fc.nat(9), fc.constantFrom("", "", "x"), fc.constantFrom(0, 0, 1)), {
      selector: ([id]) => id,
    })
    .map((lines) => lines.map(([id, name, depth]) => line(`a${id}`, name, depth)));
  fc.assert(
    fc.property(outline, outline, (before, after) => {
      expect(apply(before, textOf(before, after))).toEqual(after.map(({ text }) => text));
    }),
    { seed: 13, numRuns: 1000 },
  );
});
