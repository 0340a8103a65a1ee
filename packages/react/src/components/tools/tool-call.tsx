import { forwardRef, type HTMLAttributes, memo, type ReactNode } from "react";
import type { ToolCallPart } from "#core/messages";
import { LoadFailure } from "../controls/notice.js";
import { chunk, useChunk } from "../loading/chunk.js";

export interface ChatToolCallProps extends Omit<HTMLAttributes<HTMLDivElement>, "part" | "children"> {
  /** The assistant message that made the call. */
  stepId: string;
  part: ToolCallPart;
}

export const toolChunk = /* @__PURE__ */ chunk(() => import("./call-view.js"));

/** One call: the tool's own `render` if it has one, or else a card. */
export const ChatToolCall = /* @__PURE__ */ memo(
  /* @__PURE__ */ forwardRef<HTMLDivElement, ChatToolCallProps>(function ChatToolCall(
    { stepId, part, ...props },
    ref,
  ): ReactNode {
    const module = useChunk(toolChunk);
    if (module === null) return <LoadFailure retry={toolChunk.load} />;
    return module && <module.CallView stepId={stepId} part={part} element={{ ...props, ref }} />;
  }),
);
