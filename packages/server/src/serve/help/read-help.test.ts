import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { user } from "#support/runtime/harness";
import { folderOf, refusalOf, serve } from "#support/runtime/serve";
import { readHelp } from "./read-help.js";

const read = (files, url = "https://example.com/") => readHelp({ folder: folderOf(files), url }, expect.unreachable);
const ansi = (text) => Buffer.from(text.replace("€", "\x80"), "latin1");

const TEXT = "# Café refunds\n\nA refund of 5 € goes back to the café's card.";
const WINDOWS = TEXT.replaceAll("\n", "\r\n");
const CONTENT = `<h1>Caf&eacute; refunds<a class="headerlink" href="#">¶</a></h1>
  <p>A <b>re</b>fund of 5 € goes
     back to the café's card.<!-- ask legal --><script>track()</script>`;

test.each([
  ["clean.md", TEXT],
  ["notepad.MD", `\uFEFF${WINDOWS}\r\n`],
  ["unicode.txt", Buffer.from(`\uFEFF${WINDOWS}`, "utf16le")],
  ["big-endian.txt", Buffer.from(`\uFEFF${WINDOWS}`, "utf16le").swap16()],
  ["ansi.txt", ansi(WINDOWS)],
  ["jekyll.markdown", `\uFEFF---\r\nlayout: page\r\n# owner: Ada\r\n---\r\n${WINDOWS}\r\n<!-- ask legal -->`],
  ["site.html", `<title>Shop</title><h1>Shop</h1><div>Home</div><main>${CONTENT}</main><footer>© Shop`],
  ["sphinx.html", `<div class="sidebar">Index</div><div role="main">${CONTENT}</div>`],
  ["word.htm", ansi(`<meta http-equiv=Content-Type content="text/html; charset=windows-1252">${CONTENT}`)],
  ["resaved.html", `<meta charset="iso-8859-1"><style>p{}</style><nav>Home</nav>${CONTENT}</p><footer>© Shop`],
])("%s gives the same page as a clean file", async (name, content) => {
  expect(await read({ [name]: content })).toEqual([
    { title: "Café refunds", url: `https://example.com/${name}`, text: TEXT },
  ]);
});

test("a title comes from the front matter, the first heading or the file's name", async () => {
  const pages = await read({
    "a.md": '---\ntitle: "Tax: the basics"\n---\n# Other',
    "b.rst": "=====\nUsers\n=====\n\nText",
    "c_first-steps.md": "```sh\n# install\n```",
    "d.txt": Buffer.from("95d48be082cd8edc82b582a282cd82b882c582b7814282a897e782cd82b182bf82e782c582b78142", "hex"),
  });
  expect(pages.map(({ title }) => title)).toEqual(["Tax: the basics", "Users", "c first steps", "d"]);
  expect(pages[3].text).toMatch(/^返金は/);
});

test("a page is read in the encoding that it declares, unless it only speaks of one", async () => {
  const pages = await read({
    "a.html": Buffer.from('<meta charset="iso-8859-2"><p>Zg\xb3o\xb6 b\xb3\xb1d', "latin1"),
    "b.html": ansi('<meta charset="iso-8859-1"><p>5 € at the café'),
    "c.html": '\uFEFF<meta charset="utf-8"><p>Café',
    "d.txt": "Never write <meta charset=cp037> in a page.",
  });
  const texts = ["Zgłoś błąd", "5 € at the café", "Café", "Never write <meta charset=cp037> in a page."];
  expect(pages.map(({ text }) => text)).toEqual(texts);
});

test("lists and tables keep their items apart", async () => {
  const html = "<ul><li>One<li><p>Two</ul><table><tr><th>Plan<th>Price<tr><td>Gold<td>9</table>a<br>b";
  expect((await read({ "a.html": html }))[0].text).toBe("- One\n- Two\n\nPlan | Price |\nGold | 9 |\n\na\nb");
});

test.each([
  ["https://example.com/{page}/", ["a%20b%23/", "billing/", ""]],
  ["https://example.com/{page}.html", ["a%20b%23.html", "billing/index.html", "index.html"]],
])("%s gives each page its address", async (url, paths) => {
  const pages = await read({ "a b#.md": "A", "billing/index.md": "B", "index.md": "C" }, url);
  expect(pages.map((page) => page.url)).toEqual(paths.map((path) => `https://example.com/${path}`));
});

test("the model finds and cites a page, and nothing that is not one", async () => {
  const folder = folderOf({
    "billing/refunds.md": TEXT,
    "draft.md": "+++\ndraft = true\n+++\nRefund",
    ".git/notes.md": "Refund",
    "._refunds.md": "\0\0",
    "Saved_files/frame.html": "Refund",
    "empty.md": "",
    "logo.png": "\0",
    "manual.pdf": "%PDF",
    "renamed.txt": "PK\0\0",
    "huge.txt": "Refund ".repeat(1e6),
  });
  symlinkSync(folder, join(folder, "billing/up"));
  const variables = { SIGHTLINE_HELP_FOLDER: folder, SIGHTLINE_HELP_URL: "https://example.com/help" };
  const { mock, run, lines } = await serve(variables);
  expect(lines.map((line) => line.split(" ")[1])).toEqual(["huge.txt", "manual.pdf", "renamed.txt"]);

  mock.reply({ toolCalls: [{ name: "search_help", args: { query: "refund" } }] }, "To the card.");
  expect((await run({ messages: [user()] })).text).toBe("To the card.");
  const found = mock.requests[1].messages.at(-1).text;
  expect(found).toContain("goes back");
  expect(found.match(/https:[\w/.]+/g)).toEqual(["https://example.com/help/billing/refunds.md"]);
  expect(await refusalOf({ ...variables, SIGHTLINE_HELP_FOLDER: folderOf({}) })).toMatch(/has no page/);
});
