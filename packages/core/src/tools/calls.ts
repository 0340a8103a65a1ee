// The one model of a tool call, shared by the browser and the Runtime.
//
// A call is open until history holds its result. An open call that has not begun has a ticket, and only whoever spends
// that ticket may run, deny or cancel it. So a call runs at most once, and its outcome is unknown only if it is open and
// no ticket says what became of it.
import type { ErrorInfo } from "../errors.js";
import {
  type AssistantMessage,
  type Message,
  type ToolCallPart,
  type ToolMessage,
  toolCallsOf,
  type UserMessage,
} from "../messages.js";
import { denial, errorResult, NOT_STARTED } from "./results.js";

export interface CallRef {
  stepId: string;
  toolCallId: string;
}

export type Ticket = CallRef & (ClientTicket | ServerTicket | ApprovalTicket | SpentTicket);

/** Fields of other kinds, which can be read from any ticket but not written to this one. */
type Without<Field extends keyof SpentTicket> = { [Name in Field]?: undefined };

/** The browser runs the call when its turn comes, after asking the person if the tool wants that. */
interface ClientTicket extends Without<"interruptId" | "approved" | "error" | "result"> {
  kind: "client";
}

/** The server runs the call when its turn comes. */
interface ServerTicket extends Without<"approved" | "error" | "result"> {
  kind: "server";
  /** The server's name for the ticket, once the call must outlast a request. */
  interruptId?: string;
}

/** The server runs the call once the person has agreed. */
interface ApprovalTicket extends Without<"error" | "result"> {
  kind: "approval";
  interruptId?: string;
  /** The person said yes before the call's turn came. */
  approved?: true;
}

/** The call has begun, or never will. */
interface SpentTicket {
  kind: "spent";
  interruptId?: string;
  /** A yes is on its way to the server, and can be sent again. */
  approved?: boolean;
  /** Why the call will never run. */
  error?: ErrorInfo;
  /** What the call gave, until history has it. */
  result?: ToolMessage;
}

/** The person's answer to an approval. */
export interface Decision {
  approved: boolean;
  reason?: string;
}

/** The person's answer to a call: a yes or no, or the result itself if the call asks them for one. */
export type Answer = Decision | { result: unknown };

export interface PairedStep {
  role: "step";
  message: AssistantMessage;
  results: Map<ToolCallPart, ToolMessage>;
}

export interface OpenCall<Held extends Ticket = Ticket> extends CallRef {
  step: AssistantMessage;
  part: ToolCallPart;
  ticket: Held | undefined;
  /** Its step ends the conversation, and the model finished that step by choice. No other call may run. */
  runnable: boolean;
}

export type TicketedCall<Held extends Ticket = Ticket> = OpenCall<Held> & { ticket: Held };

/** Who acts next. For `model`, no call can run, and `calls` are those that must be cancelled before it is asked. */
export interface NextCalls<Held extends Ticket = Ticket> {
  turn: "client" | "server" | "approval" | "model";
  calls: TicketedCall<Held>[];
}

export function isSameCall(a: CallRef, b: CallRef): boolean {
  return a.stepId === b.stepId && a.toolCallId === b.toolCallId;
}

export function refOf({ parentId, toolCallId }: ToolMessage): CallRef {
  return { stepId: parentId, toolCallId };
}

/** These tickets, with `changed` in place of those for the same calls. */
export function withTickets<Held extends Ticket>(tickets: readonly Held[], changed: readonly Held[]): Held[] {
  return [...tickets.filter((ticket) => !changed.some((other) => isSameCall(other, ticket))), ...changed];
}

/**
 * Pairs calls with results, in array order. A result answers the latest step that has an open call with its id, since
 * some models reuse ids. A result that answers nothing is dropped.
 */
export function pairSteps(messages: readonly Message[]): (UserMessage | PairedStep)[] {
  const turns: (UserMessage | PairedStep)[] = [];
  const open = new Map<string, { step: PairedStep; calls: ToolCallPart[] }>();
  for (const message of messages) {
    if (message.role === "user") {
      turns.push(message);
    } else if (message.role === "assistant") {
      const step: PairedStep = { role: "step", message, results: new Map() };
      turns.push(step);
      for (const call of toolCallsOf(message)) {
        const same = open.get(call.toolCallId);
        if (same?.step === step) same.calls.push(call);
        else open.set(call.toolCallId, { step, calls: [call] });
      }
    } else {
      const owner = open.get(message.toolCallId);
      const call = owner?.calls.shift();
      if (call) owner?.step.results.set(call, message);
    }
  }
  return turns;
}

/** The open calls of a conversation, in order. `from` skips earlier messages, and defaults to all that is settled. */
export function openCalls<Held extends Ticket>(
  messages: readonly Message[],
  tickets: readonly Held[],
  from = firstUnsettled(messages, tickets),
): OpenCall<Held>[] {
  const turns = pairSteps(messages.slice(from));
  return turns.flatMap((turn) => {
    if (turn.role !== "step") return [];
    const step = turn.message;
    const runnable = turn === turns.at(-1) && step.finishReason === "tool-calls";
    return toolCallsOf(step).flatMap((part) => {
      const ref = { stepId: step.id, toolCallId: part.toolCallId };
      const ticket = tickets.find((one) => isSameCall(one, ref));
      return turn.results.has(part) ? [] : { ...ref, step, part, ticket, runnable };
    });
  });
}

function firstUnsettled(messages: readonly Message[], tickets: readonly Ticket[]): number {
  const steps = new Set(tickets.map(({ stepId }) => stepId));
  const first = steps.size ? messages.findIndex(({ id }) => steps.has(id)) : -1;
  return first < 0 ? messages.findLastIndex(({ role }) => role !== "tool") : first;
}

/**
 * What may happen next. Calls take their turns in order, so one that waits, or whose outcome is unknown, holds up the
 * rest. Neighbours of one kind come together, except that an approved call runs alone.
 */
export function nextCalls<Held extends Ticket>(open: readonly OpenCall<Held>[]): NextCalls<Held> {
  const line = open.filter((call) => call.runnable && !knownResult(call));
  const first = line[0]?.ticket;
  if (first?.approved) return { turn: "server", calls: line.slice(0, 1).filter(hasTicket) };
  if (!first || first.kind === "spent") return { turn: "model", calls: unspent(open) };
  const end = line.findIndex(({ ticket }) => ticket?.kind !== first.kind || ticket.approved);
  return { turn: first.kind, calls: line.slice(0, end < 0 ? undefined : end).filter(hasTicket) };
}

/** The calls that have not begun. */
export function unspent<Held extends Ticket>(open: readonly OpenCall<Held>[]): TicketedCall<Held>[] {
  return open.filter(hasTicket).filter(({ ticket }) => ticket.kind !== "spent");
}

function hasTicket<Held extends Ticket>(call: OpenCall<Held>): call is TicketedCall<Held> {
  return call.ticket !== undefined;
}

/** What a decision settles. Without one the call is cancelled. A spent ticket is past deciding. */
export function decide(ticket: Ticket, decision?: Decision): Ticket {
  if (ticket.kind === "spent") return ticket;
  if (decision?.approved) return ticket.kind === "approval" ? { ...ticket, approved: true } : ticket;
  const error = decision ? denial(decision.reason) : NOT_STARTED;
  return { ...ticket, kind: "spent", approved: undefined, error };
}

/** The result that a call's ticket vouches for. */
export function knownResult(call: OpenCall): ToolMessage | undefined {
  return call.ticket?.result ?? (call.ticket?.error && errorResult(call, call.ticket.error));
}
