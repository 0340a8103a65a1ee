import { CopilotError } from "#core/errors";
import { textSearch } from "#core/search/text-search";
import { standardSchema, type Tool, type ToolSchema, type Validation } from "#core/tools/tool";
import { passagesOf } from "./passages.js";

export interface HelpDocument {
  title: string;
  /** Where the person can read it: a web address, or a path in the app. */
  url: string;
  /** Plain text or Markdown. */
  text: string;
}

export interface HelpSearchOptions {
  documents: readonly HelpDocument[];
}

export interface HelpResult {
  /** The best pages first, each with its best passages as `text`. */
  sources: HelpDocument[];
}

const MAX_PASSAGES = 100;
const MAX_PAGES = 5;
/** Of the best page's score. The person sees every source, and one far below shares only a word such as "of". */
const MIN_SHARE = 0.35;
const PASSAGES_PER_PAGE = 2;
/** A page that is about the topic has several good passages. Each counts for less than the last, or length would win. */
const NEXT_PASSAGE_WEIGHT = 0.3;

const QUERY_SCHEMA = {
  type: "object",
  properties: { query: { type: "string", description: "A few keywords, in the language of the help pages." } },
  required: ["query"],
};

function checkQuery(value: unknown): Validation<{ query: string }> {
  const { query } = Object(value);
  const isGiven = typeof query === "string" && query.trim();
  return isGiven ? { value: { query } } : { issues: [{ path: ["query"], message: "Expected a few keywords" }] };
}

/** A server tool that searches these pages, and gives those that it finds as sources. It indexes them at once. */
export function helpSearch({ documents }: HelpSearchOptions): Tool<ToolSchema<{ query: string }>, HelpResult> {
  checkDocuments(documents);
  const passages = documents.flatMap(({ title, url, text }) =>
    (text.trim() ? passagesOf(text) : [""]).map((passage) => ({ title, url, text: passage })),
  );
  // Every passage of a page repeats its title.
  const search = textSearch(passages, 0.5);

  return {
    description:
      "Search the app's help pages. Use it before you explain how the app works, and answer from what it finds, " +
      "with a link to the page. If nothing fits, try other words, and then say that the help does not cover it.",
    parameters: standardSchema(() => QUERY_SCHEMA, checkQuery),
    execute({ query }) {
      const pages = new Map<string, { score: number; found: HelpDocument[] }>();
      for (const { at, score } of search(query).slice(0, MAX_PASSAGES)) {
        const passage = passages[at] as HelpDocument;
        const page = pages.get(passage.url) ?? { score: 0, found: [] };
        page.score += score * NEXT_PASSAGE_WEIGHT ** page.found.length;
        page.found.push(passage);
        pages.set(passage.url, page);
      }
      const ranked = [...pages.values()].sort((a, b) => b.score - a.score).slice(0, MAX_PAGES);
      const best = ranked.filter(({ score }) => score >= MIN_SHARE * (ranked[0]?.score ?? 0));
      return { sources: best.map(({ found }) => toSource(found)) };
    },
  };
}

function toSource(passages: HelpDocument[]): HelpDocument {
  const texts = passages.slice(0, PASSAGES_PER_PAGE).map(({ text }) => text);
  return { ...(passages[0] as HelpDocument), text: texts.join("\n…\n") };
}

function checkDocuments(documents: readonly HelpDocument[]): void {
  if (!Array.isArray(documents)) {
    throw new CopilotError("invalid_usage", "helpSearch needs `documents`, a list of { title, url, text }.");
  }
  for (const [at, document] of documents.entries()) {
    const missing = (["title", "url", "text"] as const).find((field) => typeof document?.[field] !== "string");
    if (missing) throw new CopilotError("invalid_usage", `helpSearch needs a string as documents[${at}].${missing}.`);
  }
}
