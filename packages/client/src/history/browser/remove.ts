import { postOnce } from "./channel.js";
import { keyOf, prefixOf, THREAD_KINDS } from "./format.js";
import { type IndexedDb, openIndexedDb, rangeOf } from "./indexed-db.js";
import { clearLocal, setLocal } from "./local-store.js";
import { failure, lastErase, type Session, sessions } from "./session.js";
import { clearTabRecords } from "./tab-records.js";

/** Takes the records out of both stores, and leaves a marker in each that turns late writes away. */
async function remove(db: IndexedDb, prefixes: string[], marker: string, at: number, tell: () => void): Promise<void> {
  clearLocal(prefixes);
  clearTabRecords(prefixes);
  setLocal(marker, String(at), Number.POSITIVE_INFINITY);
  function clear(table: IDBObjectStore): IDBObjectStore {
    for (const prefix of prefixes) table.delete(rangeOf(prefix));
    return table;
  }
  const removing = db
    .run("readwrite", (table) => clear(table).put(at, marker))
    // A full database refuses the marker, and undoes the deletes with it.
    .catch(() => db.run("readwrite", clear));
  tell();
  await db.unlessSilent(removing).catch((cause) => {
    if (!db.isAbsent()) throw failure("Saved chats could not be removed completely. Try again.", cause);
  });
}

export function prefixesOfThread(session: Session, threadId: string): string[] {
  return THREAD_KINDS.map((kind) => session.prefix(kind, threadId));
}

export async function deleteThread(session: Session, threadId: string): Promise<void> {
  if (session.isLate("", session.since)) return;
  session.deleted.add(threadId);
  await remove(session.db, prefixesOfThread(session, threadId), session.key("deleted", threadId), Date.now(), () =>
    session.post({ type: "deleted", threadId }),
  );
}

export async function eraseScope(scope: string): Promise<void> {
  const here = [...sessions].filter((session) => session.scope === scope);
  const at = Math.max(Date.now(), lastErase(scope), ...here.map(({ since }) => since)) + 1;
  const db = openIndexedDb();
  await remove(db, [prefixOf(scope, [])], keyOf(scope, ["erased"]), at, () => {
    postOnce(scope, { type: "erased", at });
    for (const session of here) session.noticeErase(at);
  }).finally(db.close);
}
