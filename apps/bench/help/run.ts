// npx tsx apps/bench/help/run.ts <folder of HTML pages>, from the root.
import { readdirSync, readFileSync } from "node:fs";
import { cpus, loadavg } from "node:os";
import { join } from "node:path";
import type { ToolContext } from "sightline";
import { type HelpDocument, type HelpResult, helpSearch } from "sightline/server";
import { DJANGO_QUESTIONS } from "./django-questions.js";

type Case = [query: string, isRight: (url: string) => boolean];

const LARGE = { pages: 10_000, characters: 2000 };
const MAX_CASES = 500;
const folder = process.argv[2];
if (!folder) throw new Error("Name a folder of HTML pages, such as /usr/share/doc/python-django-doc/html.");

function textOf(html: string): string {
  return html
    .replace(/<(script|style)[\s\S]*?<\/\1>|<[^>]*>|&#?\w+;|¶/g, " ")
    .replace(/\s*\n\s*/g, "\n")
    .trim();
}

const pages = readdirSync(folder, { recursive: true, encoding: "utf8" })
  .filter((url) => url.endsWith(".html") && !/^(_modules|genindex|py-modindex|contents|index)/.test(url))
  .sort()
  .map((url) => {
    // Django's sidebar repeats the headings.
    const [html = ""] = readFileSync(join(folder, url), "utf8").split('id="sidebar"');
    const headings = Array.from(html.matchAll(/<h[23][^>]*>([\s\S]*?)<\/h[23]>/g), ([, inner = ""]) => textOf(inner));
    return { url, title: textOf(/<title[\s\S]*?<\/title>/.exec(html)?.[0] ?? url), text: textOf(html), headings };
  });

function searchOf(documents: HelpDocument[]): (query: string) => string[] {
  const tool = helpSearch({ documents });
  return (query) => (tool.execute({ query }, {} as ToolContext) as HelpResult).sources.map(({ url }) => url);
}

/** Swaps two letters in the middle of the longest word. */
function mistyped(query: string): string {
  const [word = ""] = (query.match(/\p{L}+/gu) ?? []).sort((a, b) => b.length - a.length);
  const at = word.length >> 1;
  return word.length < 4
    ? query
    : query.replace(word, word.slice(0, at - 1) + word[at] + word[at - 1] + word.slice(at + 1));
}

const all = pages.flatMap(({ url, headings }) =>
  headings.map((heading) => ({ url, heading: heading.replace(/^[\d.\s]+/, "") })),
);
const unique = all.filter(({ heading }) => heading && all.filter((other) => other.heading === heading).length === 1);
const headings = unique
  .filter((_, at) => at % Math.ceil(unique.length / MAX_CASES) === 0)
  .map(({ url, heading }): Case => [heading, (found) => found === url]);
const questions = DJANGO_QUESTIONS.filter(([, right]) => pages.some(({ url }) => right.test(url))).map(
  ([question, right]): Case => [question, (url) => right.test(url)],
);
const withMistakes = (cases: Case[]): Case[] => cases.map(([query, isRight]) => [mistyped(query), isRight]);
const sets = {
  headings,
  "headings, mistyped": withMistakes(headings),
  questions,
  "questions, mistyped": withMistakes(questions),
};

const search = searchOf(pages);
console.log(`${pages.length} pages. ${cpus()[0]?.model}, load ${loadavg()[0]}`);
for (const [name, cases] of Object.entries(sets)) {
  const ranks = cases.map(([query, isRight]) => search(query).findIndex(isRight));
  const count = (holds: (rank: number) => boolean): number => ranks.filter(holds).length;
  console.log(`${name}: of ${cases.length}, ${count((rank) => rank === 0)} first, ${count((rank) => rank >= 0)} found`);
}

const whole = pages.map(({ text }) => text).join("\n");
const large = Array.from({ length: LARGE.pages }, (_, at) => {
  const start = (at * LARGE.characters) % (whole.length - LARGE.characters);
  return {
    url: `/${at}`,
    title: pages[at % pages.length]?.title ?? "",
    text: whole.slice(start, start + LARGE.characters),
  };
});
const [began, heapBefore] = [performance.now(), process.memoryUsage().heapUsed];
const searchLarge = searchOf(large);
const heap = (process.memoryUsage().heapUsed - heapBefore) / 1e6;
console.log(
  `${LARGE.pages} pages: indexed in ${((performance.now() - began) / 1000).toFixed(1)} s, heap +${heap.toFixed(0)} MB`,
);
const times = [...Object.values(sets).flatMap((cases) => cases.map(([query]) => query)), "the", "a the of to"]
  .map((query) => {
    const start = performance.now();
    searchLarge(query);
    return performance.now() - start;
  })
  .sort((a, b) => a - b);
const at = (share: number): string => `${times[Math.floor((times.length - 1) * share)]?.toFixed(1)} ms`;
console.log(`${times.length} searches: median ${at(0.5)}, 95th ${at(0.95)}, 99th ${at(0.99)}, slowest ${at(1)}`);
