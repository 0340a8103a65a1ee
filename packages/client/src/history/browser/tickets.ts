import type { CallRef, Ticket } from "#core/tools/calls";
import { decode } from "./format.js";
import { answerTo, rangeOf } from "./indexed-db.js";
import { getLocal, localKeys } from "./local-store.js";
import type { Session } from "./session.js";

export interface Tickets {
  list(threadId: string): Promise<Ticket[]>;
  /** Tells the engine which tickets are left. */
  refresh(threadId: string): Promise<void>;
  /** By key: those that IndexedDB did not take. */
  memory: Map<string, Ticket>;
  keyFor(threadId: string, ticket: Ticket): string;
  /** The tickets in a stored record. */
  read(text: unknown): Ticket[];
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

  return { list, refresh, memory, keyFor, read };
}
