import { fromBase64 } from "#core/files/base64";
import type { Thread } from "#core/messages";
import { inlineFiles, withRefs } from "./files.js";
import { encode, type Path } from "./format.js";
import { isCrowded } from "./local-store.js";
import { markOverflow, type Session } from "./session.js";
import { messagePath } from "./threads.js";

/** Characters. Records that cross the mark move on, so localStorage comes to rest just short of crowded. */
const NEARLY = 50_000;

/** Writes whole new threads in one transaction, once localStorage has no room for them. False if it wrote nothing. */
export async function addThreads(session: Session, threads: Thread[]): Promise<boolean> {
  if (!isCrowded(NEARLY)) return false;
  const { since } = session;
  const record = (path: Path, data: unknown): [string, string] => [session.key(...path), encode(data, since)];

  function contentsOf({ id, messages, leafId }: Thread): [string, unknown][] {
    const entries: [string, unknown][] = [];
    if (messages.some((message) => message.id === leafId)) entries.push(record(["view", id, "leafId"], leafId));
    for (const message of messages) {
      entries.push(record(messagePath(id, message), withRefs(message)));
      for (const { key, data } of inlineFiles(session, id, message)) entries.push([key, fromBase64(data).buffer]);
    }
    return entries;
  }

  const heads = threads.map(({ id, title, createdAt, updatedAt }) =>
    record(["thread", id], { id, title, createdAt, updatedAt }),
  );
  const entries = [...heads, ...threads.flatMap(contentsOf)];
  // `add` replaces nothing: if another tab was first, the transaction fails whole.
  const adding = session.change("", since, (table) => entries.map(([key, value]) => table.add(value, key)));
  try {
    await session.db.unlessSilent(adding);
  } catch {
    return false;
  }
  if (session.isLate("", since)) return true;
  markOverflow(session);
  for (const [key, text] of heads) session.post({ type: "record", key, text });
  return true;
}
