import type { ErrorInfo } from "#core/errors";
import type { AssistantMessage, Message, ToolMessage } from "#core/messages";
import { BY_PRODUCT_EVENT } from "#core/thread/by-products";
import type { NextCalls, Ticket } from "#core/tools/calls";
import type { RunEvent, RunOutcome } from "#core/wire/events";
import { TICKETS_EVENT, WARNING_EVENT } from "#core/wire/protocol";
import { toWireResult, toWireStep } from "#core/wire/to-wire";
import type { DeltaEvent, StepEvent } from "../loop/contract.js";
import type { RunIdentity } from "./options.js";
import type { KeptTicket } from "./tickets.js";

export interface RunEvents {
  start(): void;
  step(event: Exclude<StepEvent, { type: "step-end" }>): void;
  delta(event: DeltaEvent): void;
  /** Closes whatever the step left open, also if it broke off. */
  endStep(step: AssistantMessage): void;
  result(message: ToolMessage): void;
  /** Sends a finished message at once. */
  replay(message: Message): void;
  tickets(changed: Ticket[]): void;
  finish(next: NextCalls<KeptTicket> | "stopped"): void;
  fail(error: ErrorInfo): void;
}

const APPROVAL_SCHEMA = {
  type: "object",
  properties: { approved: { type: "boolean" }, reason: { type: "string" } },
  required: ["approved"],
  additionalProperties: false,
};

/** Writes one run as AG-UI events. */
export function createRunEvents({ threadId, runId }: RunIdentity, send: (event: RunEvent) => void): RunEvents {
  /** The arguments sent so far, by call. */
  const openCalls = new Map<string, string>();
  let reasoningId: string | undefined;
  let reasonings = 0;

  function endReasoning(): void {
    if (!reasoningId) return;
    send({ type: "REASONING_MESSAGE_END", messageId: reasoningId });
    send({ type: "REASONING_END", messageId: reasoningId });
    reasoningId = undefined;
  }

  function reason(stepId: string, delta: string): void {
    if (!reasoningId) {
      reasoningId = `${stepId}-reasoning-${++reasonings}`;
      send({ type: "REASONING_START", messageId: reasoningId });
      send({ type: "REASONING_MESSAGE_START", messageId: reasoningId, role: "reasoning" });
    }
    send({ type: "REASONING_MESSAGE_CONTENT", messageId: reasoningId, delta });
  }

  function delta(event: DeltaEvent): void {
    if (event.type === "reasoning-delta") {
      reason(event.step.id, event.delta);
    } else {
      endReasoning();
      send({ type: "TEXT_MESSAGE_CONTENT", messageId: event.step.id, delta: event.delta });
    }
  }

  function step(event: Parameters<RunEvents["step"]>[0]): void {
    if (event.type === "warning") {
      send({ type: "CUSTOM", name: WARNING_EVENT, value: event.warning });
      return;
    }
    if ("delta" in event && !event.delta) return;
    endReasoning();
    const { id: messageId, parentId, createdAt, model, context, summary, leftOut } = event.step;
    switch (event.type) {
      case "step-start": {
        const metadata = { sightline: { parentId, createdAt, model, context, summary, leftOut } };
        send({ type: "TEXT_MESSAGE_START", messageId, role: "assistant", metadata });
        break;
      }
      case "by-product":
        send({ type: "CUSTOM", name: BY_PRODUCT_EVENT, value: event.product });
        break;
      case "call-start": {
        const { toolCallId, toolName } = event.part;
        openCalls.set(toolCallId, "");
        send({ type: "TOOL_CALL_START", toolCallId, toolCallName: toolName, parentMessageId: messageId });
        break;
      }
      case "call-delta": {
        const { toolCallId } = event.part;
        openCalls.set(toolCallId, openCalls.get(toolCallId) + event.delta);
        send({ type: "TOOL_CALL_ARGS", toolCallId, delta: event.delta });
        break;
      }
      case "call-end": {
        const { toolCallId, arguments: json } = event.part;
        const metadata = openCalls.get(toolCallId) === json ? undefined : { sightline: { arguments: json } };
        openCalls.delete(toolCallId);
        send({ type: "TOOL_CALL_END", toolCallId, metadata });
      }
    }
  }

  function endStep(message: AssistantMessage): void {
    endReasoning();
    // AG-UI cannot withdraw a call, and its client refuses a run that ends with one open.
    for (const toolCallId of openCalls.keys()) {
      send({ type: "TOOL_CALL_END", toolCallId, metadata: { sightline: { partial: true } } });
    }
    openCalls.clear();
    const metadata = message.finishReason && toWireStep(message).metadata;
    send({ type: "TEXT_MESSAGE_END", messageId: message.id, metadata });
  }

  function result(message: ToolMessage): void {
    const { id, role, toolCallId, content, metadata } = toWireResult(message);
    send({ type: "TOOL_CALL_RESULT", messageId: id, role, toolCallId, content, metadata });
  }

  function replayStep(message: AssistantMessage): void {
    step({ type: "step-start", step: message });
    for (const part of message.content) {
      if (part.type === "tool-call") {
        step({ type: "call-start", step: message, part });
        step({ type: "call-delta", step: message, part, delta: part.arguments });
        step({ type: "call-end", step: message, part });
      } else if (part.text) {
        delta({ type: `${part.type}-delta`, step: message, delta: part.text });
      }
    }
    endStep(message);
  }

  function outcomeOf({ turn, calls }: NextCalls<KeptTicket>): RunOutcome {
    if (turn === "client") return { type: "success", pendingToolCallIds: calls.map(({ toolCallId }) => toolCallId) };
    if (turn !== "approval") return { type: "success" };
    const interrupts = calls.map(({ toolCallId, part, ticket: { interruptId = "", expiresAt = 0 } }) => ({
      id: interruptId,
      reason: "tool_call",
      message: `Allow the call of ${part.toolName}?`,
      toolCallId,
      responseSchema: APPROVAL_SCHEMA,
      expiresAt: new Date(expiresAt).toISOString(),
    }));
    return { type: "interrupt", interrupts };
  }

  return {
    start: () => send({ type: "RUN_STARTED", threadId, runId, protocolVersion: "1.0", metadata: { sightline: {} } }),
    step,
    delta,
    endStep,
    result,
    replay(message) {
      if (message.role === "tool") result(message);
      if (message.role === "assistant") replayStep(message);
    },
    tickets: (value) => send({ type: "CUSTOM", name: TICKETS_EVENT, value }),
    finish: (next) =>
      send({
        type: "RUN_FINISHED",
        threadId,
        runId,
        outcome: next === "stopped" ? { type: "cancelled" } : outcomeOf(next),
      }),
    fail({ code, message, retryAfter, unexplained }) {
      const metadata = retryAfter || unexplained ? { sightline: { retryAfter, unexplained } } : undefined;
      send({ type: "RUN_ERROR", code, message, ...(metadata && { metadata }) });
    },
  };
}
