// What a client may change in a saved thread outside a run.

import type { Message } from "#core/messages";
import { type CallRef, decide, isSameCall, refOf, withTickets } from "#core/tools/calls";
import { HEARTBEAT_MS } from "#core/wire/protocol";
import type { WireMessage, WireUser } from "#core/wire/schemas";
import { createServerCalls } from "../../loop/tools/server-calls.js";
import type { ThreadKey } from "../../storage/adapter.js";
import type { CallerConfig } from "../config.js";
import { HttpError } from "../failures.js";
import { createTicketWriter, type KeptTicket, withoutTickets } from "../tickets.js";
import { createWriteQueue } from "../write-queue.js";
import { createAdmission } from "./admission.js";
import { holdSavedThread, type NewInput } from "./hold-saved-thread.js";
import { readFrom } from "./read-messages.js";
import { isHeld, withoutPartialCalls } from "./thread-state.js";
import { type ThreadStore, threadName } from "./thread-store.js";

/** Saves a user message or a client call's result, and gives the thread's copy. Saving it again adds nothing. */
export async function saveInput(
  threads: ThreadStore,
  key: ThreadKey,
  wire: WireMessage | undefined,
  config: CallerConfig,
): Promise<Message> {
  if (wire?.role === "user") return saveUserMessage(threads, key, wire, config);
  const thread = await threads.get(key);
  const { messages } = await readFrom(threads, thread, { messageId: wire?.metadata?.sightline?.parentId });
  const { admit, added } = createAdmission(messages, thread.state, config);
  const result = wire && admit(wire);
  if (result?.role !== "tool") {
    const rule = "The server owns this chat. It takes only user messages and results of open client tool calls.";
    throw new HttpError("invalid_request", rule, { status: 403 });
  }
  const stored = added.length ? await threads.add(key, result) : result;
  await threads.change(thread, (state) => ({
    ...state,
    tickets: withoutTickets(state.tickets, [refOf(result)]),
    saved: state.saved + 1,
  }));
  return stored;
}

async function saveUserMessage(
  threads: ThreadStore,
  key: ThreadKey,
  wire: WireUser,
  config: CallerConfig,
): Promise<Message> {
  const writes = createWriteQueue(config.instanceTimeout);
  const stop = new AbortController();
  const input: NewInput = { messages: [wire], resume: [], historyOwner: "server", leafId: wire.id };
  const hold = await holdSavedThread(threads, key, input, writes, stop, config);
  const { history, tickets, answers } = hold;
  try {
    // The conversation now ends with this message, so its calls cannot run: those that waited are cancelled.
    const ticketWriter = createTicketWriter(hold.changeTickets, config, () => {});
    const calls = createServerCalls({ messages: [...history], tickets, answers, ticketWriter, signal: stop.signal });
    for await (const event of calls.proceed()) if (event.type === "tool-result") await hold.save(event.outcome.message);
  } finally {
    await hold.close();
  }
  return history.at(-1) as Message;
}

/** Gives a page the right to run a client call. The page asks again every few seconds while it is at work. */
export async function takeTicket(
  threads: ThreadStore,
  key: ThreadKey,
  call: CallRef,
  holder: string,
): Promise<{ taken: boolean; stop?: boolean }> {
  let taken: KeptTicket | undefined;
  const changed = await threads.change(await threads.get(key), (state) => {
    const ticket = state.tickets.find(
      (one) => isSameCall(one, call) && (one.kind === "client" || one.holder === holder),
    );
    taken = ticket && { ...ticket, kind: "spent", holder, heldUntil: Date.now() + HEARTBEAT_MS };
    return taken && { ...state, tickets: withTickets(state.tickets, [taken]) };
  });
  const { draft } = changed.state;
  // A call runs only once its step is saved, and the instance that wrote it may have died first.
  if (taken && draft?.id === call.stepId) await threads.add(key, withoutPartialCalls(draft));
  return { taken: taken !== undefined, stop: taken?.stop };
}

/** For a page that asked for a ticket and never heard the answer, and so has not run the call. */
export async function returnTicket(threads: ThreadStore, key: ThreadKey, holder: string): Promise<void> {
  const restore = (ticket: KeptTicket): KeptTicket =>
    ticket.holder === holder && !ticket.interruptId
      ? { stepId: ticket.stepId, toolCallId: ticket.toolCallId, kind: "client" }
      : ticket;
  await threads.change(await threads.get(key), (state) => ({ ...state, tickets: state.tickets.map(restore) }));
}

/** Takes a no that could not be delivered when it was given. The model hears of it with the next run. */
export async function denyCall(threads: ThreadStore, key: ThreadKey, call: CallRef, reason?: string): Promise<void> {
  const deny = (ticket: KeptTicket): KeptTicket =>
    isSameCall(ticket, call) ? decide(ticket, { approved: false, reason }) : ticket;
  await threads.change(await threads.get(key), (state) => ({ ...state, tickets: state.tickets.map(deny) }));
}

/** Stops whoever is at work in a thread, and cancels the calls of `stepId` that have not begun. */
export async function stopThread(threads: ThreadStore, key: ThreadKey, stepId?: string): Promise<void> {
  // This needs no database, so it works in an outage.
  const local = threads.running.get(threadName(key));
  if (local && !stepId) return local.abort();
  const thread = await threads.get(key);
  const leaseId = stepId ? undefined : thread.state.lease?.id;
  await threads.change(thread, ({ lease, tickets, ...state }) => ({
    ...state,
    lease: lease && lease.id === leaseId ? { ...lease, stop: true } : lease,
    tickets: tickets.map((ticket) => {
      if (isHeld(ticket)) return { ...ticket, stop: true };
      return ticket.stepId === stepId ? decide(ticket) : ticket;
    }),
  }));
}
