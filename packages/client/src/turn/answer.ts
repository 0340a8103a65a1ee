import type { AssistantMessage, ToolCallPart } from "#core/messages";
import { denial, errorResult, NOT_STARTED, STOPPED } from "#core/run-tool";
import { type Chat, type Engine, whenIdle } from "../chat.js";
import type { CallRef } from "../copilot/api.js";
import type { Ticket } from "../history/history.js";
import { isSameCall } from "../history/memory.js";
import { putMessage } from "../record.js";
import { leafOf, openCalls, ticketFor, waitingTickets } from "../snapshot.js";
import { addResult, type Go, runCall, runCalls } from "./calls.js";
import { createReply } from "./reply.js";
import { issueTicket, takeTicket } from "./tickets.js";
import { converse, holdTurn } from "./turn.js";

export type Answer = Go | { denied: string | undefined };

/** Answers a call that waits for the person. Whoever takes its ticket acts; for anyone else nothing happens. */
export async function answerCall(engine: Engine, chat: Chat, ref: CallRef, answer: Answer): Promise<void> {
  while (chat.loading || chat.turn) await whenIdle(chat);
  const step = leafOf(chat);
  const ticket = waitingTickets(chat).find((one) => isSameCall(one, ref));
  if (!ticket || step?.role !== "assistant") return;
  const open = openCalls(chat, step);
  const part = open.find(({ toolCallId }) => toolCallId === ref.toolCallId) as ToolCallPart;
  const denied = typeof answer === "object" && "denied" in answer;

  void holdTurn(engine, chat, async (signal) => {
    if (!(await takeTicket(engine, chat, ticket))) return;
    if (ticket.interruptId) {
      const payload = denied ? { approved: false, reason: answer.denied } : { approved: true };
      return resume(engine, chat, step, ticket, signal, payload);
    }
    if (denied) addResult(engine, chat, errorResult({ step, part }, denial(answer.denied)));
    else await runCall(engine, chat, { step, part }, signal, answer);
    // A server that owns history gives each client call a ticket of its own.
    const later = openCalls(chat, step).filter((call) => {
      const own = ticketFor(chat, step, call);
      return own ? !own.interruptId : ticket.queued?.includes(call.toolCallId);
    });
    await runCalls(engine, chat, step, later, signal);
    if (!openCalls(chat, step).length) await converse(engine, chat, signal);
  });
  await whenIdle(chat);
}

async function resume(
  engine: Engine,
  chat: Chat,
  step: AssistantMessage,
  ticket: Ticket,
  signal: AbortSignal,
  payload: { approved: boolean; reason?: string },
): Promise<void> {
  const reply = createReply(engine, chat);
  try {
    await converse(engine, chat, signal, reply, {
      interruptId: ticket.interruptId as string,
      status: "resolved",
      payload,
    });
  } catch (thrown) {
    // If the answer may not have arrived, it can be given again: the server's own ticket still counts once.
    const expired = (thrown as { code?: string }).code === "approval_expired";
    if (!reply.started && !expired) await issueTicket(engine, chat, ticket);
    throw thrown;
  }
  const part = openCalls(chat, step).find(({ toolCallId }) => toolCallId === ticket.toolCallId);
  if (part && signal.aborted && engine.history.owner === "browser")
    addResult(engine, chat, errorResult({ step, part }, STOPPED));
}

/** The person wrote a new message instead of answering. What waited is cancelled, and the model is told so. */
export async function passOver(engine: Engine, chat: Chat, step: AssistantMessage): Promise<void> {
  const serverOwns = engine.history.owner === "server";
  const queued: string[] = [];
  for (const part of openCalls(chat, step)) {
    const ticket = ticketFor(chat, step, part);
    const result = errorResult({ step, part }, NOT_STARTED);
    if (serverOwns) {
      // The server does this itself when the message arrives.
      if (ticket) putMessage(engine, chat, result);
    } else if (ticket ? await takeTicket(engine, chat, ticket) : queued.includes(part.toolCallId)) {
      addResult(engine, chat, result);
      if (ticket?.interruptId) chat.abandoned.push({ interruptId: ticket.interruptId, status: "cancelled" });
      queued.push(...(ticket?.queued ?? []));
    }
  }
}
