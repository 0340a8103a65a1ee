import { CopilotError } from "#core/errors";
import { type ThreadKey, TICKET_OWNER } from "../../storage/adapter.js";
import { ownerOf, type ThreadStore, threadName } from "../saved/thread-store.js";
import type { KeptTicket, TicketUpdate } from "../tickets.js";

/** Where the tickets of chats that live in a browser are kept. */
export interface TicketStore {
  read(key: ThreadKey): Promise<KeptTicket[]>;
  /** In one atomic step. */
  change(key: ThreadKey, change: TicketUpdate): Promise<void>;
  /** Removes the expired tickets of every user, if that is due. It never rejects. */
  sweep(): Promise<void>;
  /** Drops the user's tickets from memory. Those in a database go with the user's other rows. */
  forget?(userId: string): void;
}

const SWEEP_EVERY_MS = 10 * 60_000;
const ROWS_A_BATCH = 100;

/** Past this the oldest tickets expire early, which bounds the memory that unanswered ones hold. */
const MAX_CHARACTERS = 64_000_000;

export function memoryTicketStore(approvalTimeout: number): TicketStore {
  /** The thread that was written longest ago comes first. */
  const threads = new Map<string, string>();
  let characters = 0;

  const read = (key: ThreadKey): KeptTicket[] => JSON.parse(threads.get(threadName(key)) ?? "[]");

  function drop(name: string): void {
    characters -= threads.get(name)?.length ?? 0;
    threads.delete(name);
  }

  return {
    read: async (key) => read(key),
    async change(key, change) {
      const tickets = current(change(read(key)));
      drop(threadName(key));
      if (!tickets.length) return;
      const text = JSON.stringify(tickets);
      for (const oldest of threads.keys()) {
        if (characters + text.length <= MAX_CHARACTERS) break;
        drop(oldest);
      }
      threads.set(threadName(key), text);
      characters += text.length;
    },
    forget(userId) {
      for (const name of threads.keys()) if (ownerOf(name) === userId) drop(name);
    },
    sweep: whenDue(approvalTimeout, async () => {
      for (const [name, text] of threads) {
        if (current(JSON.parse(text)).length) break;
        drop(name);
      }
    }),
  };
}

export function databaseTicketStore(threads: ThreadStore, approvalTimeout: number): TicketStore {
  const { storage } = threads;
  const rowOf = ({ userId, threadId }: ThreadKey): ThreadKey => ({ userId: TICKET_OWNER + userId, threadId });

  async function changeRow(key: ThreadKey, change: TicketUpdate, attempts = 5): Promise<void> {
    const found = await threads.find(key);
    if (!found && !current(change([])).length) return;
    try {
      // A row's versions never repeat those of one that was dropped, or a swap meant for that one could land on it.
      const row = found ?? (await threads.create(key, "", threads.has("dropThread") ? Date.now() * 1000 : 0));
      const { state, version } = await threads.change(row, (now) => ({
        ...now,
        tickets: current(change(now.tickets)),
      }));
      if (!state.tickets.length && threads.has("dropThread")) await storage.dropThread(key, version).catch(() => {});
    } catch (thrown) {
      const wasDropped = thrown instanceof CopilotError && thrown.code === "not_found";
      if (!wasDropped || attempts === 1) throw thrown;
      await changeRow(key, change, attempts - 1);
    }
  }

  return {
    read: async (key) => (await threads.find(rowOf(key)))?.state.tickets ?? [],
    change: (key, change) => changeRow(rowOf(key), change),
    sweep: whenDue(approvalTimeout, async () => {
      if (!threads.has("findOldThreads")) return;
      const query = { userIdPrefix: TICKET_OWNER, createdBefore: Date.now() - approvalTimeout, limit: ROWS_A_BATCH };
      let after: ThreadKey | undefined;
      do {
        const keys = await storage.findOldThreads({ ...query, after });
        for (const key of keys) await changeRow(key, (tickets) => tickets);
        after = keys[ROWS_A_BATCH - 1];
      } while (after);
    }),
  };
}

/** No timer, which a serverless host would not run. What one sweep fails to do, the next does. */
function whenDue(approvalTimeout: number, sweep: () => Promise<void>): () => Promise<void> {
  let dueAt = 0;
  return async () => {
    if (Date.now() < dueAt) return;
    dueAt = Number.POSITIVE_INFINITY;
    await sweep().catch(() => {});
    dueAt = Date.now() + Math.min(approvalTimeout, SWEEP_EVERY_MS);
  };
}

/** This also drops those of client calls, which have no expiry. */
function current(tickets: KeptTicket[]): KeptTicket[] {
  return tickets.filter(({ expiresAt = 0 }) => expiresAt > Date.now());
}
