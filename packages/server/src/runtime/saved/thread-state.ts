import type { AssistantMessage } from "#core/messages";
import type { CallRef } from "#core/tools/calls";
import type { KeptTicket } from "../tickets.js";

/** All that instances share about a thread besides its messages. It changes only by compare-and-swap. */
export interface ThreadState {
  tickets: KeptTicket[];
  /** The right to add to the thread. Its holder renews it, so one that ran out belongs to a dead instance. */
  lease?: { id: string; until: number; stop?: true };
  /** The step being written, or what is left of one that broke off. A saved message with its id takes its place. */
  draft?: AssistantMessage;
  /** Grows when messages are saved, so that a follower knows when the draft is all that changed. */
  saved: number;
  /** A turn that follows the step with this summary needs no message from before the time `since`. */
  lastSummary?: { stepId: string; since: number };
}

export const NEW_STATE: ThreadState = { tickets: [], saved: 0 };

/** Format version 1 has a list for each kind of ticket. */
export function parseState(text: string): ThreadState {
  const { approvals = [], handouts = [], tickets = [], ...rest } = JSON.parse(text);
  const as = (kind: KeptTicket["kind"]) => (ticket: CallRef) => ({ ...ticket, kind });
  return { ...rest, tickets: [...tickets, ...approvals.map(as("approval")), ...handouts.map(as("client"))] };
}

/** The release before this one may run beside it during a deploy, and cannot read a state without its lists. */
export function stringifyState(state: ThreadState): string {
  return JSON.stringify({ ...state, approvals: [], handouts: [] });
}

export function isRunning({ lease }: ThreadState): boolean {
  return lease !== undefined && lease.until > Date.now();
}

/** Whether a page is at work on a client call. */
export function isHeld({ interruptId, error, heldUntil = 0 }: KeptTicket): boolean {
  return !interruptId && !error && heldUntil > Date.now();
}

/** A step as it is kept for good. */
export function withoutPartialCalls(step: AssistantMessage): AssistantMessage {
  return { ...step, content: step.content.filter((part) => part.type !== "tool-call" || !part.partial) };
}
