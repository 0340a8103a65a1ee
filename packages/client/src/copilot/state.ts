import type { CopilotError, Warning } from "#core/errors";
import type { LeftOut, ThreadInfo } from "#core/messages";
import type { Omissions } from "#core/omissions";
import type { Branch } from "../chat/branch.js";
import type { ComposerState } from "../chat/composer.js";
import type { Recovery } from "../chat/recovery.js";
import type { CallsView } from "../tools/call-status.js";
import type { ConsentRequest } from "../tools/consent.js";

/** The open thread. Unchanged values keep their identity, so selectors need no equality function. */
export interface ChatState extends Branch, CallsView, ComposerState {
  /** Null in a new chat, until its first message. */
  threadId: string | null;
  /** "running" includes a turn that another tab or the server runs. */
  status: "loading" | "idle" | "running";
  consents: readonly ConsentRequest[];
  /** Why the last turn failed. */
  error: CopilotError | undefined;
  recovery: Recovery | undefined;
  /** What the person agreed to go on without. */
  omit: Omissions | undefined;
  /** What the Runtime left out of the last request, besides what a summary covers. */
  leftOut: LeftOut | undefined;
  /** What the last turn left out. */
  warnings: readonly Warning[];
  /** The branch ends without a finished reply, and nothing is running or waiting. */
  canContinue: boolean;
}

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
  /** False where the server keeps the history. */
  canImport: boolean;
  /** How many chats of a running import are done. */
  importProgress: { done: number; total: number } | undefined;
}
