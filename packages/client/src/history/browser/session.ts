import { CopilotError, messageOf } from "#core/errors";
import type { StoreHost } from "../store.js";
import { type Channel, type Notice, openChannel } from "./channel.js";
import { decode, keyOf, pathOf, prefixOf } from "./format.js";
import { answerTo, openIndexedDb } from "./indexed-db.js";
import { attempt, getLocal, localKeys, measureShare, removeLocal, setLocal } from "./local-store.js";
import type { ScopedDb } from "./scoped-db.js";

/** One engine's hold on a scope. It knows what was erased or deleted, and lets no write bring that back. */
export interface Session extends Channel, ScopedDb {
  scope: string;
  host: Omit<StoreHost, "settings">;
  /** The last erase that is known here. */
  erasedAt: number;
  /** Deletions that localStorage may not show. */
  deleted: Set<unknown>;
  /** What other tabs have just written, by key. localStorage may not show it yet. */
  recent: Map<string, string>;
  noticeErase(at: unknown): void;
  /** Removes what tabs wrote to localStorage in the moment before they heard of the erase. */
  sweep(): void;
  /** As far as can be told without IndexedDB. */
  isDeleted(threadId: unknown): boolean;
  /** Whether a write that began in the session `since` comes too late. */
  isLate(key: string, since: number): boolean;
}

/** The open sessions of this tab, which an erase reaches before it returns. */
export const sessions = new Set<Session>();

export function failure(what: string, cause: unknown): CopilotError {
  return new CopilotError("storage_failed", `${what} (${messageOf(cause) || cause})`, { cause });
}

/** Notes that IndexedDB holds text, so that a read which has to go on without it says so. */
export function markOverflow(session: Session): void {
  const key = session.key("overflow");
  if (!getLocal(key)) setLocal(key, "1", Number.POSITIVE_INFINITY);
}

export function lastErase(scope: string): number {
  return Number(getLocal(keyOf(scope, ["erased"]))) || 0;
}

export function openSession(scope: string, host: StoreHost, hear: (notice: Notice) => void): Session {
  const channel = openChannel(scope, (notice) => (notice.type === "erased" ? noticeErase(notice.at) : hear(notice)));
  const erasedAt = lastErase(scope);

  function noticeErase(marker: unknown): void {
    const at = Number(marker);
    if (!(at > session.erasedAt)) return;
    session.erasedAt = at;
    // A closed session has no engine to tell, so it never begins again.
    session.since = sessions.has(session) ? at : Number.NaN;
    session.deleted.clear();
    session.recent.clear();
    sweep();
    hear({ type: "erased", at });
  }

  function sweep(): void {
    for (const key of localKeys(prefixOf(scope, []))) {
      const record = decode(key, getLocal(key));
      if (record && record.since < session.erasedAt) removeLocal(key);
    }
  }

  const session: Session = {
    scope,
    // Reads that end after the session has closed tell nobody.
    host: {
      onChange: (change, isShared) => sessions.has(session) && host.onChange(change, isShared),
      onError: (error) => sessions.has(session) && host.onError(error),
    },
    db: openIndexedDb(),
    since: Math.max(Date.now(), erasedAt),
    erasedAt,
    deleted: new Set(),
    recent: new Map(),
    key: (...path) => keyOf(scope, path),
    prefix: (...path) => prefixOf(scope, path),
    post: channel.post,
    sweep,
    noticeErase,
    isDeleted: (threadId) =>
      typeof threadId === "string" && (session.deleted.has(threadId) || !!getLocal(session.key("deleted", threadId))),
    isLate(key, since) {
      // A tab that was frozen or cached may have missed the notice.
      noticeErase(lastErase(scope));
      return since !== session.since || session.isDeleted(pathOf(key)[1]);
    },
    async change(key, since, body) {
      // It is in both stores, so that localStorage shows when IndexedDB was emptied.
      const marker = session.key("database");
      const hasMarked = await session.db.run("readwrite", async (table) => {
        const [erased, deleted] = await Promise.all([
          answerTo(table.get(session.key("erased"))),
          answerTo(table.get(session.key("deleted", pathOf(key)[1] ?? null))),
        ]);
        if (erased > since) noticeErase(erased);
        if (deleted || session.isLate(key, since)) return false;
        await body(table);
        return getLocal(marker) === null && attempt(() => table.put(1, marker));
      });
      if (hasMarked && !session.isLate(key, since)) setLocal(marker, "1");
    },
    close() {
      sessions.delete(session);
      channel.close();
      session.db.close();
    },
  };
  measureShare();
  sessions.add(session);
  return session;
}
