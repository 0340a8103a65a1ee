// One run for a history that the browser owns, whoever answers it: spend the tickets, send, and settle what is left.

import type { CopilotError, ErrorInfo } from "#core/errors";
import { callKey } from "#core/messages";
import {
  type CallRef,
  type Decision,
  decide,
  isSameCall,
  knownResult,
  type OpenCall,
  type Ticket,
  type TicketedCall,
  unspent,
} from "#core/tools/calls";
import { errorResult, NOT_STARTED, STOPPED } from "#core/tools/results";
import type { ResumeEntry, RunInput } from "#core/wire/schemas";
import type { ConversationView } from "../../conversation/access.js";
import type { RunOrder, RunResult } from "../backend.js";
import type { Reply, ReplyReader } from "../stream/reply.js";
import { sendRun } from "../stream/send-run.js";
import type { LocalTickets } from "./local-tickets.js";

const APPROVAL_LOST: ErrorInfo = {
  code: "cancelled",
  message: "The approval had expired when it was given, so the call did not run. Ask again if it is still needed.",
};

/** After any other failure before the run started, the server is known to have done nothing. */
const MAY_HAVE_ARRIVED = /^(network_error|runtime_error|stream_interrupted)$/;

export interface LocalRun {
  order: RunOrder;
  tickets: LocalTickets;
  reply: Reply;
  /** The server calls that the request lets run, each with the ticket that it had. */
  released: (TicketedCall & { decision: Decision })[];
  /** The spent tickets of which the request tells the server. */
  reported: Ticket[];
  /** The calls whose outcome the server gave after a Stop. */
  settled: CallRef[];
  /** The approvals that still waited as the request left. */
  unanswered: CallRef[];
  /** If one of these is found without its ticket, another tab has taken that to run it. */
  clientCalls: CallRef[];
}

export interface LocalReader extends ReplyReader {
  /** The stream has ended, and the open calls have their tickets. */
  conclude(): Promise<RunResult>;
  /** History holds all that these tickets vouched for. */
  onCleared?(tickets: Ticket[]): void;
}

export interface LocalExchange {
  input(): Promise<RunInput>;
  readRuntime(run: LocalRun): LocalReader;
  readForeign(run: LocalRun): Promise<LocalReader>;
  /** Finds out what became of the released calls after a Stop. Without it they count as stopped. */
  settleStopped?(run: LocalRun): Promise<void>;
}

/** Spends the tickets of the calls that the next request lets run. Undefined if another tab came first. */
export async function beginRun(order: RunOrder, tickets: LocalTickets): Promise<LocalRun | undefined> {
  const { conversation, sink, answer } = order;
  const given = answer && "approved" in answer ? answer : undefined;
  const clientCalls: CallRef[] = conversation.tickets.filter(({ kind }) => kind === "client");
  if (conversation.nextCalls().turn === "model" && !given) await tickets.cancelCalls();
  for (const result of conversation.openCalls().map(knownResult)) if (result) sink.add(result);

  // From here on these calls may run, whether or not an answer comes back.
  const released = serverCallsAhead(conversation.openCalls()).map((call, at) => ({
    ...call,
    decision: (at === 0 && given) || { approved: true },
  }));
  for (const { ticket, decision } of released) {
    const sent: Ticket = { ...decide(ticket, decision), kind: "spent", approved: decision.approved };
    if (!(await tickets.take(ticket, sent))) return undefined;
  }
  const reported = tickets.onBranch().filter(({ kind, interruptId }) => kind === "spent" && interruptId);
  const unanswered = unspent(conversation.openCalls()).filter(({ ticket }) => ticket.kind === "approval");
  return { order, tickets, reply: {}, released, reported, settled: [], unanswered, clientCalls };
}

export async function sendLocalRun(run: LocalRun, exchange: LocalExchange): Promise<RunResult> {
  const { order, tickets, reply, released } = run;
  let reader: LocalReader | undefined;

  function use(chosen: LocalReader): LocalReader {
    reader = chosen;
    return chosen;
  }

  try {
    await sendRun(order, reply, {
      input: exchange.input,
      readRuntime: () => use(exchange.readRuntime(run)),
      readForeign: () => exchange.readForeign(run).then(use),
    });
    if (order.signal.aborted || reply.outcome?.type === "cancelled") await closeStopped(run, exchange);
    else await issuePending(run);
    // It has the server drop its copies, also where Stop came before the first event.
    if (run.settled.length) reader ??= exchange.readRuntime(run);
    return (await reader?.conclude()) ?? "done";
  } catch (thrown) {
    const { code } = thrown as CopilotError;
    if (reply.started || MAY_HAVE_ARRIVED.test(code)) throw thrown;
    if (code === "approval_expired" && released.length) return await closeLost(run);
    // A no is on screen already, and stands.
    for (const { ticket, decision } of released) if (decision.approved) await tickets.issue(ticket);
    throw thrown;
  } finally {
    await clearTickets(run).then(reader?.onCleared, () => {});
  }
}

/** What the Runtime is told of its spent tickets: the answer for each that this request releases, and no for the rest. */
export function resumeEntries({ released }: LocalRun, spent: Ticket[]): ResumeEntry[] {
  return spent.map(({ interruptId = "", ...call }): ResumeEntry => {
    const decision = released.find((one) => isSameCall(one, call))?.decision;
    return decision
      ? { interruptId, status: "resolved", payload: { ...decision } }
      : { interruptId, status: "cancelled" };
  });
}

export function hasResult({ branch }: ConversationView, { stepId, toolCallId }: CallRef): boolean {
  return branch.results.has(callKey(stepId, toolCallId));
}

/** The server calls that the next request lets run: the one whose turn it is, and those that only wait behind it. */
function serverCallsAhead(open: OpenCall[]): TicketedCall[] {
  const line = open.filter(({ runnable }) => runnable);
  const end = line.findIndex(({ ticket }, at) => {
    return !(ticket?.kind === "server" || ticket?.approved || (at === 0 && ticket?.kind === "approval"));
  });
  return line.slice(0, end < 0 ? undefined : end) as TicketedCall[];
}

/** The Runtime leaves a call of a tool that nobody has declared to the browser, which says so. */
async function issuePending({ order, tickets, reply, clientCalls }: LocalRun): Promise<void> {
  for (const { stepId, toolCallId, ticket, runnable } of order.conversation.openCalls()) {
    if (clientCalls.some((call) => isSameCall(call, { stepId, toolCallId }))) continue;
    const isPending = runnable && !ticket && reply.outcome?.pendingToolCallIds?.includes(toolCallId);
    if (isPending) await tickets.issue({ stepId, toolCallId, kind: "client" });
  }
}

/** The connection was closed on the server's calls, so it will not say what became of them. */
async function closeStopped(run: LocalRun, { settleStopped }: LocalExchange): Promise<void> {
  const { order, tickets, reply, released } = run;
  const { conversation, sink } = order;
  await settleStopped?.(run);
  for (const call of conversation.openCalls()) {
    const isNew = reply.addedStep && !call.ticket && call.stepId === conversation.leaf?.id;
    if (!isNew && !released.some((one) => isSameCall(one, call))) continue;
    const result = knownResult(call) ?? ((isNew || !settleStopped) && errorResult(call, STOPPED));
    if (result) sink.add(result);
  }
  await tickets.cancelCalls();
}

/** The server no longer has these tickets. Unless an earlier request carried them, their calls cannot have run. */
async function closeLost({ order: { conversation, sink }, tickets, released }: LocalRun): Promise<RunResult> {
  for (const call of released) {
    const denial = decide(call.ticket, call.decision).error;
    const error = denial ?? (call.ticket.kind === "approval" ? APPROVAL_LOST : NOT_STARTED);
    if (call.ticket.kind !== "spent") sink.add(errorResult(call, error));
    const sent = conversation.tickets.find((ticket) => isSameCall(ticket, call));
    if (sent) await tickets.take(sent);
  }
  return "again";
}

/** Removes the tickets that say nothing any more, and gives them. */
async function clearTickets({ order, tickets, reply, reported, settled }: LocalRun): Promise<Ticket[]> {
  const { conversation, sink } = order;
  const done = tickets.onBranch().filter((ticket) => {
    const step = conversation.tree.get(ticket.stepId);
    const isCall =
      step?.role === "assistant" &&
      step.content.some((part) => "toolCallId" in part && part.toolCallId === ticket.toolCallId);
    const isOpen = isCall && !hasResult(conversation, ticket);
    if (ticket.kind !== "spent" || !ticket.interruptId || settled.some((call) => isSameCall(call, ticket)))
      return !isOpen;
    return reply.started && reported.includes(ticket) && (!isOpen || reply.outcome !== undefined);
  });
  if (done.length) await sink.flush();
  for (const ticket of done) await tickets.take(ticket);
  return done;
}
