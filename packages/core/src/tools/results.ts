// The results that we write ourselves, for calls that gave none.
import type { ErrorInfo } from "../errors.js";
import { timeAfter } from "../ids.js";
import { type AssistantMessage, callKey, type ToolCallPart, type ToolMessage } from "../messages.js";

/** A call and the step that made it. */
export interface Call {
  step: Pick<AssistantMessage, "id" | "createdAt">;
  part: ToolCallPart;
}

export const NOT_STARTED: ErrorInfo = { code: "cancelled", message: "The call was cancelled and did not run." };
export const STOPPED: ErrorInfo = {
  code: "cancelled",
  message: "The person stopped this call. It may have taken effect in part.",
};

export function denial(reason?: string): ErrorInfo {
  const why = reason?.trim() ? ` Their reason: ${JSON.stringify(reason)}` : "";
  return { code: "denied", message: `The person denied this call, so it did not run.${why}` };
}

export function errorResult(call: Call, { code, message: whole }: ErrorInfo): ToolMessage {
  const message = whole.slice(0, 4000);
  return {
    ...resultBase(call),
    modelOutput: { type: "text", text: `Error (${code}): ${message}` },
    error: { code, message },
  };
}

export function resultBase({ step, part: { toolCallId, toolName } }: Call): Omit<ToolMessage, "modelOutput"> {
  const createdAt = timeAfter(step.createdAt);
  return { id: callKey(step.id, toolCallId), parentId: step.id, createdAt, role: "tool", toolCallId, toolName };
}
