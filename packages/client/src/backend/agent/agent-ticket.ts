// What a ticket says of an agent's call. A restored chat needs it before any back end has loaded.

import type { JsonValue } from "#core/messages";
import type { Answer, OpenCall, Ticket } from "#core/tools/calls";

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

/** An agent takes all its answers in one request, so its own calls wait until the rest of the step is answered. */
export function agentCallsLast(open: OpenCall<AgentTicket>[]): OpenCall[] {
  const goesLast = ({ ticket }: OpenCall<AgentTicket>): number => Number(ticket?.kind === "server" && !!ticket.agent);
  return open.toSorted((a, b) => goesLast(a) - goesLast(b));
}

/** An agent may take more than a yes, such as edited arguments, and a yes is no answer to an open question. */
export function takesAnswer({ agent }: AgentTicket, answer: Answer): boolean {
  return "result" in answer ? !!agent : !agent || agent.yesOrNo !== undefined;
}
