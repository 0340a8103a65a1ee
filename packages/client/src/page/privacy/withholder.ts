// App context and shared state go to the model with no card, so what the person hid is taken out of them.

import { parseJson } from "#core/json";
import type { JsonValue } from "#core/messages";
import type { ChatNotes } from "../../tools/client-tool.js";
import { WITHHELD } from "../../tools/withheld.js";
import { bitsIn, TELLING_BITS, weakChecksum } from "./checksums.js";
import { findHidden } from "./hidden-places.js";
import { termFinder, withoutTerms } from "./repeats.js";

/** A hidden text of this length is withheld although other rows have it too, as it is masked in them. */
const MIN_REPEAT = /^(?=.*[^\p{L}]).{6}/su;

/** Returns a function that takes what the person hid out of a text of the app's. JSON stays JSON. */
export function withholder(notes: ChatNotes): (text: string) => string {
  const { contents, terms, unseen } = findHidden(notes);
  const termsIn = termFinder(terms);
  const repeats = contents.filter((content) => MIN_REPEAT.test(content));
  const checksums = new Set(unseen.filter((one) => bitsIn([one]) >= TELLING_BITS));

  function fromLine(line: string): string {
    if (checksums.size > 0 && checksums.has(weakChecksum(line))) return WITHHELD;
    const rest = repeats.reduce((text, repeat) => text.replaceAll(repeat, WITHHELD), line);
    return withoutTerms(rest, termsIn(rest), WITHHELD);
  }
  const fromText = (text: string): string => text.replace(/.+/g, fromLine);

  function fromValue(value: JsonValue): JsonValue {
    if (typeof value === "string") return fromText(value);
    if (typeof value === "number") return fromLine(String(value)) === String(value) ? value : WITHHELD;
    if (typeof value !== "object" || value === null) return value;
    if (Array.isArray(value)) return value.map(fromValue);
    // A key may be a name, but a checksum that fits one by chance would cost the value its meaning.
    const fromKey = (key: string, at: number): string => (termsIn(key).length > 0 ? `${WITHHELD} ${at}` : key);
    return Object.fromEntries(Object.entries(value).map(([key, inner], at) => [fromKey(key, at), fromValue(inner)]));
  }

  return (text) => {
    const value = /^\s*[[{"]/.test(text) ? parseJson(text) : undefined;
    if (value === undefined) return fromText(text);
    const rest = JSON.stringify(fromValue(value));
    return rest === JSON.stringify(value) ? text : rest;
  };
}
