import type { Store } from "../store.js";
import { decode, encode, type Path } from "./format.js";
import { attempt, getInTab } from "./local-store.js";
import type { Session } from "./session.js";

/** The host needs sessionStorage too. */
const MAX_CHARACTERS = 100_000;

/** This tab's own copies of a few records, in sessionStorage, so that a reload finds them whatever other tabs wrote. */
export interface TabRecords {
  read<Value = string>(...path: Path): Value | undefined;
  write(path: Path, data: unknown): void;
}

export function openTabRecords(session: Pick<Session, "key" | "since" | "erasedAt">): TabRecords {
  return {
    read<Value>(...path: Path) {
      const key = session.key(...path);
      const record = decode(key, getInTab(key));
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

/** This page writes to "stash". What earlier pages left there waits in "left" until a chat can take it. */
export function openStash(tab: TabRecords): Required<Pick<Store, "stash" | "takeStash">> {
  const own = new Map<string, string | undefined>();
  const join = (texts: (string | undefined)[]): string | undefined => texts.filter(Boolean).join("\n\n") || undefined;
  tab.write(["left"], join([tab.read("left"), tab.read("stash")]));
  tab.write(["stash"], undefined);

  return {
    stash(id, text) {
      if (own.get(id) === text) return;
      own.set(id, text);
      tab.write(["stash"], join([...own.values()]));
    },
    takeStash() {
      const left = tab.read("left");
      tab.write(["left"], undefined);
      return left ? [left] : [];
    },
  };
}

export function clearTabRecords(prefixes: string[]): void {
  for (const key of attempt(() => Object.keys(sessionStorage)) ?? []) {
    if (prefixes.some((prefix) => key.startsWith(prefix))) sessionStorage.removeItem(key);
  }
}
