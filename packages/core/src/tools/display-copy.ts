import { isBytes } from "../files/base64.js";
import { jsonReplacer, parseJson, toJsonText } from "../json.js";
import type { JsonValue } from "../messages.js";

const DISPLAY_CHARACTERS = 64_000;
export const MAX_WHOLE_CHARACTERS = 1_000_000;

/** A data URL of an image, or base64 that starts as PNG, JPEG, GIF or WebP does. */
const ENCODED_IMAGE = /^(data:image\/[^,]*;base64,|(iVBORw0KGgo|\/9j\/|R0lGOD|UklGR)[\w+/]{16})/;

/** A JSON-safe copy without image bytes, cut off after about 64,000 characters. It keeps the value's shape. */
export function displayCopy(root: unknown): JsonValue | undefined {
  let room = DISPLAY_CHARACTERS;
  const ancestors: unknown[] = [];

  function copy(original: unknown): JsonValue | undefined {
    const serializable = original as { toJSON?: () => unknown } | null | undefined;
    const plain = !isBytes(original) && typeof serializable?.toJSON === "function" ? serializable.toJSON() : original;
    const value = jsonReplacer.call({ original }, "original", plain);
    room -= 4;
    if (typeof value === "string") {
      const text = ENCODED_IMAGE.test(value) ? "[image]" : value;
      // A long string takes half of what is left, so that the fields after it survive.
      const kept = text.slice(0, Math.max(room / 2, 200));
      room -= kept.length;
      return kept.length < text.length ? `${kept}…` : text;
    }
    if (typeof value !== "object" || !value) return parseJson(JSON.stringify(value) ?? "");
    if (ancestors.includes(original) || ancestors.length > 32) return "[…]";

    ancestors.push(original);
    const isList = Array.isArray(value);
    const floor = isList ? DISPLAY_CHARACTERS / 8 : 0;
    const entries: [string | number, JsonValue][] = [];
    for (const [key, item] of isList ? value.entries() : Object.entries(value)) {
      if (room < floor && (entries.length > 0 || room < 0)) break;
      room -= isList ? 0 : String(key).length;
      const copied = copy(item);
      if (isList || copied !== undefined) entries.push([key, copied ?? null]);
    }
    ancestors.pop();
    return isList ? entries.map(([, item]) => item) : Object.fromEntries(entries);
  }

  return copy(root);
}

/** For a value that would be wrong if it were cut. Throws if it is too large to keep. */
export function wholeCopy(value: unknown): JsonValue {
  const text = toJsonText(value);
  if (text.length > MAX_WHOLE_CHARACTERS) throw new Error(`toDisplay gave over ${MAX_WHOLE_CHARACTERS} characters.`);
  return JSON.parse(text);
}
