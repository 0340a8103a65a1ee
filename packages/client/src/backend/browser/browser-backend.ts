// The back end for our Runtime and a history that the browser owns: each request carries the branch.
import type { Message } from "#core/messages";
import type { RunInput } from "#core/wire/schemas";
import { request } from "../../connection/request.js";
import type { RunOrder, RunResult } from "../backend.js";
import { readRuntime } from "../stream/reply.js";
import { runInput } from "../stream/send-run.js";
import { beginRun, hasResult, type LocalReader, type LocalRun, resumeEntries, sendLocalRun } from "./local-run.js";
import type { LocalTickets } from "./local-tickets.js";
import { settleStopped } from "./stopped-calls.js";
import { fitServerResult, messagesToSend, takesLastFiles } from "./uploaded-history.js";

/** Only a reply shows what kind of server is at `runtimeUrl`, so a first request may reach another kind. */
export interface ForeignSupport {
  withTextFilesRead(messages: Message[]): Promise<Message[]>;
  readForeign(run: LocalRun): Promise<LocalReader>;
}

export async function runWithRuntime(
  order: RunOrder,
  tickets: LocalTickets,
  foreign: ForeignSupport,
): Promise<RunResult> {
  const run = await beginRun(order, tickets);
  if (!run) return "overtaken";
  const resume = resumeEntries(run, run.reported);

  async function input(): Promise<RunInput> {
    const loaded = await messagesToSend(order);
    const messages = (await takesLastFiles(loaded, order.options)) ? loaded : await foreign.withTextFilesRead(loaded);
    return runInput(order, { messages, resume, keepsHistory: true });
  }

  return sendLocalRun(run, { input, readRuntime: readIntoBrowser, readForeign: foreign.readForeign, settleStopped });
}

export function readIntoBrowser({ order, tickets, reply, clientCalls, unanswered }: LocalRun): LocalReader {
  const { conversation, sink, tools, options } = order;
  const reader = readRuntime(order, reply, {
    keep: sink.extend,
    fit: (result) => fitServerResult(order, result),
    async onCall(call, toolName) {
      if (!tools.some(({ name }) => name === toolName)) return;
      clientCalls.push(call);
      await tickets.issue({ ...call, kind: "client" });
    },
    async onTickets(changed) {
      for (const ticket of changed) if (ticket.interruptId && ticket.kind !== "spent") await tickets.issue(ticket);
    },
  });

  return {
    ...reader,
    // A cut in an earlier request makes the Runtime cancel a step's approvals. The client calls that they held up must
    // not run without them, and only the browser has the tickets of those.
    async conclude() {
      const isCancelled = unanswered.some((call) => hasResult(conversation, call));
      if (!isCancelled || conversation.nextCalls().turn !== "client") return "done";
      await tickets.cancelCalls();
      return "again";
    },
    // The Runtime may now drop its copies of their results.
    onCleared(cleared) {
      const interruptIds = cleared.flatMap(({ interruptId }) => interruptId ?? []);
      if (!interruptIds.length) return;
      request(options, "/receipts", { json: { threadId: conversation.id, interruptIds } }).catch(() => {});
    },
  };
}
