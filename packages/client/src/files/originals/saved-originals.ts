// Originals in IndexedDB. Their keys lie among a thread's files, so deleting the thread or erasing the scope takes them.
import { pathOf } from "../../history/browser/format.js";
import { answerTo, rangeOf } from "../../history/browser/indexed-db.js";
import type { ScopedDb } from "../../history/browser/scoped-db.js";
import { type Listing, type Original, pastLimits } from "./original.js";

const MARK = "original";

type Saved = Listing & { key: string };

function keyOf(scope: ScopedDb, { threadId, id, attachedAt, size }: Listing): string {
  return scope.key("file", threadId, MARK, id, attachedAt, size);
}

/** Removes what is past the limits, and lists the rest. It reads only keys. */
async function sweep(scope: ScopedDb, table: IDBObjectStore): Promise<Saved[]> {
  const keys = (await answerTo(table.getAllKeys(rangeOf(scope.prefix("file"))))) as string[];
  const all = keys.flatMap((key) => {
    const [, threadId, mark, id, attachedAt, size] = pathOf(key);
    return mark === MARK && id ? ({ key, threadId, id, attachedAt, size } as Saved) : [];
  });
  const past = pastLimits(all);
  for (const { key } of past) table.delete(key);
  return all.filter((saved) => !past.includes(saved));
}

/** `isWanted` is asked at the last moment, since the file may be taken out of the draft while it is read. */
export async function saveOriginal(scope: ScopedDb, original: Original, isWanted: () => boolean): Promise<void> {
  const { since } = scope;
  const key = keyOf(scope, original);
  // Safari's private windows store no blobs.
  const content = original.content instanceof Blob ? await original.content.arrayBuffer() : original.content;
  await scope.change(key, since, (table) => {
    if (isWanted()) table.put({ ...original, content }, key);
    return sweep(scope, table);
  });
}

/** Gives the originals of these attachments to a thread. Without one, it removes them. */
export function moveSaved(scope: ScopedDb, ids: unknown[], threadId: string | undefined): Promise<void> {
  return scope.change(scope.key("file", threadId ?? null), scope.since, async (table) => {
    for (const saved of await sweep(scope, table)) {
      if (!ids.includes(saved.id) || saved.threadId === threadId) continue;
      if (threadId) {
        const moved: Original = { ...(await answerTo(table.get(saved.key))), threadId };
        table.put(moved, keyOf(scope, moved));
      }
      table.delete(saved.key);
    }
  });
}

export function loadOriginal(scope: ScopedDb, id: string): Promise<Original | undefined> {
  const reading = scope.db.run("readwrite", async (table) => {
    const saved = (await sweep(scope, table)).find((one) => one.id === id);
    return saved && answerTo<Original>(table.get(saved.key));
  });
  return scope.db.unlessSilent(reading);
}
