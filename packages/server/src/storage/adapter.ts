import type { ModelOutput, ThreadInfo } from "#core/messages";

/** Rows that hold only tickets belong to this prefix and the user's id, which keeps them out of the user's chats. */
export const TICKET_OWNER = "sightline-tickets:";

/** Thread ids are unique for one user only, so every query names both. */
export interface ThreadKey {
  userId: string;
  threadId: string;
}

export interface StorageThread extends ThreadInfo {
  /** The Runtime's own notes: approvals, and the reply being written. Opaque text. */
  state: string;
  /** Counts the changes of `state`. */
  version: number;
}

export interface StorageMessage {
  id: string;
  parentId: string | null;
  createdAt: number;
  role: "user" | "assistant" | "tool";
  /** What a search looks at: the message's text, in lower case. */
  searchText: string;
  /** Everything else. Store it as JSON text: `jsonb` reorders keys and refuses NUL. */
  metadata: { modelOutput?: ModelOutput; [field: string]: unknown };
}

/** What a feature keeps for a user beside their chats. `kind` and `id` together are unique for that user. */
export interface StorageRecord {
  kind: string;
  id: string;
  /** Opaque text. */
  json: string;
}

export interface ThreadQuery {
  /** Lower case. Only threads that hold it, literally, in their lower-cased title or in a message's `searchText`. */
  search?: string;
  /** Only threads that sort after this one. */
  after?: Pick<ThreadInfo, "updatedAt" | "id">;
  limit: number;
}

/** The messages whose `createdAt` is `since` or later, and earlier than `before`. Both are safe integers. */
export interface MessagePageQuery {
  since: number;
  before: number;
  /** About how much `metadata` a page should hold. */
  bytes: number;
}

export interface OldThreadQuery {
  userIdPrefix: string;
  createdBefore: number;
  /** Only those that sort after this one. */
  after?: ThreadKey;
  limit: number;
}

/** A database for the Runtime. `checkStorageAdapter` from `sightline/testing` checks one. */
export interface StorageAdapter {
  /** Does nothing if the thread exists or was deleted. */
  addThread(userId: string, thread: StorageThread): Promise<void>;
  getThread(key: ThreadKey): Promise<StorageThread | undefined>;
  /** By `updatedAt` and then `id`, both descending. */
  listThreads(userId: string, query: ThreadQuery): Promise<ThreadInfo[]>;
  renameThread(key: ThreadKey, title: string): Promise<void>;
  /** In one atomic step: if the thread has this version, sets `state`, adds one to `version` and gives true. */
  swapState(key: ThreadKey, version: number, state: string): Promise<boolean>;
  /** Erases the thread with its messages and files, and remembers its id. Later writes may reject, and store nothing. */
  deleteThread(key: ThreadKey): Promise<void>;
  /** Keeps the first message with an id. Moves the thread's `updatedAt` to its `createdAt` if that is later. */
  addMessage(key: ThreadKey, message: StorageMessage): Promise<void>;
  /** In any order. */
  getMessages(key: ThreadKey): Promise<StorageMessage[]>;
  /** `ref` is a hash of the bytes, so a second file with it can be ignored. */
  addFile(key: ThreadKey, ref: string, bytes: Uint8Array): Promise<void>;
  getFile(key: ThreadKey, ref: string): Promise<Uint8Array | undefined>;
  /** Those whose `createdAt` is this or later, in any order. Without it each turn reads its whole thread. */
  getMessagesSince?(key: ThreadKey, createdAt: number): Promise<StorageMessage[]>;
  /**
   * The newest messages of a range, in any order: at least one if there is any, and with each all others of its time.
   * `more` says that the range has older ones. Without it a thread is read whole, whatever its size.
   */
  getMessagePage?(key: ThreadKey, query: MessagePageQuery): Promise<{ messages: StorageMessage[]; more: boolean }>;
  /** Of all users whose id has the prefix, by user and then id. Without it, expired approvals of browser chats stay. */
  findOldThreads?(query: OldThreadQuery): Promise<ThreadKey[]>;
  /**
   * In one atomic step: if the thread has this version, erases it and gives true. Its id can be added again. Without it,
   * each browser chat that had an approval leaves an empty row.
   */
  dropThread?(key: ThreadKey, version: number): Promise<boolean>;
  /** About how much a user's threads, messages and files take. Without it `limits.storedBytes` does not apply. */
  storedBytes?(userId: string): Promise<number>;
  /** All of a user's, in any order. Without this and the next two, nothing but chats can be saved. */
  getRecords?(userId: string): Promise<StorageRecord[]>;
  /** Adds a record, or replaces the one with its kind and id. */
  putRecord?(userId: string, record: StorageRecord): Promise<void>;
  deleteRecord?(userId: string, kind: string, id: string): Promise<void>;
  /** Erases all that names the user: threads, records and the ids of deleted threads. It may take long. */
  deleteUser?(userId: string): Promise<void>;
}
