import { applyBudget } from "#core/budget";
import type { Warning } from "#core/errors";
import { filesOf, mapFiles, sizeOf } from "#core/files";
import type { FilePart, Message, UserPart } from "#core/messages";
import { type CopilotOptions, limitsOf } from "../copilot/options.js";
import { readIntake } from "./runtime-info.js";

export function isPdf(part: UserPart): boolean {
  return part.type === "document" && part.mediaType === "application/pdf";
}

export function bytesOf(files: readonly FilePart[]): number {
  return files.reduce((sum, file) => sum + sizeOf(file), 0);
}

/**
 * Leaves out the oldest files until a request fits. Images and text share `totalBytes`. A PDF cannot be made smaller,
 * so it may use the rest of what the Runtime and the model take, unless the host has set `totalBytes`.
 */
export async function withinFileBudget(
  messages: readonly Message[],
  options: CopilotOptions,
  warn: (warning: Warning) => void,
): Promise<Message[]> {
  const { totalBytes, totalFiles } = limitsOf(options);
  const within = (some: readonly Message[], requestBytes: number): Message[] =>
    applyBudget(some, { requestBytes, requestFiles: totalFiles }, warn);
  const files = messages.flatMap(filesOf);
  if (options.limits?.totalBytes || !files.some(isPdf) || bytesOf(files) <= totalBytes) {
    return within(messages, totalBytes);
  }

  const withoutPdfs = messages.map((message) =>
    mapFiles(message, (file) => (isPdf(file) ? { type: "text", text: "" } : file)),
  );
  const withPdfs = within(withoutPdfs, totalBytes).map((message, at) => {
    const whole = messages[at];
    if (message.role !== "user" || whole?.role !== "user") return message;
    return { ...message, content: whole.content.map((part, i) => (isPdf(part) ? part : (message.content[i] ?? part))) };
  });
  // Without an answer, go by what was accepted when it was attached.
  const accepted = withPdfs.reduce((most, message) => Math.max(most, bytesOf(filesOf(message))), totalBytes);
  return within(withPdfs, (await readIntake(options)).requestBytes ?? accepted);
}
