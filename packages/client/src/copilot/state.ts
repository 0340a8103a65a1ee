import type { CopilotError, Warning } from "#core/errors";
import type { FilePart, Message, ThreadInfo, ToolMessage } from "#core/messages";
import type { Ticket } from "../history/history.js";
import type { ConsentRequest } from "../tools/consent.js";

/** What `recover` would do about the current error. */
export type Recovery = "retry" | "omit-files" | "omit-turns" | "continue";

export interface QueuedMessage {
  id: string;
  text: string;
  files: FilePart[];
}

/** The open thread. Unchanged values keep their identity, so selectors need no equality function. */
export interface ChatState {
  /** Null in a new chat, until its first message. */
  threadId: string | null;
  /** The current branch, with each step's results after it. Saved files are refs: see `loadFile`. */
  messages: readonly Message[];
  /** The results on that branch, by `callKey(stepId, toolCallId)`. */
  results: ReadonlyMap<string, ToolMessage>;
  /** For each message on that branch that has other versions: the ids of them all, oldest first. */
  branches: ReadonlyMap<string, readonly string[]>;
  /** "running" includes a turn that another tab or the server runs. */
  status: "loading" | "idle" | "running";
  /** The step that the running turn goes on from without running its open calls. */
  passedStepId: string | undefined;
  /** Calls that wait for the person. */
  tickets: readonly Ticket[];
  consents: readonly ConsentRequest[];
  /** Why the last turn failed. */
  error: CopilotError | undefined;
  recovery: Recovery | undefined;
  /** What the last turn left out. */
  warnings: readonly Warning[];
  /** The branch ends without a finished reply, and nothing is running or waiting. */
  canContinue: boolean;
  draft: string;
  attachments: readonly FilePart[];
  /** Why files were refused by the last `attach`. */
  attachmentErrors: readonly CopilotError[];
  /** Messages sent during a reply. They go out when it ends. */
  queue: readonly QueuedMessage[];
}

export interface CopilotState extends ChatState {
  /** Most recently updated first, matching `threadQuery`. Empty until `loadThreads`. */
  threads: readonly ThreadInfo[];
  threadQuery: string;
  threadsLoading: boolean;
  hasMoreThreads: boolean;
  /** Lasts until everything is saved and loaded. The chat goes on in memory meanwhile. */
  storageError: CopilotError | undefined;
}
