import { type Message, textOf } from "#core/messages";
import { isMessage } from "#core/thread/message-shape";
import { searchable } from "#core/thread/search";
import type { StorageMessage } from "./adapter.js";

/** Files must be refs by now. `runId` names the run that made the message. */
export function toStorageMessage(message: Message, runId?: string): StorageMessage {
  const { id, parentId, createdAt, role, ...fields } = message;
  const searchText = message.role === "tool" ? "" : searchTextOf(textOf(message));
  return { id, parentId, createdAt, role, searchText, metadata: { ...fields, ...(runId && { runId }) } };
}

/** A record that cannot be read keeps its place in the tree, so that the messages after it still show. */
export function fromStorageMessage({ id, parentId, createdAt, role, metadata }: StorageMessage): Message[] {
  const { runId: _, ...fields } = metadata ?? {};
  const message = { id, parentId, createdAt, role, ...fields };
  if (isMessage(message)) return [message];
  return role === "tool" ? [] : [{ id, parentId, createdAt, role: "assistant", content: [], unreadable: true }];
}

/** The text as it was written and as a person would type it, so that an adapter need only look for a substring. */
export function searchTextOf(text: string): string {
  const forms = new Set([storable(text).toLowerCase(), searchable(storable(text))]);
  return [...forms].join("\n");
}

/** Text columns hold neither NUL nor half of a surrogate pair. */
export function storable(text: string): string {
  return text.replace(/[\0\p{Surrogate}]/gu, "\ufffd");
}
