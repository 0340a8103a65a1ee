import type { CopilotError } from "#core/errors";
import type { JsonValue, Message, ThreadInfo } from "#core/messages";
import type { Omissions } from "#core/omissions";

/** What `browserStorage` and `runtimeStorage` return. Making one touches nothing, so it is safe during render. */
export interface CopilotStorage {
  /** Equal for the same history. When it changes, everything of the previous one is dropped. */
  readonly key: string;
  open(host: HistoryHost): History;
}

export interface HistoryHost {
  /** Calls a route beneath `runtimeUrl` with the host's headers. Rejects with a `CopilotError` unless it is 2xx. */
  request(path: string, init?: { method?: string; json?: unknown; signal?: AbortSignal }): Promise<Response>;
  /** Something changed elsewhere: in another tab, or on the server. */
  onChange(change: HistoryChange): void;
  /** A problem that failed no call, such as a damaged record (`storage_damaged`). */
  onError(error: CopilotError): void;
}

export type HistoryChange =
  | { type: "thread"; thread: ThreadInfo }
  | { type: "deleted"; threadId: string }
  | { type: "message"; threadId: string; message: Message }
  | { type: "tickets"; threadId: string; tickets: Ticket[] }
  /** Whether someone else is running a turn. The turn's last messages must be reported before it ends. */
  | { type: "running"; threadId: string; running: boolean }
  /** Another tab asks this one to stop its turn. */
  | { type: "stop"; threadId: string }
  | { type: "erased" };

/** The right to answer a call that waits for the person. It can be taken once. */
export interface Ticket {
  stepId: string;
  toolCallId: string;
  /** Set for a server tool: the AG-UI interrupt that the answer resumes. */
  interruptId?: string;
  /** The client calls that wait behind this one. They run in order, so none of them has begun. */
  queued?: string[];
}

/** How the person left a thread on this device. */
export interface ThreadView {
  draft?: string;
  /** The branch they picked. Without it, the newest is shown. */
  leafId?: string;
  omit?: Omissions;
  notes?: Record<string, JsonValue | undefined>;
}

export interface LoadedThread {
  /** Absent for the new chat, and for a thread that does not exist. */
  thread?: ThreadInfo;
  /** In any order, with files as refs. */
  messages: Message[];
  tickets: Ticket[];
  view: ThreadView;
  running: boolean;
}

export interface ThreadPage {
  /** Most recently updated first. */
  threads: ThreadInfo[];
  cursor?: string;
}

/**
 * One open history. A thread id of `null` is the new chat, which has only a view until its first message.
 * The engine writes in order, and keeps a record dirty and tries again when its write rejects.
 */
export interface History {
  /**
   * With "server", the Runtime saves its own steps and results and issues a ticket for every call that it hands out.
   * The engine then saves only user messages and client results, and takes a call's ticket before running it.
   */
  readonly owner: "browser" | "server";
  /** `query` matches titles and message text, ignoring case. */
  listThreads(options: { query?: string; cursor?: string }): Promise<ThreadPage>;
  /** The thread to show at the start. */
  currentThread(): Promise<string | null>;
  setCurrentThread(threadId: string | null): Promise<void>;
  loadThread(threadId: string | null): Promise<LoadedThread>;
  /** Base64, or undefined if the file is gone. Rejects if the store cannot be read. */
  loadFile(threadId: string, ref: string): Promise<string | undefined>;
  /** Creates a thread or changes its title, before its first message is saved. It does not undo a deletion. */
  saveThread(thread: ThreadInfo): Promise<void>;
  /**
   * Adds or replaces a message, and moves the thread's `updatedAt` to its `createdAt` if that is later. Gives it back
   * with files as refs. A streaming step is saved often, and last as the page closes, when nothing slow can finish.
   */
  saveMessage(threadId: string, message: Message): Promise<Message>;
  /** Changes only the fields that are present; `undefined` clears one. */
  saveView(threadId: string | null, view: ThreadView): Promise<void>;
  deleteThread(threadId: string): Promise<void>;
  /** Whether the id can no longer be written to. An import then gives the thread another. */
  wasDeleted?(threadId: string): Promise<boolean>;
  issueTicket(threadId: string, ticket: Ticket): Promise<void>;
  /** True for one caller, in whichever tab. */
  takeTicket(threadId: string, ticket: Ticket): Promise<boolean>;
  /** Tells others that this tab runs a turn, until the returned function is called. It never waits for them. */
  holdTurn(threadId: string): Promise<() => void>;
  /** Asks whoever else runs the thread's turn to stop. */
  stopTurn(threadId: string): Promise<void>;
  close(): void;
}
