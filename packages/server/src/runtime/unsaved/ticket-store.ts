import type { ThreadKey } from "../../storage/adapter.js";
import { nameOf, type ThreadStore } from "../saved/thread-store.js";
import type { KeptTicket } from "../tickets.js";

/** Where the tickets of chats that live in a browser are kept. */
export interface TicketStore {
  read(key: ThreadKey): Promise<KeptTicket[]>;
  /** In one atomic step. */
  change(key: ThreadKey, change: (tickets: KeptTicket[]) => KeptTicket[]): Promise<void>;
}

/** Rows that hold only tickets belong to this prefix and the user's id, which keeps them out of the user's chats. */
export const TICKET_OWNER = "sightline-tickets:";

/** Past this the oldest tickets expire early, which bounds the memory that unanswered ones hold. */
const MAX_CHARACTERS = 64_000_000;

export function memoryTicketStore(): TicketStore {
  /** The thread that was written longest ago comes first. */
  const threads = new Map<string, string>();
  let characters = 0;

  const read = (key: ThreadKey): KeptTicket[] => JSON.parse(threads.get(nameOf(key)) ?? "[]");

  function drop(name: string): void {
    characters -= threads.get(name)?.length ?? 0;
    threads.delete(name);
  }

  return {
    read: async (key) => read(key),
    async change(key, change) {
      const tickets = current(change(read(key)));
      drop(nameOf(key));
      if (!tickets.length) return;
      const text = JSON.stringify(tickets);
      for (const oldest of threads.keys()) {
        if (characters + text.length <= MAX_CHARACTERS) break;
        drop(oldest);
      }
      threads.set(nameOf(key), text);
      characters += text.length;
    },
  };
}

export function databaseTicketStore(threads: ThreadStore): TicketStore {
  const rowOf = ({ userId, threadId }: ThreadKey): ThreadKey => ({ userId: TICKET_OWNER + userId, threadId });
  return {
    read: async (key) => (await threads.find(rowOf(key)))?.state.tickets ?? [],
    async change(key, change) {
      const found = await threads.find(rowOf(key));
      if (!found && !current(change([])).length) return;
      const row = found ?? (await threads.create(rowOf(key), ""));
      await threads.change(row, (state) => ({ ...state, tickets: current(change(state.tickets)) }));
    },
  };
}

/** This also drops those of client calls, which have no expiry. */
function current(tickets: KeptTicket[]): KeptTicket[] {
  return tickets.filter(({ expiresAt = 0 }) => expiresAt > Date.now());
}
