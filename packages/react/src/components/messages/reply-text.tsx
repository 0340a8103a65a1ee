import { forwardRef, type ReactNode, useEffect, useRef } from "react";
import { surviveTranslation } from "../../host/translator.js";
import type { MarkdownProps } from "../../markdown/markdown.js";
import { chunk, useChunk } from "../loading/chunk.js";
import { useBothRefs, useChatRefs } from "../root/chat-refs.js";
import { useSettings } from "../root/settings.js";

export const markdownChunk = /* @__PURE__ */ chunk(() => import("../../markdown/markdown.js"));

export type ChatMarkdownProps = Omit<MarkdownProps, "imageOrigins">;

/** Markdown, or the bare text if its renderer is slow or fails to load. CSS keeps that unseen for a moment. */
export const ReplyText = /* @__PURE__ */ forwardRef<HTMLDivElement, ChatMarkdownProps>(
  function ReplyText(props, given): ReactNode {
    const module = useChunk(markdownChunk);
    const { imageOrigins } = useSettings();
    const { root } = useChatRefs();
    const own = useRef<HTMLDivElement>(null);
    const ref = useBothRefs(own, given);
    // Within a chat, the transcript sees to this.
    useEffect(
      () => (module && own.current && !root.current ? surviveTranslation(own.current) : undefined),
      [module, root],
    );
    if (module) return <module.Markdown {...props} imageOrigins={imageOrigins} ref={ref} />;

    const { text, streaming: _streaming, cutShort: _cutShort, className = "", ...rest } = props;
    return (
      <div
        dir="auto"
        {...rest}
        className={`sl-plain ${className}`}
        ref={ref}
        data-pending={module === undefined || undefined}
      >
        {text}
      </div>
    );
  },
);
