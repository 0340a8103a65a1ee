import { parse } from "partial-json";
import { useMemo } from "react";
import { type LabelledCall, type ToolLabel, toolCallStatus } from "#client/internal";
import { isObject } from "#core/json";
import { callKey, type JsonValue, type ToolCallPart } from "#core/messages";
import { useLabels } from "../components/labels/labels.js";
import { toolLabels } from "../components/tools/labels.js";
import { featureToolLabels } from "../features/calls.js";
import { type ToolCallProps, useLook } from "./tool-looks.js";
import { useCopilotEngine, useCopilotState } from "./use-copilot.js";
import { useOfferedTool } from "./use-tool.js";

/** Everything needed to draw one call of the assistant message `stepId`. */
export function useToolCall(stepId: string, part: ToolCallPart): ToolCallProps {
  const copilot = useCopilotEngine();
  const { toolCallId, toolName, arguments: json } = part;
  const status = useCopilotState((state) => toolCallStatus(state, stepId, part));
  const message = useCopilotState((state) => state.results.get(callKey(stepId, toolCallId)));
  const args = useMemo(() => parseArguments(json), [json]);
  const labels = useLabels(toolLabels);
  const { builtInTool } = useLabels(featureToolLabels);
  const offered = useOfferedTool(toolName, (tool) => tool?.label);
  const given = useLook("label", toolName) ?? offered ?? builtInTool(toolName);
  const label = wordsOf(given, { args, status, result: message?.result }) || labels.toolTitle(toolName);

  return useMemo(() => {
    const call = { stepId, toolCallId };
    return {
      toolCallId,
      toolName,
      label,
      args,
      status,
      result: message?.result,
      error: message?.error,
      modelOutput: message?.modelOutput,
      approve: () => copilot.approve(call),
      deny: (reason) => copilot.deny(call, reason),
      respond: (result) => copilot.respond(call, result),
    };
  }, [copilot, stepId, toolCallId, toolName, label, args, status, message]);
}

function wordsOf(label: ToolLabel | undefined, call: LabelledCall): string | undefined {
  try {
    const words = typeof label === "function" ? label(call) : label;
    return typeof words === "string" ? words : undefined;
  } catch {
    // A label is mostly written for whole arguments and a result, which a call does not have at first.
    return undefined;
  }
}

function parseArguments(json: string): Record<string, JsonValue> {
  try {
    const value = parse(json);
    return isObject(value) ? value : {};
  } catch {
    return {};
  }
}
