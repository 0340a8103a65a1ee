import MiniSearch from "minisearch";
import { searchWordsOf } from "./words.js";

export interface SearchEntry {
  title: string;
  text: string;
}

export interface SearchHit {
  /** The entry's place in the list. */
  at: number;
  score: number;
}

const MAX_QUERY_CHARACTERS = 300;
/** How many matches one search scores. Words are taken rarest first, and the commonest say the least. */
const MAX_MATCHES = 6000;

/** Indexes the entries, and returns a search that gives the best first. */
export function textSearch(entries: readonly SearchEntry[], titleWeight = 2): (query: string) => SearchHit[] {
  const entriesWith = new Map<string, number>();
  const index = new MiniSearch<SearchEntry & { id: number }>({
    fields: ["title", "text"],
    processTerm: (word) => word,
    tokenize(text) {
      const words = searchWordsOf(text);
      for (const word of new Set(words)) entriesWith.set(word, countOf(word) + 1);
      return words;
    },
  });
  const countOf = (word: string): number => entriesWith.get(word) ?? 0;
  index.addAll(entries.map(({ title, text }, id) => ({ id, title, text })));

  function rarestOf(query: string): string[] {
    const words = [...new Set(searchWordsOf(query))].sort((a, b) => countOf(a) - countOf(b));
    let matches = 0;
    return words.filter((word) => {
      const isFirst = matches === 0;
      matches += countOf(word);
      return isFirst || matches <= MAX_MATCHES;
    });
  }

  // Only a word that no entry has is taken for a typing mistake. Two letters swapped count as two mistakes.
  const isMistyped = (word: string): boolean => word.length > 3 && countOf(word) === 0;
  return (query) => {
    let scored = 0;
    const hits = index.search(query.slice(0, MAX_QUERY_CHARACTERS), {
      tokenize: rarestOf,
      boost: { title: titleWeight },
      prefix: isMistyped,
      fuzzy: (word) => isMistyped(word) && (word.length > 4 ? 2 : 1),
      boostDocument: () => (++scored <= MAX_MATCHES ? 1 : 0),
    });
    // MiniSearch multiplies a score by the number of words that matched, which makes too much of "how do I".
    return hits
      .map(({ id, score, queryTerms }) => ({ at: id, score: score / Math.sqrt(queryTerms.length) }))
      .sort((a, b) => b.score - a.score);
  };
}
