import { parse } from "partial-json";
import { useMemo } from "react";
import { type ToolCallStatus, toolCallStatus } from "#client/internal";
import type { ErrorInfo } from "#core/errors";
import { callKey, type JsonValue, type ModelOutput, type ToolCallPart } from "#core/messages";
import { useCopilotEngine, useCopilotState } from "./use-copilot.js";

/** A result as history keeps it: JSON, with a short note in place of bytes. */
export type Displayed<Value> = unknown extends Value
  ? unknown
  : Value extends ArrayBuffer | ArrayBufferView | Date | bigint
    ? string
    : Value extends object
      ? { [Key in keyof Value]: Displayed<Value[Key]> }
      : Value;

export interface ToolCallProps<Args = Record<string, JsonValue>, Result = unknown> {
  toolCallId: string;
  toolName: string;
  /** As the model wrote them: incomplete while they stream, and not validated. */
  args: Partial<Args>;
  status: ToolCallStatus;
  result: Displayed<Result> | undefined;
  error: ErrorInfo | undefined;
  modelOutput: ModelOutput | undefined;
  approve(): Promise<void>;
  deny(reason?: string): Promise<void>;
  /** Gives the result of a tool that has no `execute`. */
  respond(result: Result): Promise<void>;
}

/** Everything needed to draw one call of the assistant message `stepId`. */
export function useToolCall(stepId: string, part: ToolCallPart): ToolCallProps {
  const copilot = useCopilotEngine();
  const { toolCallId, toolName, arguments: json } = part;
  const status = useCopilotState((state) => toolCallStatus(state, stepId, part));
  const message = useCopilotState((state) => state.results.get(callKey(stepId, toolCallId)));
  const args = useMemo(() => parseArguments(json), [json]);

  return useMemo(() => {
    const call = { stepId, toolCallId };
    return {
      toolCallId,
      toolName,
      args,
      status,
      result: message?.result,
      error: message?.error,
      modelOutput: message?.modelOutput,
      approve: () => copilot.approve(call),
      deny: (reason) => copilot.deny(call, reason),
      respond: (result) => copilot.respond(call, result),
    };
  }, [copilot, stepId, toolCallId, toolName, args, status, message]);
}

function parseArguments(json: string): Record<string, JsonValue> {
  try {
    const value = parse(json);
    return typeof value === "object" && value && !Array.isArray(value) ? value : {};
  } catch {
    return {};
  }
}
