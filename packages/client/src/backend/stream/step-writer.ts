import { type AssistantMessage, type AssistantPart, type FinishReason, toolCallsOf } from "#core/messages";
import { fromWireStep } from "#core/wire/from-wire";
import type { StepExtras } from "#core/wire/schemas";
import { toWireStep } from "#core/wire/to-wire";

/** Twenty updates a second read as smooth, for far less work than one a frame. */
const COMMIT_MS = 50;

/** Builds one assistant message from deltas. It enters the chat with its first content. */
export interface StepWriter {
  message(): AssistantMessage;
  append(type: "text" | "reasoning", delta: string): void;
  /** False if the call has started before. */
  startCall(toolCallId: string, toolName: string): boolean;
  appendArguments(toolCallId: string | undefined, delta: string): void;
  endCall(toolCallId: string, finalArguments?: string): void;
  /** Ends the step as our Runtime describes it. */
  describe(extras: StepExtras): void;
  /** Ends it for a reason. Without one it broke off, and stays unfinished. */
  close(reason?: FinishReason): void;
}

/** `keep` is given the step as it grows, "soon", and once more when it has ended. */
export function startStep(
  start: Pick<AssistantMessage, "id" | "parentId" | "createdAt" | "context">,
  keep: (step: AssistantMessage, when?: "soon") => void,
): StepWriter {
  const { parentId, createdAt } = start;
  let isShown = false;
  const parts: AssistantPart[] = [];
  let timer: ReturnType<typeof setTimeout> | undefined;
  let final: AssistantMessage | undefined;

  const message = (): AssistantMessage => final ?? { ...start, role: "assistant", content: [...parts] };

  function commit(when?: "soon"): void {
    clearTimeout(timer);
    timer = undefined;
    if (!parts.length && !final?.finishReason) return;
    isShown = true;
    keep(message(), when);
  }

  function change(at: number, part: AssistantPart): void {
    parts[at] = part;
    timer ??= setTimeout(commit, isShown ? COMMIT_MS : 0, "soon");
  }

  function end(ended: AssistantMessage): void {
    if (final) return;
    final = ended;
    commit();
  }

  const callAt = (toolCallId?: string): number =>
    parts.findLastIndex((part) => part.type === "tool-call" && (!toolCallId || part.toolCallId === toolCallId));

  function endCall(toolCallId: string, finalArguments?: string): void {
    const at = callAt(toolCallId);
    const call = parts[at];
    if (call?.type !== "tool-call") return;
    const { partial: _, ...whole } = call;
    change(at, { ...whole, arguments: finalArguments ?? whole.arguments });
  }

  return {
    message,
    append(type, delta) {
      const last = parts.at(-1);
      if (last?.type === type) change(parts.length - 1, { type, text: last.text + delta });
      else if (delta) change(parts.length, { type, text: delta });
    },
    startCall(toolCallId, toolName) {
      if (callAt(toolCallId) >= 0) return false;
      change(parts.length, { type: "tool-call", toolCallId, toolName, arguments: "", partial: true });
      return true;
    },
    appendArguments(toolCallId, delta) {
      const at = callAt(toolCallId);
      const call = parts[at];
      if (call?.type === "tool-call") change(at, { ...call, arguments: call.arguments + delta });
    },
    endCall,
    describe(described) {
      end(fromWireStep({ ...toWireStep(message()), metadata: { sightline: described } }, { parentId, createdAt }));
    },
    close(reason) {
      if (final) return;
      if (!reason) return end(message());
      // TOOL_CALL_CHUNK has no end of its own.
      if (reason !== "stopped") for (const part of parts) if (part.type === "tool-call") endCall(part.toolCallId);
      const content = parts.filter((part) => part.type !== "tool-call" || !part.partial);
      const calls = reason === "stop" && toolCallsOf(message()).length > 0;
      end(parts.length ? { ...message(), content, finishReason: calls ? "tool-calls" : reason } : message());
    },
  };
}
