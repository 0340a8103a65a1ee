import { CopilotError, type Warning } from "#core/errors";
import { applyBudget } from "#core/files/budget";
import { filesOf } from "#core/files/file-parts";
import type { Message } from "#core/messages";
import { limitsOf, type Settings } from "../connection/settings.js";

/**
 * Leaves out the oldest files until a request fits. Images and text share `totalBytes`. A PDF cannot be made smaller,
 * so it may use the rest of what the Runtime and the model take, unless the host has set `totalBytes`.
 */
export async function withinFileBudget(
  messages: readonly Message[],
  options: Settings,
  warn: (warning: Warning) => void,
): Promise<Message[]> {
  const { totalBytes, totalFiles } = limitsOf(options);
  const within = (some: readonly Message[], requestBytes: number): Message[] =>
    applyBudget(some, { requestBytes, requestFiles: totalFiles }, warn);
  const hasPdf = messages.flatMap(filesOf).some(({ mediaType }) => mediaType === "application/pdf");
  if (!hasPdf || options.limits?.totalBytes) return within(messages, totalBytes);

  const { fitBesidePdfs } = await import("./pdf-budget.js").catch((cause) => {
    throw new CopilotError("network_error", "The PDF was not sent. Check the connection and try again.", { cause });
  });
  return fitBesidePdfs(messages, options, within);
}
