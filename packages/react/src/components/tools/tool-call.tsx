import { forwardRef, type HTMLAttributes, memo, type ReactNode } from "react";
import type { ToolCallPart } from "#core/messages";
import { useCopilotState } from "../../hooks/use-copilot.js";
import { chunk, useChunk } from "../loading/chunk.js";
import { Lazy } from "../loading/lazy.js";

export interface ChatToolCallProps extends Omit<HTMLAttributes<HTMLDivElement>, "part" | "children"> {
  /** The assistant message that made the call. */
  stepId: string;
  part: ToolCallPart;
}

export const toolChunk = /* @__PURE__ */ chunk(() => import("./call-view.js"));

/** Fetches the cards once the open chat has a call. False while they are on their way. */
export function useToolCards(): boolean {
  const hasCalls = useCopilotState(({ results, messages }) => {
    const last = messages.at(-1);
    return results.size > 0 || (last?.role === "assistant" && last.content.some(({ type }) => type === "tool-call"));
  });
  return useChunk(toolChunk, hasCalls) !== undefined || !hasCalls;
}

/** One call: the tool's own `render` if it has one, or else a card. */
export const ChatToolCall = /* @__PURE__ */ memo(
  /* @__PURE__ */ forwardRef<HTMLDivElement, ChatToolCallProps>(function ChatToolCall(
    { stepId, part, ...props },
    ref,
  ): ReactNode {
    const element = { ...props, ref };
    return <Lazy code={toolChunk} show={(code) => <code.CallView stepId={stepId} part={part} element={element} />} />;
  }),
);
