import type { CopilotError } from "#core/errors";
import type { ThreadInfo } from "#core/messages";
import type { ChatState } from "../chat/chat-state.js";

export interface ListState {
  /** Most recently updated first, matching `threadQuery`. Empty until `loadThreads`. */
  threads: readonly ThreadInfo[];
  threadQuery: string;
  threadsLoading: boolean;
  hasMoreThreads: boolean;
}

export interface CopilotState extends ChatState, ListState {
  /** Lasts until everything is saved and loaded. The chat goes on in memory meanwhile. */
  storageError: CopilotError | undefined;
  /** `storageError` is about the chat that should be open. A new chat stands in for it. */
  openFailed: boolean;
  /** False where the server keeps the history. */
  canImport: boolean;
  /** How many chats of a running import are done. */
  importProgress: { done: number; total: number } | undefined;
}
