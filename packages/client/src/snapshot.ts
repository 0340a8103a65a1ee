import {
  type AssistantMessage,
  callKey,
  type Message,
  type ToolCallPart,
  type ToolMessage,
  toolCallsOf,
} from "#core/messages";
import type { Chat } from "./chat.js";
import type { ChatState } from "./copilot/state.js";
import type { Ticket } from "./history/history.js";
import { recoveryFor } from "./turn/recovery.js";

export type Branch = Pick<ChatState, "messages" | "results" | "branches">;

const NONE: Ticket[] = [];

export function branchOf(chat: Chat): Branch {
  if (chat.branch) return chat.branch;
  const messages = chat.tree.path(chat.leafId);
  const results = new Map<string, ToolMessage>();
  const branches = new Map<string, string[]>();
  for (const message of messages) {
    if (message.role === "tool") {
      results.set(callKey(message.parentId, message.toolCallId), message);
    } else {
      const ids = chat.tree.siblings(message).map(({ id }) => id);
      if (ids.length > 1) branches.set(message.id, ids);
    }
  }
  chat.branch = { messages, results, branches };
  return chat.branch;
}

export function leafOf(chat: Chat): Message | undefined {
  return chat.leafId === null ? undefined : chat.tree.get(chat.leafId);
}

export function openCalls(chat: Chat, step: AssistantMessage): ToolCallPart[] {
  const answered = new Set(chat.tree.results(step.id).map(({ toolCallId }) => toolCallId));
  return toolCallsOf(step).filter(({ toolCallId }) => !answered.has(toolCallId));
}

/** The calls of the branch's last step that the person can answer now. Client calls take their turn, in call order. */
export function waitingTickets(chat: Chat): Ticket[] {
  const leaf = leafOf(chat);
  if (leaf?.role !== "assistant" || !chat.tickets.length) return NONE;
  const open = openCalls(chat, leaf).flatMap((call) => ticketFor(chat, leaf, call) ?? []);
  const next = open.find(({ interruptId }) => !interruptId);
  return open.filter((ticket) => ticket.interruptId || ticket === next);
}

export function ticketFor(chat: Chat, step: AssistantMessage, { toolCallId }: ToolCallPart): Ticket | undefined {
  return chat.tickets.find((ticket) => ticket.stepId === step.id && ticket.toolCallId === toolCallId);
}

export function isWaiting(chat: Chat): boolean {
  return waitingTickets(chat).length > 0;
}

/** The messages that the failed turn asked about. */
export function askedOf(chat: Chat): readonly Message[] {
  return chat.retryFrom ? chat.tree.path(chat.retryFrom) : branchOf(chat).messages;
}

export function endsWithAnswer(chat: Chat): boolean {
  const leaf = leafOf(chat);
  if (leaf?.role !== "assistant") return !leaf;
  const finished = leaf.finishReason && leaf.finishReason !== "length" && leaf.finishReason !== "stopped";
  return Boolean(leaf.unreadable || (finished && !toolCallsOf(leaf).length));
}

export function snapshotOf(chat: Chat): ChatState {
  const { passedStepId, consents, error, warnings, draft, attachments, attachmentErrors, queue } = chat;
  const status = chat.loading ? "loading" : chat.turn || chat.runningElsewhere ? "running" : "idle";
  const tickets = waitingTickets(chat);
  return {
    ...branchOf(chat),
    threadId: chat.thread ? chat.id : null,
    status,
    passedStepId,
    tickets,
    consents,
    error,
    recovery: error && recoveryFor(error, askedOf(chat), chat.view.omit).recovery,
    warnings,
    canContinue: status === "idle" && !error && !tickets.length && !endsWithAnswer(chat),
    draft,
    attachments,
    attachmentErrors,
    queue,
  };
}
