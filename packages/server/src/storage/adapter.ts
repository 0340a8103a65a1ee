import type { ModelOutput, ThreadInfo } from "#core/messages";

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
  /** About how much a user's threads, messages and files take. Without it `limits.storedBytes` does not apply. */
  storedBytes?(userId: string): Promise<number>;
  /** All of a user's, in any order. Without this and the next two, nothing but chats can be saved. */
  getRecords?(userId: string): Promise<StorageRecord[]>;
  /** Adds a record, or replaces the one with its kind and id. */
  putRecord?(userId: string, record: StorageRecord): Promise<void>;
  deleteRecord?(userId: string, kind: string, id: string): Promise<void>;
}
