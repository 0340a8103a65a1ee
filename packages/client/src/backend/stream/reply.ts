import { CopilotError, type Warning } from "#core/errors";
import { newId, timeAfter } from "#core/ids";
import { type ByProduct, callKey, type Message, type ToolMessage } from "#core/messages";
import { BY_PRODUCT_EVENT } from "#core/thread/by-products";
import { isMessage } from "#core/thread/message-shape";
import { type CallRef, openCalls, type Ticket } from "#core/tools/calls";
import type { RunEvent, RunOutcome } from "#core/wire/events";
import { fromWireResult } from "#core/wire/from-wire";
import { TICKETS_EVENT, WARNING_EVENT } from "#core/wire/protocol";
import type { StepExtras, WireResult } from "#core/wire/schemas";
import type { RunOrder } from "../backend.js";
import { malformed } from "./read-events.js";
import { type StepWriter, startStep } from "./step-writer.js";

/** How far one run's reply has come. */
export interface Reply {
  /** As the request gave it. */
  threadId?: string;
  started?: boolean;
  addedStep?: boolean;
  /** Set by RUN_FINISHED, and by nothing else. */
  outcome?: RunOutcome;
}

/** Writes one run's events into a conversation. */
export interface ReplyReader {
  /** Silence from this server means that the connection is dead. */
  expectsHeartbeats?: boolean;
  handle(event: RunEvent): Promise<void> | void;
  /** Ends a step that is still streaming. */
  close(reason?: "stopped"): void;
}

/** What the owner of history does with the Runtime's reply. */
export interface ReplyHandlers {
  /** The server has saved these messages, so their ids and times stand. */
  isSaved?: boolean;
  /** A step that is still streaming is kept "soon". */
  keep(message: Message, when?: "soon"): void;
  fit?(result: ToolMessage): Promise<ToolMessage>;
  onCall?(call: CallRef, toolName: string): Promise<void>;
  onTickets(tickets: Ticket[]): Promise<void> | void;
}

export function readRuntime({ conversation, warn }: RunOrder, reply: Reply, handlers: ReplyHandlers): ReplyReader {
  const { tree } = conversation;
  const { isSaved } = handlers;
  let step: StepWriter | undefined;

  function keep(message: Message, when?: "soon"): void {
    if (!when && !isMessage(message)) throw malformed("a message has the wrong shape");
    handlers.keep(message, when);
  }

  function close(reason?: "stopped"): void {
    const closing = step;
    step = undefined;
    closing?.close(reason);
  }

  function begin(wireId: string, { createdAt, context, summary, leftOut }: StepExtras = {}): void {
    close();
    const { leaf } = conversation;
    const start = {
      id: !isSaved && tree.get(wireId) ? newId() : wireId,
      parentId: leaf?.id ?? null,
      createdAt: (isSaved && createdAt) || timeAfter(leaf?.createdAt),
    };
    step = startStep(
      { ...start, ...(context && { context }), ...(summary && { summary }), ...(leftOut && { leftOut }) },
      keep,
    );
    reply.addedStep = true;
  }

  async function addResult(wire: WireResult): Promise<void> {
    const isIt = ({ toolCallId }: CallRef): boolean => toolCallId === wire.toolCallId;
    const call =
      conversation.openCalls().findLast(isIt) ?? openCalls(conversation.branch.messages, [], 0).findLast(isIt);
    if (!call) return;
    const id = tree.get(wire.id) ? callKey(call.stepId, call.toolCallId) : wire.id;
    const createdAt = (isSaved && wire.metadata?.sightline?.createdAt) || timeAfter(call.step.createdAt);
    const result = fromWireResult({ ...wire, id }, { parentId: call.stepId, createdAt }, call.part.toolName);
    keep((await handlers.fit?.(result)) ?? result);
  }

  function handle(event: RunEvent): Promise<void> | void {
    if ("delta" in event && typeof event.delta !== "string")
      throw malformed(`delta of ${event.type} has the wrong type`);
    switch (event.type) {
      case "TEXT_MESSAGE_START":
        return begin(event.messageId, event.metadata?.sightline);
      case "TEXT_MESSAGE_CONTENT":
        return step?.append("text", event.delta);
      case "TEXT_MESSAGE_END":
        if (event.metadata?.sightline?.finishReason) step?.describe(event.metadata.sightline);
        return close();
      case "REASONING_MESSAGE_CONTENT":
        return step?.append("reasoning", event.delta);
      case "TOOL_CALL_START": {
        const { toolCallId, toolCallName } = event;
        step?.startCall(toolCallId, toolCallName);
        return step && handlers.onCall?.({ stepId: step.message().id, toolCallId }, toolCallName);
      }
      case "TOOL_CALL_ARGS":
        return step?.appendArguments(event.toolCallId, event.delta);
      case "TOOL_CALL_END": {
        const extras = event.metadata?.sightline;
        // The protocol wants even a call that was cut off to end.
        return extras?.partial ? undefined : step?.endCall(event.toolCallId, extras?.arguments);
      }
      case "TOOL_CALL_RESULT": {
        const { messageId: id, toolCallId, content, metadata } = event;
        return addResult({ id, role: "tool", toolCallId, content, metadata });
      }
      case "CUSTOM":
        if (event.name === WARNING_EVENT) warn(event.value as Warning);
        if (event.name === BY_PRODUCT_EVENT) step?.addByProduct(event.value as ByProduct);
        return event.name === TICKETS_EVENT ? handlers.onTickets(event.value as Ticket[]) : undefined;
      case "RUN_FINISHED":
        reply.outcome = event.outcome ?? { type: "success" };
        return close(reply.outcome.type === "cancelled" ? "stopped" : undefined);
      case "RUN_ERROR":
        throw new CopilotError(event.code, event.message, event.metadata?.sightline);
    }
  }

  return { expectsHeartbeats: true, handle, close };
}
