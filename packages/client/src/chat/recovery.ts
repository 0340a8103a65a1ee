import type { CopilotError } from "#core/errors";
import { filesOf } from "#core/files/file-parts";
import type { Message } from "#core/messages";
import { applyOmissions } from "#core/projection/in-request";
import { type Omissions, uncovered } from "#core/projection/left-out";

/** What `recover` would do about the current error. */
export type Recovery = "retry" | "omit-files" | "omit-reasoning" | "summarize" | "omit-turns" | "continue";

export interface WayOut {
  recovery: Recovery;
  /** What it would leave out. */
  omit?: Omissions;
}

/** Each omission removes more, so repeating them ends. */
export function recoveryFor(
  { code, unexplained }: CopilotError,
  messages: readonly Message[],
  omit: Omissions = {},
): WayOut {
  if (code === "max_steps") return { recovery: "continue" };
  if (code.startsWith("unsupported_") && !omit.unsupported) {
    return { recovery: "omit-files", omit: { ...omit, unsupported: true } };
  }
  const sent = applyOmissions(uncovered(messages), omit);
  const lastWithFiles = sent.findLast((message) => filesOf(message).length);
  if (
    lastWithFiles &&
    /^(unsupported_|invalid_image|invalid_attachment|image_too_large|request_too_large)/.test(code)
  ) {
    return { recovery: "omit-files", omit: { ...omit, filesThrough: lastWithFiles.id } };
  }
  const turns = sent.filter((message) => message.role === "user");
  if (unexplained) {
    const last = sent.at(-1)?.id;
    const question = turns.at(-1)?.id;
    const lean = { ...omit, reasoningThrough: last };
    if (lastWithFiles) return { recovery: "omit-files", omit: { ...lean, filesThrough: lastWithFiles.id } };
    if (sent.some(hasReasoning)) return { recovery: "omit-reasoning", omit: lean };
    if (turns.length > 1 && omit.summarizeBefore !== question && omit.turnsBefore !== turns[0]?.id) {
      return { recovery: "summarize", omit: { ...omit, summarizeBefore: question } };
    }
  }
  if (unexplained || code === "context_overflow" || code === "request_too_large") {
    const middle = turns.length > 1 ? turns[turns.length >> 1] : undefined;
    if (middle)
      return { recovery: "omit-turns", omit: { ...omit, turnsBefore: middle.id, summarizeBefore: undefined } };
    if (lastWithFiles) return { recovery: "omit-files", omit: { ...omit, filesThrough: lastWithFiles.id } };
  }
  return { recovery: "retry" };
}

function hasReasoning(message: Message): boolean {
  if (message.role !== "assistant" || !message.model) return false;
  return message.content.some((part) => part.type === "reasoning" || part.providerMetadata);
}
