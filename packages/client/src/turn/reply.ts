import { CopilotError } from "#core/errors";
import { mapFiles, noteFor } from "#core/files";
import { timeAfter } from "#core/ids";
import { callKey, type FinishReason, toolCallsOf } from "#core/messages";
import { fromWireResult, fromWireStep } from "#core/wire/from-wire";
import { WARNING_EVENT, type WireMessage, type WireResult } from "#core/wire/protocol";
import { type Chat, type Engine, publish, warn } from "../chat.js";
import { limitsOf } from "../copilot/options.js";
import { fitResult } from "../files/fit-image.js";
import { setLeaf } from "../record.js";
import { branchOf, leafOf } from "../snapshot.js";
import type { WireEvent } from "./events.js";
import { receive, type StepWriter, startStep } from "./step-writer.js";

/** One run's events, written into a chat. */
export interface Reply {
  started: boolean;
  /** The server is a Sightline Runtime, which enforces its own step cap. */
  ours: boolean;
  /** The run added a step. Only such a step's calls may be run. */
  fresh: boolean;
  /** Set by RUN_FINISHED, and by nothing else. */
  outcome?: NonNullable<WireEvent["outcome"]>;
  /** True once the run has ended. */
  handle(event: WireEvent): boolean | Promise<boolean>;
  close(reason?: FinishReason): void;
}

export function createReply(engine: Engine, chat: Chat): Reply {
  let step: StepWriter | undefined;
  let snapshot: WireMessage[] = [];

  function close(reason?: FinishReason): void {
    const closing = step;
    step = undefined;
    closing?.close(reason);
  }

  /** Other servers split a response into several messages. One with calls stays open, since results follow a step. */
  function stepFor(wireId?: string | null, event?: WireEvent): StepWriter {
    const other = wireId && step && step.wireId !== wireId;
    if (other && !step?.message().content.some((part) => part.type === "tool-call")) close("stop");
    step ??= startStep(engine, chat, wireId ?? undefined, event?.metadata?.sightline);
    reply.fresh = true;
    return step;
  }

  async function addResult(wire: WireResult): Promise<boolean> {
    close("stop");
    const steps = branchOf(chat).messages.filter((message) => message.role === "assistant");
    const owner = steps.findLast((one) => toolCallsOf(one).some((call) => call.toolCallId === wire.toolCallId));
    const call = owner && toolCallsOf(owner).find(({ toolCallId }) => toolCallId === wire.toolCallId);
    if (!owner || !call) return false;
    const id = chat.tree.get(wire.id) ? callKey(owner.id, wire.toolCallId) : wire.id;
    const place = { parentId: owner.id, createdAt: timeAfter(owner.createdAt) };
    let result = fromWireResult({ ...wire, id }, place, call.toolName);
    if (engine.history.owner === "browser") {
      // A server tool's image comes back with every later request, so it must fit too.
      const earlier = chat.tree.results(owner.id);
      const laterCalls = Math.max(toolCallsOf(owner).length - earlier.length - 1, 0);
      result = await fitResult(result, limitsOf(engine.options), earlier, laterCalls).catch(() => {
        warn(engine, chat, { code: "image_too_large", message: "A tool's image was too large to keep in the chat." });
        return mapFiles(result, (file) => noteFor(file, "it was too large to keep"));
      });
    }
    receive(engine, chat, result);
    publish(engine, chat);
    return false;
  }

  /** Some servers stream nothing and send the whole conversation instead. What follows ours is the reply. */
  async function adoptSnapshot(): Promise<void> {
    const known = snapshot.findLastIndex(({ id, role }) => role === "user" || chat.tree.get(id));
    for (const wire of snapshot.slice(known + 1)) {
      if (wire.role === "tool") await addResult(wire);
      if (wire.role !== "assistant") continue;
      const place = { parentId: chat.leafId, createdAt: timeAfter(leafOf(chat)?.createdAt) };
      receive(
        engine,
        chat,
        fromWireStep({ ...wire, content: wire.content ?? "", toolCalls: wire.toolCalls ?? [] }, place),
      );
      setLeaf(chat, wire.id);
      reply.fresh = true;
    }
  }

  async function finish({ outcome }: WireEvent): Promise<boolean> {
    close(outcome?.type === "cancelled" ? "stopped" : "stop");
    if (!reply.fresh) await adoptSnapshot();
    reply.outcome = outcome ?? { type: "success" };
    return true;
  }

  function handle(event: WireEvent): boolean | Promise<boolean> {
    const { messageId, toolCallId, toolCallName } = event;
    const extras = event.metadata?.sightline;
    const delta = typeof event.delta === "string" ? event.delta : "";
    switch (event.type) {
      case "RUN_STARTED":
        reply.started = true;
        reply.ours = Boolean(extras);
        break;
      case "TEXT_MESSAGE_START":
      case "TEXT_MESSAGE_CONTENT":
      case "TEXT_MESSAGE_CHUNK":
        stepFor(messageId, event).append("text", delta);
        break;
      case "TEXT_MESSAGE_END":
        if (extras?.finishReason) step?.describe(extras);
        if (reply.ours) close();
        break;
      case "REASONING_MESSAGE_CONTENT":
      case "REASONING_MESSAGE_CHUNK":
        stepFor().append("reasoning", delta);
        break;
      case "TOOL_CALL_START":
      case "TOOL_CALL_ARGS":
      case "TOOL_CALL_CHUNK": {
        const writer = step ?? stepFor(event.parentMessageId);
        if (toolCallId && toolCallName) writer.startCall(toolCallId, toolCallName);
        writer.appendArguments(toolCallId ?? undefined, delta);
        break;
      }
      case "TOOL_CALL_END":
        // The protocol wants even a call that was cut off to end.
        if (toolCallId && !extras?.partial) step?.endCall(toolCallId);
        break;
      case "TOOL_CALL_RESULT":
        if (!messageId || !toolCallId) break;
        return addResult({
          id: messageId,
          role: "tool",
          toolCallId,
          content: event.content ?? "",
          metadata: { sightline: extras },
        });
      case "MESSAGES_SNAPSHOT":
        snapshot = event.messages ?? [];
        break;
      case "CUSTOM":
        if (event.name === WARNING_EVENT && event.value) warn(engine, chat, event.value);
        break;
      case "RUN_FINISHED":
        return finish(event);
      case "RUN_ERROR":
        throw new CopilotError(event.code ?? "runtime_error", event.message ?? "The run failed. Try again.");
    }
    return false;
  }

  const reply: Reply = { started: false, ours: false, fresh: false, handle, close };
  return reply;
}
