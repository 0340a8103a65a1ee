import { decode, encode, type Path } from "./format.js";
import { attempt } from "./local-store.js";

/** The host needs sessionStorage too. */
const MAX_CHARACTERS = 100_000;

/** This tab's own copies of a few records, in sessionStorage, so that a reload finds them whatever other tabs wrote. */
export interface TabRecords {
  read<Value = string>(...path: Path): Value | undefined;
  write(path: Path, data: unknown): void;
}

export function openTabRecords(session: { key(...path: Path): string; since: number; erasedAt: number }): TabRecords {
  return {
    read<Value>(...path: Path) {
      const key = session.key(...path);
      const record = decode(
        key,
        attempt(() => sessionStorage.getItem(key)),
      );
      return record && record.since >= session.erasedAt ? (record.data as Value) : undefined;
    },
    write(path, data) {
      const key = session.key(...path);
      const text = encode(data, session.since);
      attempt(() => sessionStorage.removeItem(key));
      if (data !== undefined && text.length <= MAX_CHARACTERS) attempt(() => sessionStorage.setItem(key, text));
    },
  };
}

export function clearTabRecords(prefixes: string[]): void {
  for (const key of attempt(() => Object.keys(sessionStorage)) ?? []) {
    if (prefixes.some((prefix) => key.startsWith(prefix))) sessionStorage.removeItem(key);
  }
}
