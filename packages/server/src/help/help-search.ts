import { CopilotError } from "#core/errors";
import { textSearch } from "#core/search/text-search";
import type { Tool, ToolSchema } from "#core/tools/tool";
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

const MAX_PAGES = 5;
const PASSAGES_PER_PAGE = 2;

const parameters: ToolSchema<{ query: string }> = {
  "~standard": {
    validate(value) {
      const { query } = Object(value);
      const isGiven = typeof query === "string" && query.trim();
      return isGiven ? { value: { query } } : { issues: [{ path: ["query"], message: "Expected a few keywords" }] };
    },
    jsonSchema: {
      input: () => ({
        type: "object",
        properties: { query: { type: "string", description: "A few keywords, in the language of the help pages." } },
        required: ["query"],
      }),
    },
  },
};

/** A server tool that searches these pages, and gives those that it finds as sources. It indexes them at once. */
export function helpSearch({ documents }: HelpSearchOptions): Tool<ToolSchema<{ query: string }>, HelpResult> {
  checkDocuments(documents);
  const passages = documents.flatMap(({ title, url, text }) =>
    (text.trim() ? passagesOf(text) : [""]).map((passage) => ({ title, url, text: passage })),
  );
  const search = textSearch(passages);

  return {
    description:
      "Search the app's help pages. Use it before you explain how the app works, and answer from what it finds, " +
      "with a link to the page. If nothing fits, try other words, and then say that the help does not cover it.",
    parameters,
    execute({ query }) {
      const pages = new Map<string, HelpDocument[]>();
      for (const { at } of search(query)) {
        const passage = passages[at] as HelpDocument;
        const found = pages.get(passage.url) ?? [];
        if (found.length === 0 && pages.size === MAX_PAGES) break;
        pages.set(passage.url, [...found, passage].slice(0, PASSAGES_PER_PAGE));
      }
      const joined = (found: HelpDocument[]): string => found.map(({ text }) => text).join("\n…\n");
      return { sources: [...pages.values()].map((found) => ({ ...(found[0] as HelpDocument), text: joined(found) })) };
    },
  };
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
