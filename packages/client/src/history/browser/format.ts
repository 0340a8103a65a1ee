import { parseJson } from "#core/json";
import { isMessage, isThreadInfo } from "#core/thread/message-shape";

export const NAMESPACE = "sightline:";

/** The kinds of record that belong to one thread, and go when it is deleted. */
export const THREAD_KINDS = ["thread", "message", "file", "view", "ticket"] as const;

type Kind =
  | (typeof THREAD_KINDS)[number]
  | "current"
  | "deleted"
  | "erased"
  | "overflow"
  | "database"
  | "turn"
  | "stash"
  | "left"
  | "unsent"
  | "record"
  | "device-record";

/** What a key says after its scope. */
export type Path = [kind: Kind, threadId?: string | null, ...rest: (string | number | null)[]];

export interface Envelope {
  v: 1 | 2;
  /** When it was written. Of two copies, the later counts. */
  at: number;
  /** When its writer opened the scope. A writer from before an erase wrote it too late. */
  since: number;
  data?: unknown;
}

/** JSON keeps scopes and ids apart, whatever characters they hold. */
export function keyOf(scope: string, path: Path | []): string {
  return NAMESPACE + JSON.stringify([scope, ...path]);
}

/** Matches the key of this path and of every path beneath it. */
export function prefixOf(scope: string, path: Path | []): string {
  return keyOf(scope, path).slice(0, -1);
}

/** Empty for a key that we did not write. */
export function pathOf(key: string): Path | [] {
  const parts = parseJson(key.slice(NAMESPACE.length));
  return (Array.isArray(parts) ? parts.slice(1) : []) as Path | [];
}

export function encode(data: unknown, since: number, at = Date.now()): string {
  return JSON.stringify({ v: 2, at, since, data });
}

/** Undefined if the record is damaged, or from a newer version. */
export function decode(key: string, text: unknown): Envelope | undefined {
  const record = parseJson(String(text)) as Envelope | null | undefined;
  const wrapped =
    (record?.v === 1 || record?.v === 2) && typeof record.at === "number" && typeof record.since === "number";
  return wrapped && fits(pathOf(key), record.data) ? record : undefined;
}

function fits([kind, threadId, name]: Path | [], data: unknown): boolean {
  if (kind === "message") return isMessage(data) && data.id === name;
  if (kind === "thread") return isThreadInfo(data) && data.id === threadId;
  if (kind === "view" && data === undefined) return true;
  const isObject = kind === "ticket" || (kind === "view" && name !== "draft" && name !== "leafId");
  return data !== null && typeof data === (isObject ? "object" : "string");
}
