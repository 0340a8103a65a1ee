import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { Markdown } from "../../markdown/markdown.js";
import { citationsOf, withCitations } from "./cite.js";

test("a number follows its passage, a cut sentence is whole again, and only web addresses become links", () => {
  const content = ["High at six ", "and low at noon", "."].map((text) => ({ type: "text", text }));
  const byProducts = [
    { type: "source", url: "https://b.example/unused", title: "Unused" },
    { type: "source", url: "https://a.example/x y", title: "Tides", offset: 12 },
    { type: "source", url: "javascript:alert(1)", title: "Odd", offset: 27 },
    { type: "source", url: "https://a.example/x y", offset: 27 },
  ];
  const citations = citationsOf({ byProducts }, [{ title: "Handbook" }, 7, null]);
  expect(citations.map(({ title }) => title)).toEqual(["Tides", "Odd", "Unused", "Handbook"]);
  const one = "[[1]](<https://a.example/x%20y>)";
  expect(withCitations(content, citations, []).map(({ text }) => text)).toEqual([
    "",
    "",
    `High at six\u00a0${one} and low at noon\u00a0${one} [2].`,
  ]);
  expect(renderToStaticMarkup(createElement(Markdown, { text: one }))).toMatch(
    /href="https:[^"]+x%20y"[^>]*>\[1\]<\/a>/,
  );
});
