import type { Message } from "#core/messages";
import { decide } from "#core/tools/calls";
import type { ThreadReport } from "#core/wire/protocol";
import type { ThreadKey } from "../../storage/adapter.js";
import { hasExpired, publicTicket } from "../tickets.js";
import { pause } from "../write-queue.js";
import { isHeld, isRunning, type ThreadState, withoutPartialCalls } from "./thread-state.js";
import type { Snapshot, ThreadStore } from "./thread-store.js";

const POLL_MS = 250;

/** Shorter than the time for which proxies and serverless hosts let a request wait. */
const MAX_WAIT_MS = 8000;

/** The messages from the time `since` on, with the draft. */
export async function readThread(threads: ThreadStore, snapshot: Snapshot, since: number): Promise<ThreadReport> {
  // The state was read first, so a step that left the draft in between is among the messages.
  const { messages } = await threads.messages(snapshot.key, { since });
  const { draft } = snapshot.state;
  if (draft && !messages.some(({ id }) => id === draft.id)) {
    messages.push(isRunning(snapshot.state) ? draft : withoutPartialCalls(draft));
  }
  return describe(
    snapshot,
    messages.filter(({ createdAt }) => createdAt >= since),
  );
}

/**
 * Answers when the work in a thread has moved on. Each answer holds whole messages, never differences, so none can be
 * missed or doubled, whichever instance gives it. While only the draft changes, it holds only the draft.
 */
export async function followThread(
  threads: ThreadStore,
  key: ThreadKey,
  seen: { version: number; saved: number; since: number },
  signal: AbortSignal,
): Promise<ThreadReport> {
  const deadline = Date.now() + MAX_WAIT_MS;
  let snapshot = await threads.get(key);
  while (snapshot.version === seen.version && isAtWork(snapshot.state) && Date.now() < deadline && !signal.aborted) {
    await pause(POLL_MS);
    snapshot = await threads.get(key);
  }
  const { state } = snapshot;
  if (isRunning(state) && state.saved === seen.saved) return describe(snapshot, state.draft ? [state.draft] : []);
  return readThread(threads, snapshot, seen.since);
}

function isAtWork(state: ThreadState): boolean {
  return isRunning(state) || state.tickets.some(isHeld);
}

function describe({ info, state, version }: Snapshot, messages: Message[]): ThreadReport {
  const tickets = state.tickets.map((ticket) => ({
    ...publicTicket(hasExpired(ticket) ? decide(ticket) : ticket),
    ...(!ticket.interruptId && ticket.holder && { holder: ticket.holder, held: isHeld(ticket) }),
  }));
  return { thread: info, messages, tickets, running: isRunning(state), version, saved: state.saved };
}
