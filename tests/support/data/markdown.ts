import fc from "fast-check";

const inline = fc
  .array(
    fc.constantFrom(
      ...["word", "two words", "**bold**", "*lean*", "_under_", "~~gone~~", "`a*b`", "``x`y``", "***both***", "2 * 3"],
      ...["[link](https://a.test/x)", "[ref][r]", "[r]", "![pic](https://b.test/p.png)", "![pic][r]", "rows[0]"],
      ...["&amp;", "&#x1F600;", "😀", "<b>", "\\*", "https://c.test", "snake_case", "#tag", "שלום", "*", "`", "["],
      ...["$x*y$", "$5", "\\(a_1\\)", "2*3*4", "note[^1]", "**状态：**好", "<br>"],
    ),
    { minLength: 1, maxLength: 4 },
  )
  .map((parts) => parts.join(" "));

const lines = (line, maxLength) => fc.array(line, { minLength: 1, maxLength, size: "max" });
const prefixed = (...prefixes) => fc.tuple(fc.constantFrom(...prefixes), inline).map((parts) => parts.join(""));
const gap = fc.constantFrom("\n", "\n", "\n\n", "\n\n", "\n\n\n");

const code = lines(
  fc.constantFrom("const a = 1;", "  call(`x", "y`);", "/* note", "*/", "", "\ttab", "``", "# no", "- no", '"s"'),
  40,
).map((body) => body.join("\n"));

const block = fc.oneof(
  inline,
  prefixed("# ", "### ", "> ", "> - ", "    ", "  ", "<div>", "#"),
  fc.constantFrom("---", "===", "[r]: https://r.test/r", '[r]: https://r.test/2 "Title"', "-", "1.", "#", "```"),
  fc.constantFrom("$$\na\n=\nb\n$$", "\\[\na\n+ b\n\\]", "$$a^2$$", "[^1]: A *note*"),
  fc.tuple(lines(prefixed("- ", "- ", "- [x] ", "- [ ] ", "  - ", "  ", "* "), 8), gap).map(([l, g]) => l.join(g)),
  fc.tuple(lines(prefixed("1. ", "7. ", "12. ", "   - ", "   "), 8), gap).map(([l, g]) => l.join(g)),
  lines(fc.tuple(inline, inline), 8).map(
    (rows) => `| a | b |\n|:--|--:|\n${rows.map((r) => `| ${r.join(" | ")} |`).join("\n")}`,
  ),
  fc
    .tuple(fc.constantFrom("```ts", "```", " ```js", "~~~py"), code)
    .map(([f, c]) => `${f}\n${c}\n${f.trim().slice(0, 3)}`),
);

export const documents = fc
  .tuple(lines(fc.tuple(block, gap), 8), fc.constantFrom("\n", "\n", "\r\n"))
  .map(([parts, newline]) => parts.flat().slice(0, -1).join("").replaceAll("\n", newline));

export const chunkSizes = lines(fc.integer({ min: 1, max: 40 }), 6);

/** The growing text, in chunks of the given sizes in turn. */
export function* prefixes(text, sizes = [1]) {
  for (let end = 0, index = 0; end < text.length; index++) {
    end += sizes[index % sizes.length];
    yield text.slice(0, end);
  }
}
