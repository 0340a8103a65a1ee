import { randomUUID } from "node:crypto";

/** The same reply in each contender's own protocol. */
export interface Protocol {
  opening: object[];
  delta(text: string): object;
  closing: object[];
}

export interface RunRequest {
  threadId?: string;
  runId?: string;
  messages?: { role: string; error?: string; content?: string | { type: string }[] }[];
}

export function agUi({ threadId, runId }: RunRequest, toolName?: string): Protocol {
  const messageId = randomUUID();
  const toolCallId = randomUUID();
  const finishReason = toolName ? "tool-calls" : "stop";
  const call = [
    { type: "TOOL_CALL_START", toolCallId, toolCallName: toolName, parentMessageId: messageId },
    { type: "TOOL_CALL_ARGS", toolCallId, delta: "{}" },
    { type: "TOOL_CALL_END", toolCallId },
  ];
  return {
    opening: [
      { type: "RUN_STARTED", threadId, runId, metadata: { sightline: {} } },
      { type: "TEXT_MESSAGE_START", messageId, role: "assistant" },
    ],
    delta: (delta) => ({ type: "TEXT_MESSAGE_CONTENT", messageId, delta }),
    closing: [
      ...(toolName ? call : []),
      { type: "TEXT_MESSAGE_END", messageId, metadata: { sightline: { finishReason } } },
      { type: "RUN_FINISHED", threadId, runId },
    ],
  };
}

export function uiMessages(): Protocol {
  return {
    opening: [{ type: "start", messageId: randomUUID() }, { type: "start-step" }, { type: "text-start", id: "0" }],
    delta: (delta) => ({ type: "text-delta", id: "0", delta }),
    closing: [{ type: "text-end", id: "0" }, { type: "finish-step" }, { type: "finish" }],
  };
}
