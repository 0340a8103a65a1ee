import { callKey, type ToolCallPart, type ToolMessage } from "#core/messages";
import type { TreeNode } from "#core/thread/tree";
import { type CallRef, isSameCall, knownResult, nextCalls, type OpenCall, type Ticket } from "#core/tools/calls";

export type ToolCallStatus =
  /** Its arguments are arriving. */
  | "streaming"
  /** It waits for the person: for approval, or for an answer. */
  | "waiting"
  /** It has not begun, because an earlier call of its step has not ended. */
  | "queued"
  | "running"
  | "done"
  | "failed"
  | "denied"
  | "cancelled"
  /** It may have run, has no result, and nobody runs it. So its outcome is unknown. */
  | "interrupted";

export interface CallsView {
  /** The results on the branch, by `callKey(stepId, toolCallId)`. */
  results: ReadonlyMap<string, ToolMessage>;
  /** The status of calls without a result, by the same key. */
  callStatuses: ReadonlyMap<string, ToolCallStatus>;
  /** The call that waits for the person, if one does. */
  tickets: readonly Ticket[];
}

interface TurnFacts {
  /** Someone runs a turn. */
  isRunning: boolean;
  /** That turn is at work on the last step. */
  isLeafLive: boolean;
  /** The device holds the answer to the next call, until the person goes on. */
  isAnswered: boolean;
  /** An answer that failed on its way to the server can be given again. */
  mayResend: CallRef | undefined;
}

const NO_TICKETS: Ticket[] = [];
const NO_STATUSES = new Map<string, ToolCallStatus>();

/** Derived, never stored: the same call is "running" while a turn is held and "interrupted" once it is not. */
export function viewCalls(
  open: OpenCall[],
  results: CallsView["results"],
  leaf: TreeNode | undefined,
  tickets: readonly Ticket[],
  { isRunning, isLeafLive, isAnswered, mayResend }: TurnFacts,
): CallsView {
  const { turn, calls } = nextCalls(open);
  const next = turn === "model" ? undefined : calls[0];
  const isAsked = turn === "client" || turn === "approval" || (mayResend && next && isSameCall(next, mayResend));
  const waiting = !isRunning && !isAnswered && isAsked ? next : undefined;

  function statusOf(call: OpenCall): ToolCallStatus {
    const { ticket, step } = call;
    const isLive = isLeafLive && step === leaf;
    if (call === waiting) return "waiting";
    if (!ticket || ticket.kind === "spent") return isLive ? "running" : "interrupted";
    if (step.finishReason !== "tool-calls") return isLive ? "running" : "cancelled";
    return isLive && call === next && turn !== "approval" ? "running" : "queued";
  }

  const statuses = new Map(open.map((call) => [callKey(call.stepId, call.toolCallId), statusOf(call)]));
  for (const part of leaf?.content ?? []) {
    if (part.type !== "tool-call" || !part.partial || !leaf) continue;
    const hasTicket = tickets.some((ticket) => isSameCall(ticket, { stepId: leaf.id, toolCallId: part.toolCallId }));
    statuses.set(callKey(leaf.id, part.toolCallId), isLeafLive ? "streaming" : hasTicket ? "cancelled" : "interrupted");
  }
  const known = open.flatMap((call) => knownResult(call) ?? []).map((result) => [result.id, result] as const);
  return {
    results: known.length ? new Map([...results, ...known]) : results,
    callStatuses: statuses.size ? statuses : NO_STATUSES,
    tickets: waiting ? [waiting.ticket] : NO_TICKETS,
  };
}

export function toolCallStatus(state: CallsView, stepId: string, { toolCallId }: ToolCallPart): ToolCallStatus {
  const result = state.results.get(callKey(stepId, toolCallId));
  return result ? statusOfResult(result) : (state.callStatuses.get(callKey(stepId, toolCallId)) ?? "interrupted");
}

export function statusOfResult({ error }: ToolMessage): "done" | "failed" | "denied" | "cancelled" {
  const code = error?.code;
  return !code ? "done" : code === "denied" || code === "cancelled" ? code : "failed";
}
