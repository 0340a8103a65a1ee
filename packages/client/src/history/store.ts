import type { CopilotError } from "#core/errors";
import type {
  ContextChange,
  FilePart,
  JsonValue,
  Message,
  Thread,
  ThreadInfo,
  ToolMessage,
  UserMessage,
} from "#core/messages";
import type { Omissions } from "#core/projection/left-out";
import type { StoredRecord } from "#core/records";
import type { Answer, CallRef, Ticket } from "#core/tools/calls";
import type { Settings } from "../connection/settings.js";
import type { ScopedDb } from "./browser/scoped-db.js";

export interface StoreHost {
  /** The host's latest, for requests to the Runtime. */
  settings(): Settings;
  /** Something changed elsewhere: in another tab, or on the server. `isShared`: that tab passes on what it heard. */
  onChange(change: StoreChange, isShared?: boolean): void;
  /** A problem that failed no call, such as a damaged record (`storage_damaged`). */
  onError(error: CopilotError): void;
}

export type ThreadChange = { threadId: string } & (
  | { type: "thread"; thread: ThreadInfo }
  | { type: "message"; message: Message }
  | { type: "view"; view: ThreadView }
  | { type: "tickets"; tickets: readonly Ticket[] }
  /** Whether someone else is running a turn. The turn's last messages must be reported before it ends. */
  | { type: "running"; running: boolean }
  /** Someone asks this tab to stop its turn. */
  | { type: "stop" }
  /** The server will never take this message. `error` is given to the one tab that should hand it back. */
  | { type: "refused"; message: UserMessage; error?: CopilotError }
);

export type StoreChange =
  | ThreadChange
  /** `unsent` holds what the person wrote there that the server never got. */
  | { type: "deleted"; threadId: string; unsent?: UserMessage[] }
  | { type: "erased" }
  /** Something else on the page has emptied the store. */
  | { type: "cleared" }
  /** The store answers again after an outage. */
  | { type: "reachable" };

/** How the person left a thread on this device. */
export interface ThreadView {
  draft?: string;
  /** The draft's files, with their bytes. */
  files?: FilePart[];
  /** What goes to the model with the draft. */
  context?: ContextChange[];
  /** The branch they picked. Without it, the newest is shown. */
  leafId?: string;
  omit?: Omissions;
  notes?: Record<string, JsonValue | undefined>;
  /** The result of the client call that is running, should it be cut short. */
  progress?: SavedProgress;
  /** The person's answer to a call, until a turn has delivered it. */
  answer?: CallRef & { given: Answer };
}

export interface SavedProgress extends ToolMessage {
  /** What the tool needs to go on after a reload. It never becomes part of history. */
  resume?: { id: string; state: JsonValue };
}

export interface LoadedThread {
  /** Absent for the new chat, and for a thread that does not exist. */
  thread?: ThreadInfo;
  /** In any order, with files as refs. */
  messages: Message[];
  /** There are older messages, which `loadThread` gives for this cursor. */
  earlier?: number;
  tickets: readonly Ticket[];
  view: ThreadView;
  running: boolean;
}

export interface ThreadPage {
  /** Most recently updated first. */
  threads: ThreadInfo[];
  cursor?: string;
}

/**
 * Where chats are kept. A thread id of `null` is the new chat, which has only a view until its first message.
 * The engine writes in order, and keeps a record dirty and tries again when its write rejects.
 */
export interface Store {
  /** `query` matches titles and message text. `all` asks for one page of any length, which a store need not heed. */
  listThreads(options: { query?: string; cursor?: string; all?: boolean }): Promise<ThreadPage>;
  /** The thread to show at the start. */
  currentThread(): Promise<string | null>;
  setCurrentThread(threadId: string | null): Promise<void>;
  loadThread(threadId: string | null, earlier?: number): Promise<LoadedThread>;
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
  /** Notes at once that `deleteThread` will follow, where the writes before that may take long. */
  beginDeletion?(threadId: string): void;
  deleteThread(threadId: string): Promise<void>;
  /** Tells others that this tab runs a turn, until the returned function is called. It never waits for them. */
  holdTurn(threadId: string): Promise<() => void>;
  /** Whether the turn that this tab holds began before every other that runs. Of two that begin at once, one did. */
  isTurnFirst(threadId: string): Promise<boolean>;
  /** Asks whoever else runs the thread's turn to stop. */
  stopTurn(threadId: string): Promise<void>;
  /** Holds a text in this tab while it has no place yet, as during a slow load, or lets it go. */
  stash?(id: string, text: string | undefined): void;
  /** Gives up what an earlier page of this tab held so. */
  takeStash?(): string[];
  /** Saves new threads whole, where that costs less than record by record. False if it saved none. */
  addThreads?(threads: Thread[]): Promise<boolean>;
  /** The ids that can no longer be written to. An import gives such a thread another. */
  deletedThreads?(): Promise<Set<unknown>>;
  /** The browser's storage for this history, for what never leaves the device. */
  database?(): Promise<ScopedDb>;
  /** Where features' records are kept, if not in `database`. */
  records?: RecordStore;
  close(): void;
}

export interface RecordStore {
  list(): Promise<StoredRecord[]>;
  save(record: StoredRecord, remains?: JsonValue): Promise<void>;
  remove(kind: string, id: string): Promise<void>;
}

/** A store on the device, which also keeps tickets. */
export interface LocalStore extends Store {
  issueTicket(threadId: string, ticket: Ticket): Promise<void>;
  /** Removes a ticket, or puts `next` in its place. True for one caller, in whichever tab. */
  takeTicket(threadId: string, ticket: Ticket, next?: Ticket): Promise<boolean>;
}
