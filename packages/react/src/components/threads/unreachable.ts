import type { CopilotState } from "#client/internal";

/** The server has a chat that it cannot give just now, so the empty one on screen is not the person's. */
export function isChatUnreachable({ openFailed, threadId, canImport, storageError }: CopilotState): boolean {
  const isOutage = /^(network_error|storage_failed|runtime_error)$/.test(storageError?.code ?? "");
  return openFailed && threadId === null && !canImport && isOutage;
}
