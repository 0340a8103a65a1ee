import type { Warning } from "../errors.js";
import type { FilePart, Message, TextPart } from "../messages.js";
import { filesOf, mapFiles, noteFor, sizeOf } from "./file-parts.js";

export interface Budget {
  /** Images and documents in one request. */
  requestFiles: number;
  /** Their bytes together, before base64. */
  requestBytes: number;
}

/**
 * Leaves out the oldest files until the rest fit. It replays the history from its start and cuts to half the budget
 * at each overflow, so the same history gives the same request, and its early part changes rarely. Prompt caches
 * depend on that. It reads sizes only, so it can run before stored files are loaded.
 */
export function applyBudget(history: readonly Message[], budget: Budget, warn: (warning: Warning) => void): Message[] {
  const messages = history.map((message) =>
    mapFiles(message, (file) =>
      sizeOf(file) > budget.requestBytes ? noteTooLarge(file, `${budget.requestBytes} bytes a request`, warn) : file,
    ),
  );
  const sizes: number[] = [];
  let dropped = 0;
  let bytes = 0;
  let stepStart = 0;

  function cut(share: number, keepFrom: number): void {
    while (dropped < keepFrom && exceeds(share)) bytes -= sizes[dropped++] ?? 0;
  }
  function exceeds(share: number): boolean {
    return sizes.length - dropped > budget.requestFiles * share || bytes > budget.requestBytes * share;
  }

  for (const message of messages) {
    if (message.role !== "tool") stepStart = sizes.length;
    for (const size of filesOf(message).map(sizeOf)) {
      sizes.push(size);
      bytes += size;
      if (!exceeds(1)) continue;
      cut(0.5, stepStart);
      cut(1, sizes.length - 1);
    }
  }

  if (dropped) {
    warn({
      code: "files_omitted",
      message: `To keep the request small, the model no longer sees the oldest ${dropped} of this chat's images and files.`,
    });
  }
  let seen = 0;
  return messages.map((message) =>
    mapFiles(message, (file) => (seen++ < dropped ? noteFor(file, "newer files took its place") : file)),
  );
}

export function noteTooLarge(file: FilePart, limit: string, warn: (warning: Warning) => void): TextPart {
  warn({ code: "image_too_large", message: `A file is over the limit of ${limit}, so the model was not given it.` });
  return noteFor(file, `it is over the limit of ${limit}`);
}
