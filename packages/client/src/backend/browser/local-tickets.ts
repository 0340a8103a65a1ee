import { decide, isSameCall, type Ticket, unspent, withTickets } from "#core/tools/calls";
import { errorResult, NOT_STARTED } from "#core/tools/results";
import type { ConversationAccess } from "../../conversation/access.js";
import type { LocalStore } from "../../history/store.js";

/** One thread's tickets, where the browser owns history. Each change is in the store before it is on screen. */
export interface LocalTickets {
  onBranch(): Ticket[];
  issue(ticket: Ticket): Promise<void>;
  /** Removes a ticket, or puts `next` in its place. False if another tab came first. */
  take(ticket: Ticket, next?: Ticket): Promise<boolean>;
  cancelCalls(): Promise<void>;
  withTicket(ticket: Ticket, work: () => Promise<void>): Promise<boolean>;
}

export function localTickets(store: LocalStore, { conversation, sink }: ConversationAccess): LocalTickets {
  async function take(ticket: Ticket, next?: Ticket): Promise<boolean> {
    const taken = await store.takeTicket(conversation.id, ticket, next);
    const others = conversation.tickets.filter((other) => other !== ticket && !(taken && isSameCall(other, ticket)));
    sink.setTickets(taken && next ? [...others, next] : others);
    return taken;
  }

  return {
    onBranch: () =>
      conversation.tickets.filter(({ stepId }) => conversation.branch.messages.some(({ id }) => id === stepId)),
    async issue(ticket) {
      if (conversation.gone) return;
      await store.issueTicket(conversation.id, ticket);
      sink.setTickets(withTickets(conversation.tickets, [ticket]));
    },
    take,
    async cancelCalls() {
      for (const call of unspent(conversation.openCalls())) {
        // The spent ticket vouches for the call until its result is saved, and the server is told.
        if (await take(call.ticket, decide(call.ticket))) sink.add(errorResult(call, NOT_STARTED));
      }
    },
    async withTicket(ticket, work) {
      // The call is written before it runs, so that a reload can tell that it may have.
      await sink.flush();
      if (!(await take(ticket))) return false;
      await work();
      return true;
    },
  };
}
