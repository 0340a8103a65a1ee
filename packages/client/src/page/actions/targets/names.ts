// When two names count as the same.
import { ENTRY } from "../../outline/roles.js";
import { literal } from "../../privacy/redact.js";

/** Without what differs between two ways of writing one name: case, spacing, and a label's star or colon. */
export function plainName(name: string): string {
  return name
    .normalize("NFKC")
    .replace(/[\s\u200b]+/g, " ")
    .replace(/(?<=[^\s*:])[\s*:]+$/, "")
    .trim()
    .toLowerCase();
}

export function isSameName(a: string, b: string): boolean {
  return plainName(a) === plainName(b);
}

/** The exact matches, or else all that start with the name. */
export function bestMatches<Item>(items: Item[], wanted: string, namesOf: (item: Item) => string[]): Item[] {
  const start = plainName(wanted);
  const exact = items.filter((item) => namesOf(item).some((name) => plainName(name) === start));
  if (exact.length > 0) return exact;
  return items.filter((item) => namesOf(item).some((name) => plainName(name).startsWith(start)));
}

/** Whether the text holds these words, and not only the start or end of a longer word: "Ada" is not in "Adam". */
export function holdsWords(text: string, words: string): boolean {
  const edge = "[\\p{sc=Latin}\\p{sc=Cyrillic}\\p{sc=Greek}\\d]";
  return new RegExp(`(?<!${edge})${literal(plainName(words))}(?!${edge})`, "u").test(plainName(text));
}

/** From 0 to 1: how many pairs of letters two names share. */
export function likeness(a: string, b: string): number {
  const pairsOf = (name: string): Set<string> => {
    const letters = [...` ${plainName(name).slice(0, 100)} `];
    return new Set(letters.slice(1).map((letter, at) => letters[at] + letter));
  };
  const [first, second] = [pairsOf(a), pairsOf(b)];
  return (2 * [...first].filter((pair) => second.has(pair)).length) / (first.size + second.size);
}

/** Libraries disagree on the roles of fields. */
export function isSameRole(role: string, wanted: string): boolean {
  return role === wanted || (ENTRY.test(role) && ENTRY.test(wanted));
}
