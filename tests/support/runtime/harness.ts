import { EventSchema } from "@ag-ui/core/schemas";
import { EventSourceParserStream } from "eventsource-parser/stream";
import { tool } from "sightline/server";
import { z } from "zod";
import { newId } from "#core/ids";
import { mockRuntime } from "./mock-runtime.js";

export const BASE = "http://127.0.0.1/api/copilot";

export const user = (content = "Hi", more = {}) => ({ id: newId(), role: "user", content, ...more });
export const clientTool = (name) => ({ name, description: name, parameters: { type: "object", properties: {} } });
export const approve = ({ id }, payload = { approved: true }) => ({ interruptId: id, status: "resolved", payload });
export const refundCall = (amount = 5) => ({ name: "refund", args: { amount } });

/** A server tool that needs approval, and what it was run with. */
export function refundTool() {
  const refunds = [];
  const refund = tool({
    description: "Refund an order",
    parameters: z.object({ amount: z.number() }),
    needsApproval: true,
    execute: ({ amount }, { userId }) => `Refund ${refunds.push({ amount, userId })} sent`,
  });
  return { refund, refunds };
}

/** A real Runtime in front of the mock provider. The `x-user` header signs a request in. */
export function setUp(options = {}) {
  const errors = [];
  const reports = [];
  const { refund, refunds } = refundTool();
  const { mock, runtime, fetch } = mockRuntime({
    modelOptions: { maxRetries: 0 },
    authenticate: (request) => request.headers.get("x-user"),
    onError: (error) => errors.push(error),
    onFinish: (report) => reports.push(report),
    ...options,
    tools: { refund, ...options.tools },
  });
  return { mock, runtime, errors, reports, refunds, fetch, ...clientOf(fetch) };
}

/** A hand-written AG-UI client for one user and thread. Every event is checked against the official schemas. */
export function clientOf(fetch, { base = BASE, userId = `user-${newId()}`, threadId = newId() } = {}) {
  function call(method, path, json, { headers, ...init } = {}) {
    const body = json === undefined ? undefined : JSON.stringify(json);
    const sent = { "x-user": userId, "content-type": "application/json", ...headers };
    return fetch(base + path, { method, body, headers: sent, ...init });
  }

  async function start(input, init) {
    const response = await call("POST", "", { threadId, runId: newId(), messages: [], ...input }, init);
    if (!response.ok) return { status: response.status, error: (await response.json()).error, events: [] };
    const reader = response.body
      .pipeThrough(new TextDecoderStream())
      .pipeThrough(new EventSourceParserStream())
      .getReader();
    const events = [];
    const run = {
      status: 200,
      events,
      hangUp: () => reader.cancel(),
      /** Reads up to an event of this type, or without one to the end. */
      async until(type) {
        for (let next = await reader.read(); !next.done; next = await reader.read()) {
          const event = JSON.parse(next.value.data);
          EventSchema.parse(event);
          events.push(event);
          if (event.type === type) break;
        }
        const last = events.at(-1);
        const text = events.map((event) => (event.type === "TEXT_MESSAGE_CONTENT" ? event.delta : "")).join("");
        const error = last?.type === "RUN_ERROR" ? last : undefined;
        return Object.assign(run, { text, error, outcome: last?.outcome, messages: messagesOf(events) });
      },
    };
    return run;
  }

  return {
    userId,
    threadId,
    call,
    start,
    async run(input, init) {
      const run = await start(input, init);
      return run.until ? run.until() : run;
    },
    thread: async () => (await call("GET", `/threads/${threadId}`)).json(),
    /** The same client with another user, thread or instance. */
    as: ({ via = fetch, ...other }) => clientOf(via, { base, userId, threadId, ...other }),
  };
}

function messagesOf(events) {
  const messages = [];
  for (const { type, messageId: id, delta, toolCallId, toolCallName: name, content, metadata } of events) {
    const step = messages.findLast(({ role }) => role === "assistant");
    if (type === "TEXT_MESSAGE_START") messages.push({ id, role: "assistant", content: "", toolCalls: [] });
    if (type === "TEXT_MESSAGE_CONTENT") step.content += delta;
    if (type === "TEXT_MESSAGE_END") step.metadata = metadata;
    if (type === "TOOL_CALL_START") step.toolCalls.push({ id: toolCallId, function: { name, arguments: "" } });
    if (type === "TOOL_CALL_ARGS") step.toolCalls.find((call) => call.id === toolCallId).function.arguments += delta;
    if (type === "TOOL_CALL_RESULT") messages.push({ id, role: "tool", toolCallId, content, metadata });
  }
  return messages;
}

/** A saved thread, oldest first, as [role, text] pairs. */
export function transcript({ messages }) {
  return messages
    .toSorted((a, b) => a.createdAt - b.createdAt)
    .map(({ role, content, modelOutput, error }) => [
      role,
      error?.code ?? modelOutput?.text ?? content?.map((part) => (part.type === "text" ? part.text : "")).join(""),
    ]);
}
