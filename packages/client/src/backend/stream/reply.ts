import { type CallRef, openCalls, type Ticket } from "#core/calls";
import { CopilotError, type Warning } from "#core/errors";
import { newId, timeAfter } from "#core/ids";
import { isMessage } from "#core/message-schema";
import { callKey, type FinishReason, type Message, type ToolMessage } from "#core/messages";
import type { RunEvent, RunOutcome } from "#core/wire/events";
import { fromWireResult, fromWireStep } from "#core/wire/from-wire";
import { TICKETS_EVENT, WARNING_EVENT } from "#core/wire/protocol";
import type { StepExtras, WireMessage, WireResult } from "#core/wire/schemas";
import type { RunOrder } from "../backend.js";
import { malformed } from "./read-events.js";
import { type StepWriter, startStep } from "./step-writer.js";

/** One run's events, written into a conversation. */
export interface Reply {
  started: boolean;
  /** The server is a Sightline Runtime. */
  isRuntime: boolean;
  addedStep: boolean;
  /** Set by RUN_FINISHED, and by nothing else. */
  outcome?: RunOutcome;
  handle(event: RunEvent): Promise<void> | void;
  close(reason?: FinishReason): void;
}

/** What the owner of history does with a reply. */
export interface ReplyHandlers {
  /** Whether the server's ids and times hold as they are. */
  trustsServer: boolean;
  /** A step that is still streaming is kept "soon". */
  keep(message: Message, when?: "soon"): void;
  fit?(result: ToolMessage): Promise<ToolMessage>;
  onCall?(call: CallRef, toolName: string): Promise<void>;
  onTickets(tickets: Ticket[]): Promise<void> | void;
}

export function createReply({ conversation, warn }: RunOrder, handlers: ReplyHandlers): Reply {
  const { tree } = conversation;
  const { trustsServer } = handlers;
  let step: (StepWriter & { wireId?: string }) | undefined;
  let snapshot: WireMessage[] = [];

  function keep(message: Message, when?: "soon"): void {
    if (!when && !isMessage(message)) throw malformed("a message has the wrong shape");
    handlers.keep(message, when);
    if (message.role === "assistant") conversation.setLeaf(message.id);
  }

  function nextPlace(createdAt?: number): { parentId: string | null; createdAt: number } {
    const { leaf } = conversation;
    return { parentId: leaf?.id ?? null, createdAt: (trustsServer && createdAt) || timeAfter(leaf?.createdAt) };
  }

  function close(reason?: FinishReason): void {
    const closing = step;
    step = undefined;
    closing?.close(reason);
  }

  /** Other servers split a response into several messages. One with calls stays open, since results follow a step. */
  function stepFor(wireId?: string | null, extras?: StepExtras): StepWriter {
    const isOther = wireId && step && step.wireId !== wireId;
    if (isOther && !step?.message().content.some((part) => part.type === "tool-call")) close("stop");
    if (step) return step;
    // Some servers give every reply the same id.
    const id = wireId && (trustsServer || !tree.get(wireId)) ? wireId : newId();
    const start = { id, ...nextPlace(extras?.createdAt), ...(extras?.context && { context: extras.context }) };
    step = { ...startStep(start, keep), wireId: wireId ?? undefined };
    reply.addedStep = true;
    return step;
  }

  async function addResult(wire: WireResult): Promise<void> {
    close("stop");
    const isIt = ({ toolCallId }: CallRef): boolean => toolCallId === wire.toolCallId;
    const call =
      conversation.openCalls().findLast(isIt) ?? openCalls(conversation.branch.messages, [], 0).findLast(isIt);
    if (!call) return;
    const id = tree.get(wire.id) ? callKey(call.stepId, call.toolCallId) : wire.id;
    const createdAt = (trustsServer && wire.metadata?.sightline?.createdAt) || timeAfter(call.step.createdAt);
    const result = fromWireResult({ ...wire, id }, { parentId: call.stepId, createdAt }, call.part.toolName);
    keep((await handlers.fit?.(result)) ?? result);
  }

  async function finish(outcome: RunOutcome): Promise<void> {
    close(outcome.type === "cancelled" ? "stopped" : "stop");
    // Some servers stream nothing and send the whole conversation instead. What follows ours is the reply.
    const known = snapshot.findLastIndex(({ id, role }) => role === "user" || tree.get(id));
    for (const wire of reply.addedStep ? [] : snapshot.slice(known + 1)) {
      if (wire.role === "tool") await addResult(wire);
      if (wire.role !== "assistant") continue;
      keep(fromWireStep({ ...wire, content: wire.content ?? "", toolCalls: wire.toolCalls ?? [] }, nextPlace()));
      reply.addedStep = true;
    }
    reply.outcome = outcome;
  }

  function handle(event: RunEvent): Promise<void> | void {
    switch (event.type) {
      case "RUN_STARTED":
        reply.started = true;
        reply.isRuntime = Boolean(event.metadata?.sightline);
        return;
      case "TEXT_MESSAGE_START":
      case "TEXT_MESSAGE_CONTENT":
      case "TEXT_MESSAGE_CHUNK":
        return stepFor(event.messageId, event.metadata?.sightline).append("text", event.delta ?? "");
      case "TEXT_MESSAGE_END":
        if (event.metadata?.sightline?.finishReason) step?.describe(event.metadata.sightline);
        return reply.isRuntime ? close() : undefined;
      case "REASONING_MESSAGE_CONTENT":
      case "REASONING_MESSAGE_CHUNK":
        return stepFor().append("reasoning", event.delta ?? "");
      case "TOOL_CALL_START":
      case "TOOL_CALL_ARGS":
      case "TOOL_CALL_CHUNK": {
        const { toolCallId, toolCallName } = event;
        const writer = step ?? stepFor(event.parentMessageId);
        const isNew = toolCallId && toolCallName && writer.startCall(toolCallId, toolCallName);
        writer.appendArguments(toolCallId ?? undefined, event.delta ?? "");
        return isNew ? handlers.onCall?.({ stepId: writer.message().id, toolCallId }, toolCallName) : undefined;
      }
      case "TOOL_CALL_END": {
        const extras = event.metadata?.sightline;
        // The protocol wants even a call that was cut off to end.
        return event.toolCallId && !extras?.partial ? step?.endCall(event.toolCallId, extras?.arguments) : undefined;
      }
      case "TOOL_CALL_RESULT": {
        const { messageId: id, toolCallId, content, metadata } = event;
        if (!id || !toolCallId) return;
        return addResult({ id, role: "tool", toolCallId, content: content ?? "", metadata: metadata ?? undefined });
      }
      case "MESSAGES_SNAPSHOT":
        snapshot = event.messages ?? [];
        return;
      case "CUSTOM":
        if (event.name === WARNING_EVENT && event.value) warn(event.value as Warning);
        return event.name === TICKETS_EVENT ? handlers.onTickets(event.value as Ticket[]) : undefined;
      case "RUN_FINISHED":
        return finish(event.outcome ?? { type: "success" });
      case "RUN_ERROR":
        throw new CopilotError(
          event.code ?? "runtime_error",
          event.message ?? "The run failed. Try again.",
          event.metadata?.sightline,
        );
    }
  }

  const reply: Reply = { started: false, isRuntime: false, addedStep: false, handle, close };
  return reply;
}
