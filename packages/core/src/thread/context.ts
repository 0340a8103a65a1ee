import type { ContextChange, ContextEntry, Message } from "../messages.js";
import { lastSummarized } from "../projection/left-out.js";

/** The app's context as the model has heard it by the end of these messages. */
export function heardContext(messages: readonly Message[]): Map<string, string> {
  // A branch may have been read only as far back as its last summary covers.
  const before = messages[0]?.parentId ? lastSummarized(messages)?.summary.context : [];
  const heard = new Map(before?.map(({ description, value }) => [description, value]));
  for (const message of messages) {
    for (const { description, value, once } of message.context ?? []) {
      if (once) continue;
      if (value === null) heard.delete(description);
      else heard.set(description, value);
    }
  }
  return heard;
}

/** What to spread into the next message: the entries that are new, changed or gone, if there are any. */
export function contextChanges(
  messages: readonly Message[],
  entries: readonly ContextEntry[],
): { context?: ContextChange[] } {
  const heard = heardContext(messages);
  const now = new Map<string, string | null>();
  // Entries can share a description, such as one for each row.
  for (const { description, value } of entries) {
    now.set(description, now.has(description) ? `${now.get(description)}\n${value}` : value);
  }
  for (const description of heard.keys()) if (!now.has(description)) now.set(description, null);
  const context = [...now].flatMap(([description, value]) =>
    heard.get(description) === value ? [] : { description, value },
  );
  return context.length ? { context } : {};
}

/** The same for a message of the person or a tool. What only runs have told, as of the date, is theirs to take back. */
export function messageContext(
  messages: readonly Message[],
  entries: readonly ContextEntry[],
): { context?: ContextChange[] } {
  const told = heardContext(messages.filter(({ role }) => role !== "assistant"));
  const context = contextChanges(messages, entries).context?.filter(
    ({ description, value }) => value !== null || told.has(description),
  );
  return context?.length ? { context } : {};
}
