import {
  type CallRef,
  type Decision,
  decide,
  isSameCall,
  knownResult,
  nextCalls,
  type OpenCall,
  type Ticket,
  unspent,
  withoutAnswer,
  withTickets,
} from "#core/calls";
import { type CopilotError, type ErrorInfo, toCopilotError } from "#core/errors";
import { callKey } from "#core/messages";
import { errorResult, NOT_STARTED, STOPPED } from "#core/results";
import type { ResumeEntry, RunInput } from "#core/wire/schemas";
import { request } from "../../connection/request.js";
import type { Conversation } from "../../conversation/conversation.js";
import type { LocalStore } from "../../history/store.js";
import { isByAgent } from "../agent/marks.js";
import type { Backend, RunOrder, RunResult } from "../backend.js";
import { createReply, type Reply } from "../stream/reply.js";
import { type OwnInput, sendRun } from "../stream/send-run.js";
import { fitServerResult, messagesToSend, takesLastFiles } from "./uploaded-history.js";

const APPROVAL_LOST: ErrorInfo = {
  code: "cancelled",
  message: "The approval had expired when it was given, so the call did not run. Ask again if it is still needed.",
};

/** After any other failure before the run started, the server is known to have done nothing. */
const MAY_HAVE_ARRIVED = /^(network_error|runtime_error|stream_interrupted)$/;

type TicketedCall = OpenCall & { ticket: Ticket };

function loadAgentSupport(): Promise<typeof import("../agent/agent-reply.js")> {
  return import("../agent/agent-reply.js").catch((thrown) => {
    throw toCopilotError(thrown, "network_error", "Part of the chat's code could not be loaded: ");
  });
}

/** Turns for a history that the browser owns: each request carries the branch, and tickets live in `store`. */
export function browserBackend(store: LocalStore): Backend {
  /** The `runtimeUrl` at which another AG-UI server than our Runtime last answered. */
  let agentUrl: string | undefined;

  async function issue(conversation: Conversation, ticket: Ticket): Promise<void> {
    if (conversation.gone) return;
    await store.issueTicket(conversation.id, ticket);
    conversation.setTickets(withTickets(conversation.tickets, [ticket]));
  }

  async function take(conversation: Conversation, ticket: Ticket, next?: Ticket): Promise<boolean> {
    const taken = await store.takeTicket(conversation.id, ticket, next);
    const others = conversation.tickets.filter((other) => other !== ticket && !(taken && isSameCall(other, ticket)));
    conversation.setTickets(taken && next ? [...others, next] : others);
    return taken;
  }

  async function cancelCalls(conversation: Conversation): Promise<void> {
    for (const call of unspent(conversation.openCalls())) {
      // The spent ticket vouches for the call until its result is saved, and the server is told.
      const taken = await take(conversation, call.ticket, decide(call.ticket));
      if (taken) conversation.add(errorResult(call, NOT_STARTED));
    }
  }

  async function run(order: RunOrder): Promise<RunResult> {
    const { conversation, decision, response, signal } = order;
    const {
      turn,
      calls: [next],
    } = nextCalls(conversation.openCalls());
    const answer = decision ?? response;
    /** If one of these is found without its ticket, another tab has taken that to run it. */
    const clientCalls: CallRef[] = conversation.tickets.filter(({ kind }) => kind === "client");
    if (answer && next?.ticket.agent) {
      const { answered } = await loadAgentSupport();
      return { askAgain: await take(conversation, next.ticket, answered(next, answer)) };
    }
    if (turn === "model" && !decision) await cancelCalls(conversation);
    for (const result of conversation.openCalls().map(knownResult)) if (result) conversation.add(result);

    // From here on these calls may run, whether or not an answer comes back.
    const released = serverCallsAhead(conversation.openCalls());
    const decisionAt = (at: number): Decision => (at === 0 && decision) || { approved: true };
    for (const [at, { ticket }] of released.entries()) {
      const sent: Ticket = { ...decide(ticket, decisionAt(at)), kind: "spent", approved: decisionAt(at).approved };
      if (!(await take(conversation, ticket, sent))) return { overtaken: true };
    }
    const told = onBranch(conversation).filter(({ kind, interruptId }) => kind === "spent" && interruptId);
    const resume = resumeEntries(told, released, decisionAt);

    const isPassed = ({ stepId }: Ticket): boolean => stepId !== conversation.leaf?.id;
    const toldAgent = told.filter(({ agent }) => agent);
    const answers = toldAgent.map((ticket) => (ticket.approved && isPassed(ticket) ? withoutAnswer(ticket) : ticket));
    const passed = toldAgent.filter(isPassed);

    const unanswered = unspent(conversation.openCalls()).filter(({ ticket }) => ticket.kind === "approval");
    const reply = replyInto(order, answers, clientCalls);
    try {
      await sendRun(order, reply, () => inputFor(order, resume, answers));
      if (signal.aborted || reply.outcome?.type === "cancelled") await closeStopped(conversation, reply, released);
      else await issuePending(conversation, reply, clientCalls);
      const wasCut = reply.isRuntime && isPastCancelledApproval(conversation, unanswered);
      if (wasCut) await cancelCalls(conversation);
      return { uncapped: !reply.isRuntime, askAgain: wasCut || reply.missedInput };
    } catch (thrown) {
      const { code } = thrown as CopilotError;
      // An agent that has forgotten an interrupt would otherwise refuse every later message.
      if (reply.started || code === "runtime_error") for (const ticket of passed) await take(conversation, ticket);
      if (reply.started || MAY_HAVE_ARRIVED.test(code)) throw thrown;
      if (code === "approval_expired" && released.length) return await closeLost(conversation, released, decision);
      // A no is on screen already, and stands.
      for (const [at, { ticket }] of released.entries()) if (decisionAt(at).approved) await issue(conversation, ticket);
      throw thrown;
    } finally {
      await clearTickets(order, reply, reply.started ? told : []).catch(() => {});
    }
  }

  async function inputFor(order: RunOrder, resume: ResumeEntry[], answers: Ticket[]): Promise<OwnInput> {
    const { conversation, options } = order;
    const loaded = await messagesToSend(order);
    const own = { messages: loaded, resume, keepsHistory: true };
    const isAgent = answers.length || agentUrl === options.runtimeUrl || isByAgent(conversation.tree.all());
    if (!isAgent && (await takesLastFiles(loaded, options))) return own;

    const { forAgent, withTextFilesRead } = await loadAgentSupport();
    // Frameworks drop a text file, or pass it on as a document, which most providers refuse unless it is a PDF.
    const messages = loaded.map(withTextFilesRead);
    const adapt = (plain: RunInput): RunInput => (isAgent ? forAgent(plain, order, messages, answers) : plain);
    return { ...own, messages, adapt };
  }

  function replyInto(order: RunOrder, answers: Ticket[], clientCalls: CallRef[]): Reply {
    const { conversation, tools, options } = order;
    return createReply(order, {
      trustsServer: false,
      keep: conversation.add,
      fit: (result) => fitServerResult(order, result),
      async onCall(call, toolName) {
        if (!tools.some(({ name }) => name === toolName)) return;
        clientCalls.push(call);
        await issue(conversation, { ...call, kind: "client" });
      },
      async onTickets(tickets) {
        for (const ticket of tickets)
          if (ticket.interruptId && ticket.kind !== "spent") await issue(conversation, ticket);
      },
      async readOther(reply) {
        agentUrl = options.runtimeUrl;
        return (await loadAgentSupport()).readAgent(order, reply, answers, (ticket) => issue(conversation, ticket));
      },
    });
  }

  /** The Runtime leaves a call of a tool that nobody has declared to the browser, which says so. */
  async function issuePending(conversation: Conversation, { outcome }: Reply, clientCalls: CallRef[]): Promise<void> {
    for (const { stepId, toolCallId, ticket, runnable } of conversation.openCalls()) {
      if (clientCalls.some((call) => isSameCall(call, { stepId, toolCallId }))) continue;
      const isPending = runnable && !ticket && outcome?.pendingToolCallIds?.includes(toolCallId);
      if (isPending) await issue(conversation, { stepId, toolCallId, kind: "client" });
    }
  }

  /** The connection was closed on the server's calls, so what became of them will not be heard. */
  async function closeStopped(conversation: Conversation, reply: Reply, released: TicketedCall[]): Promise<void> {
    for (const call of conversation.openCalls()) {
      const isNew = reply.addedStep && !call.ticket && call.stepId === conversation.leaf?.id;
      if (isNew || released.some((one) => isSameCall(one, call))) {
        conversation.add(knownResult(call) ?? errorResult(call, STOPPED));
      }
    }
    await cancelCalls(conversation);
  }

  /** The server no longer has these tickets. Unless an earlier request carried them, their calls cannot have run. */
  async function closeLost(
    conversation: Conversation,
    released: TicketedCall[],
    decision?: Decision,
  ): Promise<RunResult> {
    for (const [at, call] of released.entries()) {
      const denial = at === 0 && decision ? decide(call.ticket, decision).error : undefined;
      const error = denial ?? (call.ticket.kind === "approval" ? APPROVAL_LOST : NOT_STARTED);
      if (call.ticket.kind !== "spent") conversation.add(errorResult(call, error));
      const sent = conversation.tickets.find((ticket) => isSameCall(ticket, call));
      if (sent) await take(conversation, sent);
    }
    return { askAgain: true };
  }

  /** Removes the tickets that say nothing any more, and lets the Runtime drop its copies of their results. */
  async function clearTickets({ conversation, options }: RunOrder, reply: Reply, told: Ticket[]): Promise<void> {
    const done = onBranch(conversation).filter((ticket) => {
      const step = conversation.tree.get(ticket.stepId);
      const isCall =
        step?.role === "assistant" &&
        step.content.some((part) => "toolCallId" in part && part.toolCallId === ticket.toolCallId);
      const isOpen = isCall && !hasResult(conversation, ticket);
      if (ticket.kind !== "spent" || !ticket.interruptId) return !isOpen;
      return told.includes(ticket) && (!isOpen || reply.outcome !== undefined);
    });
    if (!done.length) return;
    await conversation.flush();
    for (const ticket of done) await take(conversation, ticket);
    const interruptIds = done.flatMap(({ interruptId }) => interruptId ?? []);
    if (!reply.isRuntime || !interruptIds.length) return;
    request(options, "/receipts", { json: { threadId: conversation.id, interruptIds } }).catch(() => {});
  }

  return {
    keepsGreeting: true,
    catchUp: async () => {},
    run,
    cancelCalls,
    async withTicket(conversation, ticket, work) {
      // The call is written before it runs, so that a reload can tell that it may have.
      await conversation.flush();
      if (!(await take(conversation, ticket))) return false;
      await work();
      return true;
    },
  };
}

/** The server calls that the next request lets run: the one whose turn it is, and those that only wait behind it. */
function serverCallsAhead(open: OpenCall[]): TicketedCall[] {
  const line = open.filter(({ runnable }) => runnable);
  const end = line.findIndex(({ ticket }, at) => {
    return !(ticket?.kind === "server" || ticket?.approved || (at === 0 && ticket?.kind === "approval"));
  });
  return line.slice(0, end < 0 ? undefined : end) as TicketedCall[];
}

/** What the Runtime is told of its spent tickets: the answer for each that this request releases, and no for the rest. */
function resumeEntries(told: Ticket[], released: CallRef[], decisionAt: (at: number) => Decision): ResumeEntry[] {
  return told
    .filter(({ agent }) => !agent)
    .map(({ interruptId = "", ...call }): ResumeEntry => {
      const at = released.findIndex((one) => isSameCall(one, call));
      return at < 0
        ? { interruptId, status: "cancelled" }
        : { interruptId, status: "resolved", payload: { ...decisionAt(at) } };
    });
}

/**
 * A cut in an earlier request makes the Runtime cancel a step's approvals. The client calls that they held up must not
 * run without them, and only the browser has the tickets of those.
 */
function isPastCancelledApproval(conversation: Conversation, unanswered: CallRef[]): boolean {
  const isCancelled = unanswered.some((call) => hasResult(conversation, call));
  return isCancelled && nextCalls(conversation.openCalls()).turn === "client";
}

function hasResult({ branch }: Conversation, { stepId, toolCallId }: CallRef): boolean {
  return branch.results.has(callKey(stepId, toolCallId));
}

function onBranch({ tickets, branch }: Conversation): Ticket[] {
  return tickets.filter(({ stepId }) => branch.messages.some(({ id }) => id === stepId));
}
