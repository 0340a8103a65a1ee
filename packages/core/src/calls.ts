// The one model of a tool call, shared by the browser and the Runtime.
//
// A call is open until history holds its result. An open call that has not begun has a ticket, and only whoever spends
// that ticket may run, deny or cancel it. So a call runs at most once, and its outcome is unknown only if it is open and
// no ticket says what became of it.
import type { ErrorInfo } from "./errors.js";
import {
  type AssistantMessage,
  type JsonValue,
  type Message,
  type ToolCallPart,
  type ToolMessage,
  toolCallsOf,
  type UserMessage,
} from "./messages.js";
import { denial, errorResult, NOT_STARTED } from "./results.js";

export interface CallRef {
  stepId: string;
  toolCallId: string;
}

export interface Ticket extends CallRef {
  /**
   * - `client`: the browser runs the call when its turn comes, after asking the person if the tool wants that.
   * - `server`: the Runtime runs it when its turn comes.
   * - `approval`: the Runtime runs it once the person has agreed.
   * - `spent`: it has begun, or never will.
   */
  kind: "client" | "server" | "approval" | "spent";
  /** The server's name for the ticket of one of its own calls. */
  interruptId?: string;
  /** The person said yes. On a spent ticket: the yes is on its way to the server, and can be sent again. */
  approved?: boolean;
  /** Why a spent ticket's call will never run. */
  error?: ErrorInfo;
  /** What a spent ticket's call gave, until history has it. */
  result?: ToolMessage;
  /** The call is another AG-UI server's. Its `server` ticket waits until everything else of the step is answered. */
  agent?: AgentTicket;
}

export interface AgentTicket {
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

/** The person's answer to an approval. */
export interface Decision {
  approved: boolean;
  reason?: string;
}

export interface Step {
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

/** Who acts next. For `model`, no call can run, and `calls` are those that must be cancelled before it is asked. */
export interface NextCalls<Held extends Ticket = Ticket> {
  turn: "client" | "server" | "approval" | "model";
  calls: (OpenCall<Held> & { ticket: Held })[];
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
export function pairSteps(messages: readonly Message[]): (UserMessage | Step)[] {
  const turns: (UserMessage | Step)[] = [];
  const open = new Map<string, { step: Step; calls: ToolCallPart[] }>();
  for (const message of messages) {
    if (message.role === "user") {
      turns.push(message);
    } else if (message.role === "assistant") {
      const step: Step = { role: "step", message, results: new Map() };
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
 * rest. Neighbours of one kind come together, except that an approved call runs alone. Another server's calls go
 * last, since it takes all its answers in one request.
 */
export function nextCalls<Held extends Ticket>(open: readonly OpenCall<Held>[]): NextCalls<Held> {
  const goesLast = ({ ticket }: OpenCall): number => Number(ticket?.kind === "server" && ticket.agent !== undefined);
  const line = open.filter((call) => call.runnable && !knownResult(call)).sort((a, b) => goesLast(a) - goesLast(b));
  const first = line[0]?.ticket;
  if (first?.approved) return { turn: "server", calls: line.slice(0, 1).filter(hasTicket) };
  if (!first || first.kind === "spent") return { turn: "model", calls: unspent(open) };
  const end = line.findIndex(({ ticket }) => ticket?.kind !== first.kind || ticket.approved);
  return { turn: first.kind, calls: line.slice(0, end < 0 ? undefined : end).filter(hasTicket) };
}

/** The calls that have not begun. */
export function unspent<Held extends Ticket>(open: readonly OpenCall<Held>[]): NextCalls<Held>["calls"] {
  return open.filter(hasTicket).filter(({ ticket }) => ticket.kind !== "spent");
}

function hasTicket<Held extends Ticket>(call: OpenCall<Held>): call is OpenCall<Held> & { ticket: Held } {
  return call.ticket !== undefined;
}

/** What a decision settles. Without one the call is cancelled. A spent ticket is past deciding. */
export function decide<Held extends Ticket>(ticket: Held, decision?: Decision): Held {
  if (ticket.kind === "spent") return ticket;
  if (decision?.approved) return ticket.kind === "approval" ? { ...ticket, approved: true } : ticket;
  const error = decision ? denial(decision.reason) : NOT_STARTED;
  return { ...withoutAnswer(ticket), kind: "spent", approved: undefined, error };
}

/** An answer that another server has not acted on must not reach it once the person has moved on. */
export function withoutAnswer<Held extends Ticket>(ticket: Held): Held {
  return ticket.agent ? { ...ticket, agent: { ...ticket.agent, payload: undefined } } : ticket;
}

/** The result that a call's ticket vouches for. */
export function knownResult(call: OpenCall): ToolMessage | undefined {
  return call.ticket?.result ?? (call.ticket?.error && errorResult(call, call.ticket.error));
}
