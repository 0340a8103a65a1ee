// Knows a text again in another case, order or notation: "Ada Lin" as "LIN, Ada", and 1250.5 as "1.250,50 €".
import { groupBy } from "../dom/group-by.js";

/** Scripts that do not part their words, so that each character counts as one. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}`;
const NUMBER = String.raw`\d{1,3}(?:[,.'’ \u00a0\u202f]\d{3})+(?:[.,]\d{1,2})?(?!\d)|\d+(?:[.,]\d+)?`;
const WORD = new RegExp(String.raw`${NUMBER}|[${UNSPACED}]|(?:(?![${UNSPACED}])[\p{L}\p{M}])+`, "gu");
const HAS_UNSPACED = new RegExp(`[${UNSPACED}]`, "u");
/** A shorter word or number stands all over a page. */
const MIN_LENGTH = 3;
const MAX_NAME_WORDS = 3;
const YEAR = /^(19|20)\d\d$/;

/** Words that give a secret away when a text has them all. */
export type Term = string[];

export function withoutAccents(text: string): string {
  return text.normalize("NFKD").replace(/\p{M}/gu, "");
}

function plain(word: string): string {
  if (!/^\d/.test(word)) return withoutAccents(word).toLowerCase();
  return word.replace(/[.,]00?$|([.,]\d)0$/, "$1").replace(/\D|^0+(?=\d)/g, "");
}

export function wordsOf(text: string): string[] {
  return (text.match(WORD) ?? []).map(plain);
}

/** "31.12.2030" and "5 125" may be one number or several. */
function readingsOf(word: string): string[] {
  return [word, ...(word.match(/\d+/g) ?? [])].map(plain);
}

/** 48217.5 as 48,217, 48,218, 48.2k and 48k. */
function roundingsOf(word: string): Term[] {
  const [, whole = "", decimals = ""] = word.match(/^([1-9].*?)(?:[.,](\d{1,2}))?$/) ?? [];
  const value = Number(`${whole.replace(/\D/g, "")}.${decimals}`);
  if (!(value >= 1000 && value < 1e9) || YEAR.test(word)) return [];
  const [unit, size] = value < 1e6 ? ["k", 1e3] : ["m", 1e6];
  const short = [0, 1, 2].map((places) => [plain((value / size).toFixed(places)), unit]);
  return [[String(Math.floor(value))], [String(Math.round(value))], ...short];
}

/** The whole text, each longer number in it, also rounded, and each part of a name. */
export function termsOf(text: string): Term[] {
  const written = text.match(WORD) ?? [];
  const words = written.map(plain);
  const isName = words.length <= MAX_NAME_WORDS && written.every((word) => /^\p{Lu}/u.test(word));
  const parts = words.length > 1 ? words.filter((word) => isName || (/^\d/.test(word) && !YEAR.test(word))) : [];
  const isTelling = (term: Term): boolean => term.join("").length >= (HAS_UNSPACED.test(text) ? 2 : MIN_LENGTH);
  return [words, ...parts.map((word) => [word]), ...written.flatMap(roundingsOf)].filter(isTelling);
}

/** Returns a function that gives the terms which a text has. Its cost does not grow with their number. */
export function termFinder(terms: Term[]): (text: string) => Term[] {
  const byWord = groupBy(terms, ([first]) => first);
  return (text) => {
    if (terms.length === 0) return [];
    const words = new Set((text.match(WORD) ?? []).flatMap(readingsOf));
    return [...words].flatMap((word) => byWord.get(word) ?? []).filter((term) => term.every((one) => words.has(one)));
  };
}

/** The text with one `mark` for each run of the words of these terms. */
export function withoutTerms(text: string, terms: Term[], mark: string): string {
  if (terms.length === 0) return text;
  const secret = new Set(terms.flat());
  const marked = text.replace(WORD, (word) => (readingsOf(word).some((one) => secret.has(one)) ? "\0" : word));
  return marked.replace(/\0(?:[\s.,/@-]*\0)*/g, mark);
}
