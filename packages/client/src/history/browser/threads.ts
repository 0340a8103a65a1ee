import { type Message, type ThreadInfo, titleOf } from "#core/messages";
import type { ChatRecords, Found } from "./chat-records.js";
import { type Path, pathOf } from "./format.js";
import type { Session } from "./session.js";

/** The key says where a message stands, so that a damaged one keeps its place and a list needs no values. */
export function messagePath(threadId: string, { id, role, parentId, createdAt }: Message): Path {
  return ["message", threadId, id, role, parentId, createdAt];
}

export function messagesIn(found: Found): Message[] {
  const byId = new Map<unknown, Message>();
  for (const [key, record] of [...found].sort(([, a], [, b]) => (a?.at ?? 0) - (b?.at ?? 0))) {
    const [, , id, role, parentId, createdAt] = pathOf(key);
    const placeholder = { id, role: "assistant", parentId, createdAt, content: [], unreadable: true };
    // A placeholder for a tool result would look like a branch. Its call shows as having no known outcome.
    if (record || role === "user" || role === "assistant") byId.set(id, (record?.data ?? placeholder) as Message);
  }
  return [...byId.values()];
}

/** Without a readable record, the messages say what they can. */
export function describeThread(id: string, record: unknown, messages: Message[]): ThreadInfo | undefined {
  const sorted = messages.toSorted((a, b) => a.createdAt - b.createdAt);
  const opening = sorted.find((message) => message.role === "user");
  const createdAt = sorted[0]?.createdAt;
  const recovered = createdAt !== undefined && { id, title: opening ? titleOf(opening) : "", createdAt, updatedAt: 0 };
  const thread = (record as ThreadInfo | undefined) ?? recovered;
  return thread ? { ...thread, updatedAt: Math.max(thread.updatedAt, sorted.at(-1)?.createdAt ?? 0) } : undefined;
}

/** Learns of tombstones that only IndexedDB holds. */
export async function readDeletions(session: Session, records: ChatRecords, ...threadId: [string] | []): Promise<void> {
  for (const [, id] of await records.paths("deleted", ...threadId)) session.deleted.add(id);
}
