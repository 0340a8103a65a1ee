import { cleanup, fireEvent, render, screen, waitFor } from "@testing-library/react";
import fc from "fast-check";
import { renderToString } from "react-dom/server";
import { afterEach, beforeAll, expect, test, vi } from "vitest";
import { chunkSizes, documents, prefixes } from "#support/data/markdown";
import { baseLabels, LabelsContext } from "../components/labels/labels.js";
import { Markdown } from "./markdown.js";

const show = (text, props = {}) => render(<Markdown text={text} {...props} />).container;

/** Attribute order follows the order of updates, and means nothing. */
const shape = (node) =>
  node.nodeType === Node.TEXT_NODE
    ? node.data
    : [node.tagName, [...node.attributes].map((a) => `${a.name}=${a.value}`).sort(), [...node.childNodes].map(shape)];

beforeAll(async () => {
  const page = show("&copy;\n```ts\nconst a\n```");
  expect(page.textContent).not.toContain("&copy;");
  await waitFor(() => expect(page.textContent).toContain("©"), { timeout: 20_000 });
  await waitFor(() => expect(page.querySelector(".sl-md-keyword")).not.toBeNull(), { timeout: 20_000 });
  cleanup();
}, 30_000);
afterEach(cleanup);

test("any chunking ends in the same DOM as the whole text", { timeout: 120_000 }, () => {
  fc.assert(
    fc.property(documents, chunkSizes, (text, sizes) => {
      const view = render(<Markdown text="" streaming />);
      for (const prefix of prefixes(text, sizes)) view.rerender(<Markdown text={prefix} streaming />);
      view.rerender(<Markdown text={text} />);
      expect(shape(view.container)).toEqual(shape(show(text)));
      cleanup();
    }),
    { seed: 8, numRuns: 60 },
  );
});

const REPLY = `## Sales **up**

Some **bold _and lean_** text, \`code\`, ~~old~~ &amp; [a link](https://a.test/x_y).
- one
- [x] two

1. first

2. second

| Region | Total |
| :-- | --: |
| **North** | 12 |
| South | 7 |

> quoted

\`\`\`
plain
\`\`\`

The end.`;

test("while streaming, no mark shows, no text is taken back and no element is replaced", () => {
  const view = render(<Markdown text="" streaming />);
  let elements = [];
  let text = "";
  const check = () => {
    const now = view.container.textContent.replaceAll("Copy code", "").replace(/\s/g, "");
    expect(now).not.toMatch(/[*_`~|#[\]()>-]|&am/);
    expect(now.slice(0, text.length)).toBe(text);
    expect(elements.filter((element) => !element.isConnected).map((element) => element.outerHTML)).toEqual([]);
    text = now;
    elements = [...view.container.querySelectorAll("*")];
  };
  for (const prefix of prefixes(REPLY)) {
    view.rerender(<Markdown text={prefix} streaming />);
    check();
  }
  view.rerender(<Markdown text={REPLY} />);
  check();
  expect(text).toContain("Theend.");
});

test("finished blocks do not render again, also when the stream ends", () => {
  const loadImage = vi.fn(() => "Load");
  const labels = { ...baseLabels, loadImage };
  const wrapper = ({ children }) => <LabelsContext.Provider value={labels}>{children}</LabelsContext.Provider>;
  const image = "![a](https://a.test/a.png)";
  const start = `${image}\n\n- ${image}\n- b\n\n| h |\n|---|\n| ${image} |\n| next`;
  const view = render(<Markdown text={start} streaming />, { wrapper });
  expect(loadImage).toHaveBeenCalledTimes(3);
  const rest = ` |\n| c |\n| d |\n\n${REPLY}`;
  for (const prefix of prefixes(rest, [5])) view.rerender(<Markdown text={start + prefix} streaming />);
  view.rerender(<Markdown text={start + rest} />);
  expect(loadImage).toHaveBeenCalledTimes(3);
});

test("tables, tasks, numbering and strikethrough follow GFM", () => {
  const page = show("| a | b |\n|:-:|--:|\n| x \\| y | ~~z~~ |\n\n- [x] done\n\n- [ ] open\n\n3. three");
  expect([...page.querySelectorAll("td")].map((td) => [td.textContent, td.dataset.align])).toEqual([
    ["x | y", "center"],
    ["z", "right"],
  ]);
  expect(page.querySelector("td del")).not.toBeNull();
  expect(screen.getAllByRole("checkbox").map((box) => [box.checked, box.parentElement.textContent])).toEqual([
    [true, "done"],
    [false, "open"],
  ]);
  expect(page.querySelector("ol").getAttribute("start")).toBe("3");
});

test("single tildes strike nothing out", () => {
  expect(show("5~10 or 20~30").textContent).toBe("5~10 or 20~30");
});

test("entities are decoded once, and not in code", () => {
  const page = show("&lt;a&gt; &copy; &euro; &Omega; &#x1F600; &#38;lt; &amp;amp; \\&amp; &#0; &nope; `&lt;`");
  expect(page.textContent).toBe("<a> © € Ω 😀 &lt; &amp; &amp; \ufffd &nope; &lt;");
});

test.each(["<script>alert(1)</script>", 'a <img src="https://a.test/x" onerror="x()"> b', "<!-- note -->"])(
  "raw HTML shows as text: %s",
  (html) => {
    const page = show(html);
    expect(page.textContent).toBe(html);
    expect(page.querySelector("p").children).toHaveLength(0);
  },
);

test.each([
  "[x](javascript:alert(1))",
  "[x](JaVaScRiPt:alert(1))",
  "[x](java&#9;script:alert(1))",
  "[x](&#106;avascript:alert(1))",
  "[x](data:text/html,hi)",
  "[x](file:///etc/hosts)",
  "<javascript:x>",
  "[x][r]\n\n[r]: vbscript:x",
  "[x][constructor]",
])("%j makes no link", (text) => {
  const page = show(text);
  expect(page.querySelector("a")).toBeNull();
  expect(page.textContent).toContain("x");
});

test("safe links open apart from the page", () => {
  show("[a](https://a.test/?x=1&amp;y=2) [b](/orders) me@a.test [c][r]\n\n[r]: tel:123");
  const links = screen.getAllByRole("link");
  expect(links.map((a) => a.getAttribute("href"))).toEqual([
    "https://a.test/?x=1&y=2",
    "/orders",
    "mailto:me@a.test",
    "tel:123",
  ]);
  expect(links.map((a) => a.rel)).toEqual(Array(4).fill("noopener noreferrer"));
});

test.each([
  "![x](https://b.test/p.png)",
  "![x][r]\n\n[r]: https://b.test/p.png",
  "![x](//b.test/p.png)",
  "![x](https://a.test@b.test/p.png)",
  "[![x](https://b.test/p.png)](https://a.test)",
])("%j waits for a click", (text) => {
  const page = show(text, { imageOrigins: ["https://a.test"] });
  expect(page.querySelector("img, a button")).toBeNull();
  fireEvent.click(screen.getByRole("button", { name: /Load image from b\.test/ }));
  expect(new URL(page.querySelector("img").src).host).toBe("b.test");
  expect(document.activeElement).toBe(page.querySelector("img"));
});

test("only allowed origins and embedded pictures show at once", () => {
  const urls = ["https://a.test/p", "data:image/png;base64,AAAA", "https://a.test.b.test/p", "http://a.test/p", "/p"];
  const page = show([...urls, "data:image/svg+xml,x"].map((url) => `![x](${url})`).join(" "), {
    imageOrigins: ["https://a.test/"],
  });
  expect([...page.querySelectorAll("img")].map((image) => image.src)).toEqual(urls.slice(0, 2));
  expect(screen.getAllByRole("button")).toHaveLength(3);
});

test("a click does not allow the image that later takes its place", () => {
  const view = render(<Markdown text="![x](https://a.test/1)" />);
  fireEvent.click(screen.getByRole("button"));
  view.rerender(<Markdown text="![x](https://b.test/2)" />);
  expect(view.container.querySelector("img")).toBeNull();
});

test.each(
  Object.entries({
    quotes: `${">".repeat(10_000)} x`,
    lists: `${"- ".repeat(10_000)}x`,
    emphasis: `${"*a ".repeat(10_000)}x${" a*".repeat(10_000)}`,
    brackets: `${"[".repeat(20_000)}x`,
    links: `${"[a](".repeat(10_000)}x`,
    "padded table": `${"|a".repeat(3000)}|\n${"|-".repeat(3000)}|\n${"x\n".repeat(3000)}x`,
    dollars: `${"$ \\( ".repeat(20_000)}x`,
    blanks: `**a**${" ".repeat(60_000)}x`,
    lines: `- a${"\n=".repeat(30_000)}`,
    length: `# ${"word ".repeat(110_000)}`,
  }),
)("pathological input shows as plain text: %s", (_, text) => {
  expect(() => show(text, { streaming: true })).not.toThrow();
  expect(show(text).textContent === text).toBe(true);
});

test("renders on a server, without style attributes", () => {
  const html = renderToString(
    <Markdown text={`${REPLY}\n\n![x](https://b.test/p.png)\n\n\`\`\`ts\nconst a\n\`\`\``} />,
  );
  expect(html).toContain("<table");
  expect(html).not.toMatch(/style=|<img/);
});
