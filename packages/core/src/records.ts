import { CopilotError } from "./errors.js";
import type { JsonValue } from "./messages.js";
import { object, when } from "./shape.js";

/** Something that a feature keeps for the person, beside their chats and in none of them. */
export interface StoredRecord {
  /** The feature's name for records of this sort. */
  kind: string;
  id: string;
  value: JsonValue;
}

const MAX_RECORDS = 200;
const MAX_CHARACTERS = 100_000;

const name = when((value) => typeof value === "string" && /^[\w-]{1,64}$/.test(value));

export const recordShape = object({ kind: name, id: name, value: when((value) => value !== undefined) });

/** Throws unless the record can be kept beside these, of which it may replace one. */
export function checkRecord(record: StoredRecord, held: readonly Omit<StoredRecord, "value">[]): void {
  if (recordShape(record)) {
    const rule = "A record needs a value, and a kind and an id of up to 64 letters, digits, _ and -.";
    throw new CopilotError("invalid_request", rule);
  }
  if (JSON.stringify(record.value).length > MAX_CHARACTERS) {
    throw new CopilotError("request_too_large", "This is too large to save: it can have 100,000 characters.");
  }
  if (held.length >= MAX_RECORDS && !held.some((other) => isSameRecord(other, record))) {
    throw new CopilotError("storage_full", `At most ${MAX_RECORDS} can be saved. Delete some that you no longer need.`);
  }
}

export function isSameRecord(a: Omit<StoredRecord, "value">, b: Omit<StoredRecord, "value">): boolean {
  return a.kind === b.kind && a.id === b.id;
}
