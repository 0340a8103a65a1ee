import { isBytes } from "./files/base64.js";
import type { JsonValue } from "./messages.js";

export type JsonObject = { [key: string]: JsonValue };

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** What JSON would misrepresent. It reads the holder's own value, since a Buffer's `toJSON` has run by now. */
export function jsonReplacer(this: Record<string, unknown>, key: string, value: unknown): unknown {
  const original = this[key];
  if (isBytes(original)) return `[${original.byteLength} bytes of binary data]`;
  if (typeof value === "bigint") return String(value);
  if (value instanceof Map) return Object.fromEntries(value);
  if (value instanceof Set) return [...value];
  if (value instanceof Error) return { name: value.name, message: value.message };
  return value;
}

/** Throws on a cycle. */
export function toJsonText(value: unknown): string {
  return JSON.stringify(value, jsonReplacer) ?? "null";
}

/** Undefined if the text is not JSON. */
export function parseJson(text: string): JsonValue | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
