import { cleanup, fireEvent, render, screen, waitFor } from "@testing-library/react";
import { afterEach, beforeAll, expect, test } from "vitest";
import { prefixes } from "#support/data/markdown";
import { Markdown } from "./markdown.js";

const show = (text, props = {}) => render(<Markdown text={text} {...props} />).container;
const texts = (page, selector) => [...page.querySelectorAll(selector)].map((element) => element.textContent);
const formulas = (page) => texts(page, "math").map((text) => text.replace(/[\s\u2061]/g, ""));

beforeAll(async () => {
  const page = show("$x$");
  await waitFor(() => expect(page.querySelector("math")).not.toBeNull(), { timeout: 20_000 });
  cleanup();
}, 30_000);
afterEach(cleanup);

test.each([
  ["$$a*b + c*d$$", ["a∗b+c∗d"]],
  ["So \\(5\\,000 \\times 8\\%\\) is due", ["5000×8%"]],
  ["\\(8% + 1\\)", ["8%+1"]],
  ["Then:\n$$\na\n=\nb\n- c\n$$\nDone", ["a=b−c"]],
  ["1. Step:\n   \\[\n   a_1\n   =\n   b_1\n   \\]\n2. Next", ["a1=b1"]],
  ["> $$\n> a\n> + b\n> $$", ["a+b"]],
  ["So $$a\n=\nb$$ holds", ["a=b"]],
  ["*Both $a_i^*$ and \\(b^*\\) count*", ["ai∗", "b∗"]],
  ["For $x$, $2x + 1$ costs $5.", ["x", "2x+1"]],
  ["面积是$\\pi r^2$。", ["πr2"]],
  ["| a |\n|---|\n| $x^2$ |", ["x2"]],
])("%j is typeset", (text, expected) => {
  const page = show(text);
  expect(formulas(page).map((formula) => formula.replaceAll("*", "∗"))).toEqual(expected);
  expect(page.querySelector("h1, h2")).toBeNull();
  expect(page.textContent.replace("$5", "")).not.toMatch(/[$\\]/);
});

test.each([
  "2*3*4",
  "a*b + c*d",
  "(a+b)*(c+d)*2 and 2*π*r",
  "2**3 + 4**2",
  "From $5 to $10, or $5-$10, $5/$10",
  "5$ or 10$, US$5 and CA$",
  "价格$5，折扣后$4，单位是$。",
  "It costs $5 (prices in $).",
  "Cheap ($$) or dear ($$$), from $$ to $$",
  "$HOME/$USER",
  // biome-ignore lint/suspicious/noTemplateCurlyInString: the text is about placeholders
  "Join ${a}${b}, ${dir}_${name} or $${low} to $${high}",
  "Use [^a-z] here",
  "$$\\nonsense{a*b*c}$$",
])("%j stays as written", (text) => {
  const page = show(text);
  expect(page.textContent).toBe(text);
  expect(page.querySelector("math, em, strong")).toBeNull();
});

test("code and escaped marks hold no formula, and a formula no link or picture", () => {
  const page = show("`$a$` \\$b\\$ \\[1\\] $\\href{https://a.test}{c}$ $\\includegraphics{https://a.test/p}$");
  expect(page.textContent).toContain("$a$ $b$ [1]");
  expect(page.querySelector("math, a, img, [href]")).toBeNull();
});

test.each([
  ["**状态：**已发货", "状态："],
  ["**价格：**100", "价格："],
  ["这是**“重点”**内容", "“重点”"],
  ["これは**重要（必須）**です", "重要（必須）"],
  ["**배송(택배)**은 무료", "배송(택배)"],
  ["**الحالة:**تم الشحن", "الحالة:"],
  ["好，**是**。**不**", "是"],
  ["**2*3** is six", "2*3"],
  ["**$5** or **$10**", "$5"],
  ["the **1**st", "1"],
])("%j is bold", (text, bold) => {
  const page = show(text);
  expect(texts(page, "strong")[0]).toBe(bold);
  expect(page.textContent).toBe(text.replaceAll("**", ""));
});

test.each([
  ["https://example.org/help。请查看。", "https://example.org/help"],
  ["请看https://example.org/help了解详情", "https://example.org/help"],
  ["（https://example.org/a?b=1）です", "https://example.org/a?b=1"],
  ["https://example.org/help에서 확인", "https://example.org/help"],
  ["https://zh.example.org/wiki/北京，好", "https://zh.example.org/wiki/北京"],
  ["راجع https://example.org/help، ثم عد", "https://example.org/help"],
])("the link in %j ends with its address", (text, address) => {
  const page = show(text);
  expect(texts(page, "a")).toEqual([address]);
  expect(page.textContent).toBe(text);
});

test("a paragraph takes the direction of most of its words", () => {
  const page = show("API هو واجهة برمجة التطبيقات\n\nThe word שלום means peace\n\n- iPhone متوفر الآن");
  expect([...page.querySelectorAll("p, ul")].map((block) => block.getAttribute("dir"))).toEqual(["rtl", "auto", "rtl"]);
});

test("<br> breaks a line in a cell, but not in code", () => {
  const page = show("| a |\n|---|\n| one<br>two<BR />`<br>` |");
  expect(page.querySelectorAll("td br")).toHaveLength(2);
  expect(page.querySelector("td").textContent).toBe("onetwo<br>");
});

test("a footnote keeps its text, and its mark leads to it", () => {
  const page = show("Up 4%[^1], net[^tax].\n[^1]: Unaudited\n[^tax]: See **page 3**,\n    second table.");
  expect(texts(page, "p")).toEqual(["Up 4%[1], net[tax].", "[1] Unaudited", "[tax] See page 3,second table."]);
  fireEvent.click(screen.getByRole("button", { name: "Note tax" }));
  expect(document.activeElement.textContent).toContain("page 3");
});

test("a reply that broke off inside bold text shows no marks and loses no words", () => {
  const page = show("The total is **about 4", { cutShort: true });
  expect([page.textContent, ...texts(page, "strong")]).toEqual(["The total is about 4", "about 4"]);
  expect(show("So:\n$$\na + b", { cutShort: true }).textContent).toContain("a + b");
});

test("a formula that is arriving shows no TeX and no heading", () => {
  const view = render(<Markdown text="" streaming />);
  for (const prefix of prefixes("So \\(a*b\\) gives\n$$\n\\frac{a}{b}\n=\nc\n$$\nand (2)*3*4.")) {
    view.rerender(<Markdown text={prefix} streaming />);
    expect(view.container.textContent).not.toMatch(/\\|\$/);
    expect(view.container.querySelector("h1, em")).toBeNull();
  }
  expect(formulas(view.container)).toHaveLength(2);
});
