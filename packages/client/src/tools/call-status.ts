import { callKey, type ToolCallPart } from "#core/messages";
import type { ChatState } from "../copilot/state.js";

export type ToolCallStatus =
  /** Its arguments are arriving. */
  | "streaming"
  /** It waits for the person: for approval, or for an answer. */
  | "waiting"
  /** An earlier call of its step waits for the person. */
  | "queued"
  | "running"
  | "done"
  | "failed"
  | "denied"
  | "cancelled"
  /** It has no result and nobody runs it, so its outcome is unknown. */
  | "interrupted";

/** Derived, never stored: the same record is "running" while a turn is held and "interrupted" once it is not. */
export function toolCallStatus(state: ChatState, stepId: string, call: ToolCallPart): ToolCallStatus {
  const result = state.results.get(callKey(stepId, call.toolCallId));
  if (result) {
    const code = result.error?.code;
    return !code ? "done" : code === "denied" || code === "cancelled" ? code : "failed";
  }
  const step = state.messages.findLast((message) => message.role !== "tool");
  if (step?.id !== stepId || state.passedStepId === stepId) return "interrupted";
  const tickets = state.tickets.filter((ticket) => ticket.stepId === stepId);
  if (tickets.some((ticket) => ticket.toolCallId === call.toolCallId)) return "waiting";
  if (state.status === "running") return call.partial ? "streaming" : "running";
  return tickets.some((ticket) => !ticket.interruptId) ? "queued" : "interrupted";
}
