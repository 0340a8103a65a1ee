import { type Message, type ThreadInfo, textOf } from "#core/messages";
import { matchesSearch } from "#core/thread/search";
import type { Store, ThreadPage } from "../store.js";
import type { ChatRecords } from "./chat-records.js";
import { pathOf } from "./format.js";
import type { Session } from "./session.js";
import { describeThread, messagesIn, readDeletions } from "./threads.js";

const PAGE_SIZE = 50;

/** Reads the value of a message only to search it, or when its thread has no readable record. */
export async function listThreads(
  session: Session,
  records: ChatRecords,
  { query = "", cursor = "", all }: Parameters<Store["listThreads"]>[0],
): Promise<ThreadPage> {
  const wanted = query.trim();
  const [found, paths, texts] = await Promise.all([
    records.read("thread"),
    records.paths("message"),
    wanted ? records.read("message") : [],
    readDeletions(session, records),
  ]);
  const threads = new Map<unknown, ThreadInfo | undefined>();
  const recovered = new Set<string>();
  for (const [key, record] of found) threads.set(pathOf(key)[1], record?.data as ThreadInfo | undefined);
  for (const [, id, , , , createdAt] of paths) {
    if (typeof id !== "string") continue;
    if (!threads.get(id) && !recovered.has(id)) {
      recovered.add(id);
      threads.set(id, describeThread(id, undefined, messagesIn(await records.read("message", id))));
    }
    const thread = threads.get(id);
    if (thread) thread.updatedAt = Math.max(thread.updatedAt, Number(createdAt) || 0);
  }

  const matching = new Set<unknown>();
  for (const [key, record] of texts) {
    const message = record?.data as Message | undefined;
    if (message && message.role !== "tool" && matchesSearch(textOf(message), wanted)) {
      matching.add(pathOf(key)[1]);
    }
  }
  const rest = [...threads.values()]
    .filter((thread): thread is ThreadInfo => !!thread && !session.isDeleted(thread.id))
    .filter((thread) => matching.has(thread.id) || matchesSearch(thread.title, wanted))
    .filter((thread) => !cursor || placeOf(thread) < cursor)
    .sort((a, b) => (placeOf(a) < placeOf(b) ? 1 : -1));
  const last = !all && rest.length > PAGE_SIZE && rest[PAGE_SIZE - 1];
  return last ? { threads: rest.slice(0, PAGE_SIZE), cursor: placeOf(last) } : { threads: rest };
}

/** Sorts as text, so that it is also the cursor. */
function placeOf({ updatedAt, id }: ThreadInfo): string {
  return updatedAt.toFixed().padStart(20, "0") + id;
}
