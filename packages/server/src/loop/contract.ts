import type { Warning } from "#core/errors";
import type { FileLoader } from "#core/files";
import type { AssistantMessage, ContextChange, Message, ToolCallPart } from "#core/messages";
import type { Omissions } from "#core/omissions";
import type { Call, ToolOutcome } from "#core/run-tool";
import type { AnyTool, ToolDeclaration } from "#core/tool";
import type { CallSettings, Model } from "./model.js";

/** What a server tool runs with. */
export interface ToolEnvironment {
  tools?: Readonly<Record<string, AnyTool>>;
  /** One conversation, in order. Calls found here are never executed. */
  messages: readonly Message[];
  loadFile?: FileLoader;
  signal?: AbortSignal;
  userId?: string;
}

export interface LoopOptions extends ToolEnvironment, CallSettings {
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

export interface Usage {
  inputTokens: number;
  outputTokens: number;
  /** The part of `inputTokens` that was read from the provider's cache. */
  cachedInputTokens: number;
  /** The part of `outputTokens` that was spent on reasoning. */
  reasoningTokens: number;
}

/** A server call that waits for a person, with its validated arguments. */
export interface OpenApproval {
  call: Call;
  args: unknown;
}

/**
 * `step` is one object from `step-start` to `step-end`, and grows in place: read it at any moment for a checkpoint,
 * and copy what you keep. `step-start` comes with the provider's first output, so a refused request leaves no step.
 * A step that breaks off gets no `step-end` and no `finishReason`; its partial calls are removed, and the loop throws.
 */
export type StepEvent =
  | { type: "step-start"; step: AssistantMessage }
  | { type: "text-delta" | "reasoning-delta"; step: AssistantMessage; delta: string }
  /** Every call has a start, then deltas that add up to its arguments, then an end, unless it is dropped. */
  | { type: "call-start" | "call-end"; step: AssistantMessage; part: ToolCallPart }
  | { type: "call-delta"; step: AssistantMessage; part: ToolCallPart; delta: string }
  /** None of the step's tools starts until the next event is asked for. */
  | { type: "step-end"; step: AssistantMessage; usage: Usage }
  | { type: "warning"; warning: Warning };

export interface LoopEnd {
  type: "end";
  /** `waiting`: the last step has open calls. `max-steps`: the model is owed another step, and may not take it. */
  reason: "done" | "waiting" | "max-steps" | "stopped";
  clientCalls: Call[];
  approvals: OpenApproval[];
}

/** A step's server tools run side by side, and each result comes as it is ready. `args` is absent if they were invalid. */
export interface ToolResultEvent {
  type: "tool-result";
  call: Call;
  args?: unknown;
  outcome: ToolOutcome;
}

export type LoopEvent = StepEvent | ToolResultEvent | LoopEnd;
