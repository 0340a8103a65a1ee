import { type ReactNode, useMemo } from "react";
import type { AssistantMessage, JsonValue, Message } from "#core/messages";
import { useCopilotEngine } from "../../hooks/use-copilot.js";
import { chunk, useChunk } from "../loading/chunk.js";
import { replyStart } from "../transcript/rows.js";
import type { ShowPart } from "./by-products.js";

const viewChunk = /* @__PURE__ */ chunk(() => import("./by-products.js"));

/** The `sources` in the results of the tools that led to this step. */
function toolSourcesOf(messages: readonly Message[], stepId: string): JsonValue[] {
  const end = messages.findLastIndex(({ id }) => id === stepId);
  return messages.slice(replyStart(messages, end), end).flatMap((message) => {
    const sources = message.role === "tool" && (message.result as { sources?: JsonValue } | null)?.sources;
    return Array.isArray(sources) ? sources : [];
  });
}

/** Gives what draws a step's parts, with its sources, files and cards of work done elsewhere if it has any. */
export function useByProducts(step: AssistantMessage, streaming: boolean): (show: ShowPart) => ReactNode {
  const { store } = useCopilotEngine();
  const isAnswer = Boolean(step.finishReason) && step.finishReason !== "tool-calls";
  const toolSources = useMemo(
    () => (isAnswer ? toolSourcesOf(store.getState().messages, step.id) : []),
    [store, step.id, isAnswer],
  );
  const hasAny = Boolean(step.byProducts || step.files || toolSources.length);
  const views = useChunk(viewChunk, hasAny);
  return (show) => (hasAny && views ? views.showStep(step, streaming, toolSources, show) : step.content.map(show));
}
