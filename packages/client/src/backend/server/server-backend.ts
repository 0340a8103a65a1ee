import { untilAborted } from "#core/abort";
import { CopilotError } from "#core/errors";
import { type CallRef, type Ticket, unspent, withTickets } from "#core/tools/calls";
import { HEARTBEAT_MS } from "#core/wire/protocol";
import type { ResumeEntry } from "#core/wire/schemas";
import type { ConversationAccess } from "../../conversation/access.js";
import type { ServerStore } from "../../history/runtime/server-store.js";
import type { Backend, RunOrder, RunResult } from "../backend.js";
import { type Reply, readRuntime } from "../stream/reply.js";
import { type RunExchange, runInput, sendRun } from "../stream/send-run.js";

/** Failures after which the server, or another window, may have done all that was asked. */
const MAY_HAVE_GONE_ON = /^(stream_interrupted|network_error|approval_expired|thread_busy)$/;

/** Turns for a history that the server owns: a request names the leaf, and the server keeps steps and tickets. */
export function serverBackend(store: ServerStore): Backend {
  function setTickets({ conversation, sink }: ConversationAccess, changed: readonly Ticket[]): void {
    sink.setTickets(withTickets(conversation.tickets, changed));
    store.share({ type: "tickets", threadId: conversation.id, tickets: conversation.tickets });
  }

  /** Saves what this device holds. While a reply runs elsewhere, a new message waits for it. */
  async function upload({ conversation, sink }: ConversationAccess, signal: AbortSignal): Promise<void> {
    await untilAborted(sink.flush, signal);
    while (!(await untilAborted(() => store.upload(conversation.id), signal))) {
      await untilAborted(() => conversation.when(() => !conversation.runningElsewhere), signal);
    }
  }

  /** Other devices show the call as running, and can stop it, for as long as the server hears this. */
  function withHeartbeat(threadId: string, call: CallRef, work: () => Promise<void>): Promise<void> {
    const beat = setInterval(() => store.takeTicket(threadId, call).catch(() => {}), HEARTBEAT_MS / 3);
    return work().finally(() => clearInterval(beat));
  }

  async function run(order: RunOrder): Promise<RunResult> {
    const { conversation, sink, answer, signal } = order;
    // Before anything is awaited: by then another call may be next, and the answer is not about that one.
    const decision = answer && "approved" in answer ? answer : undefined;
    const interruptId = decision && conversation.nextCalls().calls[0]?.ticket.interruptId;
    await upload(order, signal);
    const { id: threadId, tree, hasEarlier } = conversation;
    const leafId = conversation.leaf?.id;
    const resume: ResumeEntry[] = interruptId ? [{ interruptId, status: "resolved", payload: { ...decision } }] : [];
    const replies = tree.replies(leafId ?? null);
    const reply: Reply = {};
    const exchange: RunExchange = {
      input: async () => runInput(order, { messages: [], resume, leafId, replies: replies.length, hasEarlier }),
      readRuntime: () =>
        readRuntime(order, reply, {
          isSaved: true,
          keep(message) {
            sink.mirror(message);
            store.share({ type: "message", threadId, message });
          },
          onTickets: (tickets) => setTickets(order, tickets),
        }),
      readForeign() {
        throw new CopilotError("invalid_usage", "runtimeStorage needs a Sightline Runtime. Use browserStorage.");
      },
      // The server goes on when the connection closes, so Stop is a request of its own.
      askToStop: () => store.stopRun(threadId),
    };
    try {
      await store.whileStreaming(threadId, () => sendRun(order, reply, exchange));
    } catch (thrown) {
      const { branch } = conversation;
      // If this fails too, the turn's own error says why, and the store keeps trying.
      await store.pull(threadId).catch(() => {});
      const newest = tree.newestLeaf(conversation.leaf?.id);
      // An old reply is not the one that was asked for.
      const isOld = replies.some(({ id }) => tree.path(newest?.id).some((message) => message.id === id));
      if (!isOld) sink.followNewest();
      const hasEnded = conversation.endsWithAnswer() || conversation.nextCalls().turn !== "model";
      const wentOn = conversation.runningElsewhere || (conversation.branch !== branch && hasEnded);
      if (!(thrown instanceof CopilotError && MAY_HAVE_GONE_ON.test(thrown.code) && wentOn)) throw thrown;
    }
    return "done";
  }

  return {
    // The server takes no assistant messages from a browser.
    beginThread: (sink) => sink.dropGreeting(),
    keepsAnswer: isPlainJson,
    async catchUp(access, signal) {
      const { conversation } = access;
      const pulls = store.pulls(conversation.id);
      await upload(access, signal);
      // An upload begins with a look at the thread, but may then settle the calls of the step that it follows.
      const before = conversation.tree.get(conversation.leaf?.parentId ?? "");
      if (store.pulls(conversation.id) === pulls || (before?.role === "assistant" && before.finishReason !== "stop")) {
        await untilAborted(() => store.pull(conversation.id), signal);
      }
    },
    run,
    async withTicket(access, ticket, work) {
      const { id } = access.conversation;
      if (!(await store.takeTicket(id, ticket))) return false;
      setTickets(access, [{ ...ticket, kind: "spent" }]);
      await withHeartbeat(id, ticket, work);
      return true;
    },
    async withTicketAgain({ conversation: { id } }, call, work) {
      // Only the server's no ends the call. If it is out of reach, the next beat tries again.
      if (await store.takeTicket(id, call, true).catch(() => true)) await withHeartbeat(id, call, work);
    },
    async cancelCalls({ conversation }) {
      const stepId = unspent(conversation.openCalls()).findLast(({ runnable }) => runnable)?.stepId;
      if (!stepId) return;
      await store.stopRun(conversation.id, stepId);
      await store.pull(conversation.id);
    },
    // The server knows the user by cookie or header, which may by now be the next user's.
    leave: store.disconnect,
  };
}

/** Bytes or a date would come back from the device as something else. */
function isPlainJson(value: unknown, depth = 0): boolean {
  if (typeof value !== "object" || value === null) return !/bigint|function|symbol/.test(typeof value);
  const isPlain = Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype;
  return isPlain && depth < 20 && Object.values(value).every((each) => isPlainJson(each, depth + 1));
}
