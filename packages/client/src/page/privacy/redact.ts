import { childrenOf, isElement } from "../../dom/flat-tree.js";
import { WITHHELD } from "../../tools/withheld.js";
import type { Masks } from "./masks.js";
import { cardNumbersIn } from "./secrets.js";

/** Shorter values would match by chance all over a message. A card's security code has three digits. */
const MIN_SECRET = 3;
/** A longer value is known by its lines and sentences, and a longer one of those by pieces of this length. */
const MAX_SECRET = 200;
/** What code puts between the parts of a value, or leaves out: spaces and punctuation, as they are or encoded. */
const GAP = String.raw`(?:[^\p{L}\p{N}]|%[\dA-F]{2}|\\[nrt]){0,6}`;

/** Returns a function that takes these values, and any card number, out of a text, however code has written them. */
export function redactor(values: string[]): (text: string) => string {
  const secrets = [...new Set(values.flatMap(partsOf))].filter(({ length }) => length >= MIN_SECRET);
  const patterns = secrets.flatMap(patternsFor);
  return (text) => {
    const cards = cardNumbersIn(text).map((card) => new RegExp(literal(card), "g"));
    // Marked first and replaced at once, since one secret can overlap another.
    const isSecret = new Uint8Array(text.length);
    for (const pattern of [...patterns, ...cards]) {
      for (const { 0: found, index } of text.matchAll(pattern)) isSecret.fill(1, index, index + found.length);
    }
    return text.replace(/./gs, (unit, at) => (isSecret[at] ? (isSecret[at - 1] ? "" : WITHHELD) : unit));
  };
}

/** All that is masked on the page, as the values for a `redactor`. */
export function maskedValues({ roots, texts, hiddenContents }: Masks): string[] {
  return [...[...roots, ...texts].flatMap(valuesIn), ...hiddenContents];
}

function valuesIn(node: Node): string[] {
  const own = isElement(node) ? (node as HTMLInputElement).value : node.nodeValue;
  const inner = isElement(node) ? childrenOf(node).flatMap(valuesIn) : [];
  return [typeof own === "string" ? own : "", ...inner];
}

/** The value, and the numbers and addresses in it: a page that shows "Salary 91,000" logs 91000. */
function partsOf(value: string): string[] {
  const whole = value.trim();
  const pieces = whole.length > MAX_SECRET ? whole.match(new RegExp(`[^\\n.]{1,${MAX_SECRET}}`, "gu")) : [whole];
  return [...(pieces ?? []), ...(whole.match(/\d[\d\s,.'-]{2,40}\d|[^\s@]{1,64}@\S{1,99}/g) ?? [])].map((part) =>
    // Half a character cannot be encoded for an address.
    part.replace(/\p{Cs}/gu, "").trim(),
  );
}

function patternsFor(secret: string): RegExp[] {
  const inQuery = new URLSearchParams({ "": secret }).toString().slice(1);
  const inJson = JSON.stringify(secret).slice(1, -1);
  const exact = [
    secret,
    inJson,
    JSON.stringify(inJson).slice(1, -1),
    inQuery,
    encodeURIComponent(secret),
    encodeURI(secret),
  ];
  const characters = secret.match(/[\p{L}\p{N}]/gu) ?? [];
  const regrouped = characters
    .map((character) => (character < "\x80" ? character : `(?:${character}|${encodeURIComponent(character)})`))
    .join(GAP);
  // Three or four characters with gaps between them are found in any address or version number.
  const sources = [...new Set(exact)].map(literal).concat(characters.length > 4 ? regrouped : []);
  return sources.map((source) => new RegExp(source, "giu"));
}

/** The pattern that matches just this text. */
export function literal(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
}
