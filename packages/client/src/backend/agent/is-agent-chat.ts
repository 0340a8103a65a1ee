import type { ConversationView } from "../../conversation/access.js";
import type { AgentTicket } from "./agent-ticket.js";

/** Marks a part's entry in `providerMetadata`. A step that has one was written by an agent other than our Runtime. */
export const AGENT = "agui";

export function isAgentChat({ tree }: ConversationView, onBranch: readonly AgentTicket[]): boolean {
  if (onBranch.some(({ agent }) => agent)) return true;
  const step = tree.all().findLast((message) => message.role === "assistant" && message.content.length);
  return step?.role === "assistant" && step.content.some((part) => part.providerMetadata?.[AGENT]);
}
