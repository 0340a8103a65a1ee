import fc from "fast-check";
import { expect, test } from "vitest";
import { chunkSizes, documents, prefixes } from "#support/data/markdown";
import { toLines } from "./code-lines.js";
import { highlight } from "./highlight.js";
import { parse } from "./parse.js";
import { closeInline } from "./unfinished.js";

const repeat = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join("\n");

test("resuming at a checkpoint gives what lexing from the start gives, at every step", () => {
  fc.assert(
    fc.property(documents, chunkSizes, (text, sizes) => {
      let state = parse("", true);
      for (const prefix of prefixes(text, sizes)) {
        state = parse(prefix, true, state);
        const fresh = parse(prefix, true);
        expect(state.blocks).toEqual(fresh.blocks);
        expect(state.links).toEqual(fresh.links);
      }
    }),
    { seed: 5, numRuns: 200 },
  );
});

test.each(
  Object.entries({
    paragraphs: repeat(400, (n) => `Paragraph **${n}**\n`),
    list: repeat(400, (n) => `- item **${n}**`),
    "loose ordered list": repeat(400, (n) => `${n + 1}. item\n   - child\n`),
    table: `| a | b |\n|---|---|\n${repeat(400, (n) => `| row | ${n} |`)}`,
    code: `\`\`\`ts\n${repeat(400, (n) => `const a${n} = 1;`)}\n\`\`\``,
  }),
)("only the end of a long text is lexed again: %s", (_, text) => {
  let state = parse("", true);
  for (const prefix of prefixes(text, [7])) {
    state = parse(prefix, true, state);
    expect(prefix.length - state.checkpoint.offset).toBeLessThan(100);
  }
  expect(parse(text, false, state).blocks).toBe(state.blocks);
});

test("a text that is replaced, not extended, starts afresh", () => {
  const before = parse("a\n\nb\n\nc\n\nd", true);
  expect(parse("x\n\nb\n\nc\n\nde", true, before).blocks.map((block) => block.text)).toEqual(["x", "b", "c", "de"]);
});

test.each([
  ["a **bo", "a **bo**"],
  ["a **bold ", "a **bold**"],
  ["a **bold*", "a **bold**"],
  ["a **", "a"],
  ["**a *b", "**a *b***"],
  ["**a `c", "**a `c`**"],
  ["a `", "a"],
  ["a `x*y", "a `x*y`"],
  ["~~old", "~~old~~"],
  ["see [the do", "see the do"],
  ["see [the **docs**](https://a.te", "see the **docs**"],
  ["see ![chart](https://a.test/p", "see"],
  ["rows[0", "rows[0"],
  ["2 * 3 and 2*3 and snake_case", "2 * 3 and 2*3 and snake_case"],
  ["[a](https://a.test/_x) b", "[a](https://a.test/_x) b"],
  ["a &am", "a"],
  ["a \ud83d", "a"],
])("unfinished %j shows as %j", (text, shown) => {
  expect(closeInline(text)).toBe(shown);
});

test("colouring a growing block reads only its end, and keeps a long comment one colour", () => {
  const statements = repeat(100, (n) => `const a${n} = "x";`);
  const code = `${statements}\n/*\n${repeat(30, () => "const inside")}\n*/\n${statements}`;
  let longest = 0;
  const counting = (piece, language) => {
    longest = Math.max(longest, piece.length);
    return highlight(piece, language);
  };
  let state = toLines("", "ts");
  for (const prefix of prefixes(code, [11])) state = toLines(prefix, "ts", counting, state);
  expect(longest).toBeLessThan(code.length / 4);
  expect(state.lines).toEqual(toLines(code, "ts", highlight).lines);
  expect(state.lines.slice(101, 131)).toEqual(Array(30).fill([{ text: "const inside", colour: "comment" }]));
  expect(state.lines.at(-1)[0]).toEqual({ text: "const", colour: "keyword" });
});

test.each([
  ["Python", "def f(): # note", "def"],
  ["sql", "SELECT 1", "SELECT"],
  ["bash", "if true; then", "if"],
  ["c++", "return 1;", "return"],
  ["diff", "-old", "-old"],
  ["constructor", "if", undefined],
])("colours %s", (language, code, keyword) => {
  expect(highlight(code, language)?.[0].find((span) => span.colour === "keyword").text).toBe(keyword);
});
