import type { CopilotError } from "#core/errors";
import { filesOf } from "#core/files";
import type { Message } from "#core/messages";
import { applyOmissions, type Omissions } from "#core/omissions";

/** What `recover` would do about the current error. */
export type Recovery = "retry" | "omit-files" | "omit-turns" | "continue";

/** The way out of an error, and what it would leave out. Each omission removes more, so repeating them ends. */
export function recoveryFor(
  { code }: CopilotError,
  messages: readonly Message[],
  omit: Omissions = {},
): { recovery: Recovery; omit?: Omissions } {
  if (code === "max_steps") return { recovery: "continue" };
  if (code.startsWith("unsupported_") && !omit.unsupported) {
    return { recovery: "omit-files", omit: { ...omit, unsupported: true } };
  }
  const sent = applyOmissions(messages, omit);
  const lastWithFiles = sent.findLast((message) => filesOf(message).length);
  if (
    lastWithFiles &&
    /^(unsupported_|invalid_image|invalid_attachment|image_too_large|request_too_large)/.test(code)
  ) {
    return { recovery: "omit-files", omit: { ...omit, filesThrough: lastWithFiles.id } };
  }
  if (code === "context_overflow" || code === "request_too_large") {
    const turns = sent.filter((message) => message.role === "user");
    const middle = turns.length > 1 ? turns[turns.length >> 1] : undefined;
    if (middle) return { recovery: "omit-turns", omit: { ...omit, turnsBefore: middle.id } };
    if (lastWithFiles) return { recovery: "omit-files", omit: { ...omit, filesThrough: lastWithFiles.id } };
  }
  return { recovery: "retry" };
}
