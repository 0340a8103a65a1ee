// The back end for an AG-UI server other than our Runtime. It loads when one is met.

import type { CopilotError } from "#core/errors";
import type { Message } from "#core/messages";
import { readTextFiles } from "#core/projection/project";
import type { TicketedCall } from "#core/tools/calls";
import type { RunInput } from "#core/wire/schemas";
import type { RunOrder, RunResult } from "../backend.js";
import { type ForeignSupport, readIntoBrowser } from "../browser/browser-backend.js";
import { beginRun, type LocalRun, resumeEntries, sendLocalRun } from "../browser/local-run.js";
import type { LocalTickets } from "../browser/local-tickets.js";
import { messagesToSend } from "../browser/uploaded-history.js";
import { runInput } from "../stream/send-run.js";
import { forAgent } from "./agent-input.js";
import { readAgent } from "./agent-reply.js";
import type { AgentTicket } from "./agent-ticket.js";
import { answered, answersOf } from "./interrupts.js";

export { readAgent };

/** Frameworks drop a text file, or pass it on as a document, which most providers refuse unless it is a PDF. */
export function withTextFilesRead(messages: Message[]): Message[] {
  return messages.map(readTextFiles);
}

export async function runWithAgent(
  order: RunOrder,
  tickets: LocalTickets,
  { readForeign }: ForeignSupport,
): Promise<RunResult> {
  const { conversation, answer } = order;
  const next: TicketedCall<AgentTicket> | undefined = conversation.nextCalls().calls[0];
  if (answer && next?.ticket.agent) return (await tickets.take(next.ticket, answered(next, answer))) ? "again" : "done";

  const run = await beginRun(order, tickets);
  if (!run) return "overtaken";
  const leftBehind = run.reported.filter(({ agent, stepId }: AgentTicket) => agent && stepId !== conversation.leaf?.id);
  try {
    // The Runtime may have taken the agent's place since the last reply.
    return await sendLocalRun(run, { input: () => inputFor(run), readRuntime: readIntoBrowser, readForeign });
  } catch (thrown) {
    // An agent that has forgotten an interrupt would otherwise refuse every later message.
    if (run.reply.started || (thrown as CopilotError).code === "runtime_error") {
      for (const ticket of leftBehind) await tickets.take(ticket);
    }
    throw thrown;
  }
}

async function inputFor(run: LocalRun): Promise<RunInput> {
  const { order, reported } = run;
  const answers = answersOf(run);
  const resume = resumeEntries(
    run,
    reported.filter(({ agent }: AgentTicket) => !agent),
  );
  const messages = withTextFilesRead(await messagesToSend(order));
  return forAgent(runInput(order, { messages, resume, keepsHistory: true }), order, messages, answers);
}
