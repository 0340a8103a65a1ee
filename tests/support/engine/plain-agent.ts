import { EventSchemas, RunAgentInputSchema } from "@ag-ui/core/schemas";

/** An AG-UI server that knows nothing of Sightline. Both directions pass the official schemas, but `unchecked` events. */
export function plainAgent(respond) {
  const inputs = [];
  async function* frames(input) {
    const ids = { threadId: input.threadId, runId: input.runId };
    const frame = (event) => {
      const whole = event.type.startsWith("RUN_") ? { ...event, ...ids } : event;
      return new TextEncoder().encode(
        `data: ${JSON.stringify(event.unchecked ? event : EventSchemas.parse(whole))}\r\n\r\n`,
      );
    };
    yield frame({ type: "RUN_STARTED" });
    for await (const event of respond(inputs.push(input), input)) {
      yield frame(event);
      if (event.type.startsWith("RUN_")) return;
    }
    yield frame(finishes());
  }
  async function fetch(_, init) {
    const body = ReadableStream.from(frames(RunAgentInputSchema.parse(JSON.parse(init.body))));
    return new Response(body, { headers: { "content-type": "text/event-stream" } });
  }
  return { inputs, options: { runtimeUrl: "http://127.0.0.1/agent", fetch, onError() {}, onWarning() {} } };
}

export const says = (messageId, delta) => [
  { type: "TEXT_MESSAGE_START", messageId, role: "assistant" },
  { type: "TEXT_MESSAGE_CONTENT", messageId, delta },
  { type: "TEXT_MESSAGE_END", messageId },
];
export const callChunk = (toolCallId, toolCallName) => ({
  type: "TOOL_CALL_CHUNK",
  toolCallId,
  toolCallName,
  delta: "{}",
});
export const result = (toolCallId, content) => ({
  type: "TOOL_CALL_RESULT",
  messageId: `r-${toolCallId}`,
  toolCallId,
  content,
});
export const finishes = (outcome) => ({ type: "RUN_FINISHED", outcome });
