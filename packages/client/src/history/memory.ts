import { type Message, type ThreadInfo, textOf } from "#core/messages";
import { matchesSearch } from "#core/thread/search";
import { isSameCall, type Ticket, withTickets } from "#core/tools/calls";
import type { LocalStore, ThreadView } from "./store.js";

interface Entry {
  thread?: ThreadInfo;
  messages: Map<string, Message>;
  tickets: Ticket[];
  view: ThreadView;
}

/** The store when there is no `storage`. Files stay inline. */
export function memoryStore(): LocalStore {
  const entries = new Map<string | null, Entry>();

  function entry(threadId: string | null): Entry {
    const found = entries.get(threadId) ?? { messages: new Map(), tickets: [], view: {} };
    entries.set(threadId, found);
    return found;
  }

  return {
    async listThreads({ query = "" }) {
      const has = (text: string): boolean => matchesSearch(text, query);
      const threads = [...entries.values()].flatMap(({ thread, messages }) =>
        thread && (has(thread.title) || [...messages.values()].some((one) => one.role !== "tool" && has(textOf(one))))
          ? [thread]
          : [],
      );
      return { threads };
    },
    currentThread: async () => null,
    setCurrentThread: async () => {},
    loadThread: async (id) => ({ ...entry(id), messages: [...entry(id).messages.values()], running: false }),
    loadFile: async () => undefined,
    async saveThread(thread) {
      entry(thread.id).thread = thread;
    },
    async saveMessage(threadId, message) {
      const { thread, messages } = entry(threadId);
      messages.set(message.id, message);
      if (thread) entry(threadId).thread = { ...thread, updatedAt: Math.max(thread.updatedAt, message.createdAt) };
      return message;
    },
    async saveView(threadId, view) {
      Object.assign(entry(threadId).view, view);
    },
    async deleteThread(threadId) {
      entries.delete(threadId);
    },
    async issueTicket(threadId, ticket) {
      entry(threadId).tickets = withTickets(entry(threadId).tickets, [ticket]);
    },
    async takeTicket(threadId, ticket, next) {
      const { tickets } = entry(threadId);
      const others = tickets.filter((other) => !isSameCall(other, ticket));
      entry(threadId).tickets = next ? [...others, next] : others;
      return others.length < tickets.length;
    },
    holdTurn: async () => () => {},
    isTurnFirst: async () => true,
    stopTurn: async () => {},
    close() {},
  };
}
