import type { ErrorInfo, Warning } from "#core/errors";
import type { AssistantMessage, FinishReason, MessageInput, ToolMessage, Usage } from "#core/messages";
import type { Omissions } from "#core/projection/left-out";
import type { ToolOutputPart } from "#core/tools/tool";
import type { CallSettings, Model } from "../model.js";
import type { ServerTool } from "../tools/sdk-tools.js";

export type ToolSet = Readonly<Record<string, ServerTool>>;
export type ResultOf<Tools extends ToolSet> = LastOf<Awaited<ReturnType<NonNullable<Tools[keyof Tools]["execute"]>>>>;

/** An AI SDK tool may be a generator. */
type LastOf<Returned> = Returned extends AsyncIterable<infer Value> ? Value : Returned;

export interface GenerateOptions<Tools extends ToolSet = ToolSet> extends CallSettings {
  model: Model;
  system?: string;
  /** The conversation so far, in array order. */
  messages?: readonly MessageInput[];
  /** A user message, after any `messages`. */
  prompt?: string | readonly ToolOutputPart[];
  tools?: Tools;
  /** The most responses that this call asks of the model. Default 10. */
  maxSteps?: number;
  /** Answers to an earlier result's `pendingApprovals`. Its step must be the last one in `messages`. */
  approvals?: readonly ApprovalAnswer[];
  omit?: Omissions;
  /** Stops the request and running tools. The call then rejects with the code `cancelled`. */
  signal?: AbortSignal;
  /** Called, and awaited, once a step's tools have finished. What it is given outlives a later failure. */
  onStepFinish?: (step: StepResult<ResultOf<NoInfer<Tools>>>) => unknown;
}

export interface ApprovalAnswer {
  toolCallId: string;
  approved: boolean;
  /** Told to the model with a denial. */
  reason?: string;
}

export interface ToolCall {
  toolCallId: string;
  toolName: string;
  /** As the tool's schema gave them. If they were never validated, what the model wrote. */
  args: unknown;
}

export interface ToolResult<Result = unknown> extends ToolCall {
  /** The value that `execute` returned, itself. */
  result?: Result;
  error?: ErrorInfo;
}

export interface StepResult<Result = unknown> {
  text: string;
  finishReason: FinishReason;
  usage: Usage;
  toolCalls: ToolCall[];
  /** In call order. */
  toolResults: ToolResult<Result>[];
  /** The messages that this step added. */
  messages: (AssistantMessage | ToolMessage)[];
}

export interface GenerateResult<Result = unknown> {
  /** The last step's text. */
  text: string;
  /** "tool-calls" if the model was not finished: `maxSteps` was reached, or calls wait for approval. */
  finishReason: FinishReason;
  /** Of all steps together. */
  usage: Usage;
  steps: StepResult<Result>[];
  toolResults: ToolResult<Result>[];
  pendingApprovals: ToolCall[];
  warnings: Warning[];
  /** The new assistant and tool messages, JSON-safe. Pass them back in `messages`, after your own. */
  response: { messages: (AssistantMessage | ToolMessage)[] };
}

export type StreamEvent<Result = unknown> =
  | { type: "text-delta" | "reasoning-delta"; delta: string }
  | ({ type: "tool-call" } & ToolCall)
  | ({ type: "tool-result" } & ToolResult<Result>)
  | { type: "step-finish"; step: StepResult<Result> }
  | { type: "warning"; warning: Warning };
