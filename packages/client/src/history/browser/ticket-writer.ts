// Issues and spends the browser's tickets. Only a turn does that, so this loads with the turn's code.
import { decide, type Ticket } from "#core/tools/calls";
import { encode } from "./format.js";
import { answerTo } from "./indexed-db.js";
import { removeLocal, setLocal } from "./local-store.js";
import { failure, type Session } from "./session.js";
import type { Tickets } from "./tickets.js";

export interface TicketWriter {
  issue(threadId: string, ticket: Ticket): Promise<void>;
  take(threadId: string, ticket: Ticket, next?: Ticket): Promise<boolean>;
}

/** `since` is the session in which the write was asked for, which an erase may have ended while this code loaded. */
export function ticketWriter(
  session: Session,
  { memory, keyFor, read, refresh }: Tickets,
  since: number,
): TicketWriter {
  const { db } = session;

  function keepInMemory(key: string, ticket: Ticket | undefined): void {
    memory.delete(key);
    if (ticket) memory.set(key, ticket);
    if (!ticket || !setLocal(key, encode({ ...decide(ticket), approved: undefined }, session.since))) removeLocal(key);
  }

  async function issue(threadId: string, ticket: Ticket): Promise<void> {
    const key = keyFor(threadId, ticket);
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

  return { issue, take };
}
