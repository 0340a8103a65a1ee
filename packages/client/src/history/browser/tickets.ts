import { type CallRef, decide, type Ticket } from "#core/tools/calls";
import { decode, encode } from "./format.js";
import { answerTo, rangeOf } from "./indexed-db.js";
import { getLocal, localKeys, removeLocal, setLocal } from "./local-store.js";
import { failure, type Session } from "./session.js";

export interface Tickets {
  list(threadId: string): Promise<Ticket[]>;
  issue(threadId: string, ticket: Ticket): Promise<void>;
  take(threadId: string, ticket: Ticket, next?: Ticket): Promise<boolean>;
  /** Tells the engine which tickets are left. */
  refresh(threadId: string): Promise<void>;
}

/**
 * localStorage has no transactions, so without IndexedDB a ticket stays in the memory of the page that issued it. A copy
 * in localStorage tells any other page that its call has not run.
 */
export function openTickets(session: Session): Tickets {
  const { db } = session;
  const memory = new Map<string, Ticket>();

  function keyFor(threadId: string, { stepId, toolCallId }: Ticket): string {
    return session.key("ticket", threadId, stepId, toolCallId);
  }

  /** Format version 1 has no kinds, and lists on a ticket the client calls that wait behind it. */
  function read(text: unknown): Ticket[] {
    const record = decode(session.key("ticket"), text);
    if (!record || record.since < session.erasedAt) return [];
    const { queued = [], ...ticket } = record.data as Partial<Ticket> & CallRef & { queued?: string[] };
    const behind = queued.map((toolCallId): Ticket => ({ stepId: ticket.stepId, toolCallId, kind: "client" }));
    return [{ ...ticket, kind: ticket.kind ?? (ticket.interruptId ? "approval" : "client") } as Ticket, ...behind];
  }

  function keepInMemory(key: string, ticket: Ticket | undefined): void {
    memory.delete(key);
    if (ticket) memory.set(key, ticket);
    if (!ticket || !setLocal(key, encode({ ...decide(ticket), approved: undefined }, session.since))) removeLocal(key);
  }

  async function list(threadId: string): Promise<Ticket[]> {
    const prefix = session.prefix("ticket", threadId);
    const copies = localKeys(prefix).map(getLocal);
    const reading = db.run("readonly", (table) => answerTo(table.getAll(rangeOf(prefix))));
    const stored = await db.unlessSilent(reading).catch(() => {
      reading.then((late): unknown => late.length && refresh(threadId), Boolean);
      return [];
    });
    const tickets = [...copies, ...stored].flatMap(read);
    const held = [...memory].filter(([key]) => key.startsWith(prefix));
    return [...new Map([...tickets.map((ticket) => [keyFor(threadId, ticket), ticket] as const), ...held]).values()];
  }

  async function refresh(threadId: string): Promise<void> {
    session.host.onChange({ type: "tickets", threadId, tickets: await list(threadId) });
  }

  async function issue(threadId: string, ticket: Ticket): Promise<void> {
    const key = keyFor(threadId, ticket);
    const { since } = session;
    let gaveUp = memory.has(key);
    // A ticket in both places could be taken twice, so a write that we gave up on must not happen later.
    await db
      .unlessSilent(session.change(key, since, (table) => gaveUp || table.put(encode(ticket, since), key)))
      .catch(() => {
        gaveUp = true;
      });
    if (gaveUp && !session.isLate(key, since)) keepInMemory(key, ticket);
    session.post({ type: "tickets", threadId });
  }

  async function take(threadId: string, ticket: Ticket, next?: Ticket): Promise<boolean> {
    const key = keyFor(threadId, ticket);
    const { since } = session;
    if (session.isLate(key, since)) return false;
    const held = memory.has(key);
    let found = false;
    let gaveUp = false;
    if (held || ticket.kind === "spent") keepInMemory(key, held ? next : undefined);
    const taking = session.change(key, since, async (table) => {
      const [stored, ...behind] = read(await answerTo(table.get(key)));
      found = stored?.kind === ticket.kind && !gaveUp;
      const successors = found && !held ? [...(next ? [next] : []), ...behind] : [];
      for (const one of successors) table.put(encode(one, since), keyFor(threadId, one));
      if (held || (found && !next)) table.delete(key);
    });
    try {
      await db.unlessSilent(taking);
    } catch (cause) {
      gaveUp = true;
      // A full database can still give a ticket up.
      if (next && !held && (cause as Error | null)?.name === "QuotaExceededError" && (await take(threadId, ticket))) {
        keepInMemory(key, next);
        return true;
      }
      if (!held && !db.isAbsent()) throw failure("The answer cannot be recorded now. Try again.", cause);
    }
    if (held || found) session.post({ type: "tickets", threadId });
    // Whoever came first may have left word of what they did.
    else await refresh(threadId);
    return held || found;
  }

  return { list, issue, take, refresh };
}
