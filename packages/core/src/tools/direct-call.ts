// A direct call is one that the person or the host asked for, so no model takes part. Their message names the call, and
// the reply to it is a step that holds only that call. From there on it is a client call like any other.
import { newId, timeAfter } from "../ids.js";
import type { AssistantMessage, Message, UserMessage } from "../messages.js";
import type { Ticket } from "./calls.js";

/** The direct call that a branch's last step holds, if it holds one. */
export function directCallOf(branch: readonly Message[]): UserMessage["call"] {
  const asked = branch.findLast((message) => message.role === "user");
  return branch.findLast(({ role }) => role !== "tool")?.parentId === asked?.id ? asked?.call : undefined;
}

/** The reply to a message that names a call, with the call's ticket. Undefined for any other message. */
export function directStep(message: Message | undefined): { step: AssistantMessage; ticket: Ticket } | undefined {
  if (message?.role !== "user" || !message.call) return undefined;
  const { toolName, arguments: json } = message.call;
  const call = { stepId: newId(), toolCallId: newId() };
  const step: AssistantMessage = {
    id: call.stepId,
    parentId: message.id,
    createdAt: timeAfter(message.createdAt),
    role: "assistant",
    content: [{ type: "tool-call", toolCallId: call.toolCallId, toolName, arguments: json }],
    finishReason: "tool-calls",
  };
  return { step, ticket: { ...call, kind: "client" } };
}
