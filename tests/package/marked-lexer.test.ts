import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import fc from "fast-check";
import * as whole from "marked";
import { expect, test } from "vitest";
import { documents } from "#support/data/markdown";
import { droppable } from "../../scripts/marked-lexer.js";

test("the marked that we publish lexes as the whole one does", async () => {
  const code = droppable(readFileSync(createRequire(import.meta.url).resolve("marked"), "utf8"));
  const published = await import(`data:text/javascript;base64,${Buffer.from(code).toString("base64")}`);
  const lex = ({ Lexer }, text) => new Lexer({ gfm: true, breaks: true }).lex(text);
  fc.assert(
    fc.property(documents, (text) => void expect(lex(published, text)).toEqual(lex(whole, text))),
    { seed: 7, numRuns: 150 },
  );
});
