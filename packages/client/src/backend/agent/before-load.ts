// The little that is asked about agents before their code has loaded.
import type { Answer, OpenCall, Ticket } from "#core/calls";
import type { JsonValue } from "#core/messages";
import type { ConversationView } from "../../conversation/access.js";

/** Marks a part's entry in `providerMetadata`. A step that has one was written by an agent. */
export const AGENT = "agui";

/** The ticket of an agent's call is stored with what its interrupt needs. */
export type AgentTicket = Ticket & { agent?: InterruptState };

export interface InterruptState {
  /** How a yes or no is put: as `{ approved }`, as a boolean, or as this many of LangChain's decisions. */
  yesOrNo?: "approved" | "boolean" | number;
  expiresAt?: number;
  /** The answer travels as a LangGraph command, not in `resume`. */
  asCommand?: boolean;
  /** The run that resumes it goes on from a checkpoint, and reads no new message. */
  onlyResumes?: boolean;
  /** The agent's thread that asked. No other knows of the interrupt. */
  threadId?: string;
  /** The person's answer. Without one the interrupt is cancelled. */
  payload?: JsonValue;
}

export function isAgentChat({ tree }: ConversationView, onBranch: readonly AgentTicket[]): boolean {
  if (onBranch.some(({ agent }) => agent)) return true;
  const step = tree.all().findLast((message) => message.role === "assistant" && message.content.length);
  return step?.role === "assistant" && step.content.some((part) => part.providerMetadata?.[AGENT]);
}

/** An agent takes all its answers in one request, so its own calls wait until the rest of the step is answered. */
export function agentCallsLast(open: OpenCall<AgentTicket>[]): OpenCall[] {
  const goesLast = ({ ticket }: OpenCall<AgentTicket>): number => Number(ticket?.kind === "server" && !!ticket.agent);
  return [...open].sort((a, b) => goesLast(a) - goesLast(b));
}

/** An agent may take more than a yes, such as edited arguments, and a yes is no answer to an open question. */
export function takesAnswer({ agent }: AgentTicket, answer: Answer): boolean {
  return "result" in answer ? !!agent : !agent || agent.yesOrNo !== undefined;
}
