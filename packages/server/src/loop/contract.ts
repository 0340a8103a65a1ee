// Public types lead here, so it names none of `@ai-sdk/provider`, which a host may lack or have in another version.

import type { RequestSummary } from "#core/devtools/wire";
import type { CopilotError, Warning } from "#core/errors";
import type { FileLoader } from "#core/files/load-files";
import type { AssistantMessage, ByProduct, ContextChange, Message, ToolCallPart, Usage } from "#core/messages";
import type { Omissions } from "#core/projection/left-out";
import type { Decision, OpenCall, Ticket, TicketedCall } from "#core/tools/calls";
import type { ToolOutcome } from "#core/tools/run-tool";
import type { ToolDeclaration } from "#core/tools/tool";
import type { CallSettings, Model } from "./model.js";
import type { PrepareStep } from "./prepare-step.js";
import type { ServerTool } from "./tools/sdk-tools.js";

export interface LoopOptions extends CallSettings {
  /** One conversation, in order. A call found here runs only from its ticket. */
  messages: readonly Message[];
  tickets?: readonly Ticket[];
  answers?: readonly TicketAnswer[];
  ticketWriter?: TicketWriter;
  tools?: Readonly<Record<string, ServerTool>>;
  /** Keeps the words of what a tool throws from the model and the person, unless it is a `CopilotError`. */
  hideErrors?: boolean;
  loadFile?: FileLoader;
  /** Gives the whole conversation, where `messages` is only its end. */
  loadEarlier?(): Promise<Message[]>;
  /** Whether a request that would fill the model's window is shortened. */
  shortens?: boolean;
  prepareStep?: PrepareStep;
  /** Further calls of a step do not run. */
  maxCalls?: number;
  signal?: AbortSignal;
  onDelta?(event: DeltaEvent): void;
  /** Told of each request to the provider, retries and summaries included, once it is taken or refused. */
  onSent?(sent: SentRequest): void;
  userId?: string;
  model: Model;
  system?: string;
  /** Tools that run in the browser. One named like a server tool is ignored. */
  clientTools?: readonly ToolDeclaration[];
  omit?: Omissions;
  /** What changed in the app since `messages`. It is stored on the first step. */
  context?: ContextChange[];
  /** Default 10. */
  maxSteps?: number;
  /** Steps that count against `maxSteps` already. Default: those after the last user message. */
  stepsTaken?: number;
}

/** Without a decision, the call is cancelled. */
export interface TicketAnswer {
  ticket: Ticket;
  decision?: Decision;
}

/** Writes tickets to where they last between requests. */
export interface TicketWriter {
  issue(calls: WaitingCall[]): Promise<void>;
  /** Rejects if someone else has spent one of them. */
  spend(tickets: Ticket[]): Promise<void>;
}

/** A call that has not begun. `args` is set if this run has validated them. */
export type WaitingCall = TicketedCall & { args?: unknown };

/**
 * `step` is one object from `step-start` to `step-end`, and grows in place: read it at any moment for a checkpoint,
 * and copy what you keep. `step-start` comes with the provider's first output, so a refused request leaves no step.
 * A step that breaks off gets no `step-end` and no `finishReason`; its partial calls are removed, and the loop throws.
 */
export type StepEvent =
  | ByProductEvent
  | { type: "step-start"; step: AssistantMessage }
  /** Every call has a start, then deltas that add up to its arguments, then an end, unless it is dropped. */
  | { type: "call-start" | "call-end"; step: AssistantMessage; part: ToolCallPart }
  | { type: "call-delta"; step: AssistantMessage; part: ToolCallPart; delta: string }
  /** None of the step's tools starts until the next event is asked for. */
  | { type: "step-end"; step: AssistantMessage; usage: Usage };

export type ByProductEvent =
  { type: "by-product"; step: AssistantMessage; product: ByProduct } | { type: "warning"; warning: Warning };

/**
 * Text or reasoning that has just been added to `step`. It goes to `onDelta`, in its place among the yielded events. A
 * reply is nearly all deltas, and yielding one costs several promises in each generator that it passes.
 */
export interface DeltaEvent {
  type: "text-delta" | "reasoning-delta";
  step: AssistantMessage;
  delta: string;
}

export interface LoopEnd {
  type: "end";
  /** `waiting`: the last step has open calls. `max-steps`: the model is owed another step, and may not take it. */
  reason: "done" | "waiting" | "max-steps" | "stopped";
  waiting: WaitingCall[];
}

/** Each result comes as it is ready. A call that never began has no `tool-start`, and then no `args`. */
export type ToolEvent =
  | { type: "tool-start"; call: OpenCall }
  | { type: "tool-result"; call: OpenCall; args?: unknown; outcome: ToolOutcome };

/** One request to a model, with its retries. */
export interface ModelRequest {
  purpose: "reply" | "summary";
  model: Model;
  settings: CallSettings;
  system?: string;
  declarations: ToolDeclaration[];
  /** Files are loaded and fit the model, and text files are text. */
  messages: readonly Message[];
  onSent?: LoopOptions["onSent"];
}

export interface SentRequest extends Omit<RequestSummary, "id" | "threadId" | "characters"> {
  /** As the provider package posted it: a value, or its JSON. */
  body: unknown;
}

/** These enclose each request. `usage` is absent if the provider refused it. */
export type RequestEvent =
  | { type: "request-start"; request: ModelRequest }
  | { type: "request-end"; request: ModelRequest; step: AssistantMessage; usage?: Usage; error?: CopilotError };

/** `before-step` comes before anything that can fail on the way to a step. */
export type LoopEvent = { type: "before-step" } | RequestEvent | StepEvent | ToolEvent | LoopEnd;
