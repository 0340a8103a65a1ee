import type { ReactNode } from "react";
import { chunk, useChunk } from "./chunk.js";
import { useSettings } from "./settings.js";

export const markdownChunk = chunk(() => import("../markdown/markdown.js"));

/** Markdown, or the bare text if its renderer is slow or fails to load. CSS keeps that unseen for a moment. */
export function ReplyText({ text, streaming }: { text: string; streaming?: boolean }): ReactNode {
  const module = useChunk(markdownChunk);
  const { imageOrigins } = useSettings();
  return module ? (
    <module.Markdown text={text} streaming={streaming} imageOrigins={imageOrigins} />
  ) : (
    <div className="sl-plain" dir="auto" data-pending={module === undefined || undefined}>
      {text}
    </div>
  );
}
