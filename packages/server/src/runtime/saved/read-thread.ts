import type { Message } from "#core/messages";
import { decide } from "#core/tools/calls";
import type { ThreadReport } from "#core/wire/protocol";
import type { ThreadKey } from "../../storage/adapter.js";
import { fromStorageMessage } from "../../storage/storage-message.js";
import { hasExpired, publicTicket } from "../tickets.js";
import { POLL_MS, sleep } from "../time.js";
import { type MessagePage, readMessagePage, readMessagePages, type TimeRange } from "./read-messages.js";
import { isHeld, isRunning, type ThreadState, withoutPartialCalls } from "./thread-state.js";
import type { Snapshot, ThreadStore } from "./thread-store.js";

/** Shorter than the time for which proxies and serverless hosts let a request wait. */
const MAX_WAIT_MS = 8000;

/** The messages of a range with the draft: one page if `paged`, and otherwise all, which are sent as they are read. */
export async function readThread(
  threads: ThreadStore,
  snapshot: Snapshot,
  { paged, ...range }: TimeRange & { paged?: boolean },
): Promise<ThreadReport | Response> {
  // The state was read first, so a step that left the draft in between is among the messages.
  const { records, earlier } = await readMessagePage(threads, snapshot.key, range);
  const messages = records.flatMap(fromStorageMessage);
  const { draft } = snapshot.state;
  const isInRange = draft && draft.createdAt >= (earlier ?? range.since ?? 0) && range.before === undefined;
  if (isInRange && !messages.some(({ id }) => id === draft.id)) {
    messages.push(isRunning(snapshot.state) ? draft : withoutPartialCalls(draft));
  }
  const report = describe(snapshot, messages);
  if (paged || earlier === undefined) return { ...report, earlier };
  return streamReport(report, readMessagePages(threads, snapshot.key, { ...range, before: earlier }));
}

/** A page is read only when the client has taken the one before. */
function streamReport({ messages, ...rest }: ThreadReport, older: AsyncGenerator<MessagePage>): Response {
  const encoder = new TextEncoder();
  let separator = messages.length ? "," : "";
  const body = new ReadableStream<Uint8Array>({
    start: (output) => output.enqueue(encoder.encode(JSON.stringify({ ...rest, messages }).slice(0, -2))),
    async pull(output) {
      const { done, value } = await older.next();
      const items = done ? "" : JSON.stringify(value.records.flatMap(fromStorageMessage)).slice(1, -1);
      output.enqueue(encoder.encode(done ? "]}" : items && separator + items));
      if (items) separator = ",";
      if (done) output.close();
    },
  });
  return new Response(body, { headers: { "content-type": "application/json" } });
}

/**
 * Answers when the work in a thread has moved on. Each answer holds whole messages, never differences, so none can be
 * missed or doubled, whichever instance gives it. While only the draft changes, it holds only the draft.
 */
export async function followThread(
  threads: ThreadStore,
  key: ThreadKey,
  seen: { version: number; saved: number; since?: number; paged: boolean },
  signal: AbortSignal,
): Promise<ThreadReport | Response> {
  const deadline = Date.now() + MAX_WAIT_MS;
  let snapshot = await threads.get(key);
  while (snapshot.version === seen.version && isAtWork(snapshot.state) && Date.now() < deadline && !signal.aborted) {
    await sleep(POLL_MS);
    snapshot = await threads.get(key);
  }
  const { state } = snapshot;
  if (isRunning(state) && state.saved === seen.saved) return describe(snapshot, state.draft ? [state.draft] : []);
  return readThread(threads, snapshot, { since: seen.since, paged: seen.paged });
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
