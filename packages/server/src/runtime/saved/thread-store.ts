import { CopilotError } from "#core/errors";
import { fromBase64, toBase64 } from "#core/files/base64";
import { withRef } from "#core/files/file-parts";
import { type FileLoader, mapFilesAsync } from "#core/files/load-files";
import type { Message, ThreadInfo } from "#core/messages";
import type { StorageAdapter, ThreadKey } from "../../storage/adapter.js";
import { storable, toStorageMessage } from "../../storage/storage-message.js";
import { storageFailure } from "../failures.js";
import { withDeadline } from "../time.js";
import { NEW_STATE, parseState, stringifyState, type ThreadState } from "./thread-state.js";

/** A thread as it was read at one moment. */
export interface Snapshot {
  key: ThreadKey;
  info: ThreadInfo;
  state: ThreadState;
  version: number;
}

/** The Runtime's way to its adapter. Each call has a deadline, and every failure becomes `storage_failed`, without the database's words. */
export interface ThreadStore {
  storage: Required<StorageAdapter>;
  /** Whether the adapter has an optional method. */
  has(method: keyof StorageAdapter): boolean;
  /** Stops the replies that this process is writing, by `threadName` their thread. */
  running: Map<string, AbortController>;
  find(key: ThreadKey): Promise<Snapshot | undefined>;
  /** Rejects with `not_found`. */
  get(key: ThreadKey): Promise<Snapshot>;
  create(key: ThreadKey, title: string, version?: number): Promise<Snapshot>;
  /** Swaps the state, asking `change` again whenever someone else got there first. Undefined changes nothing. */
  change(from: Snapshot, change: (state: ThreadState) => ThreadState | undefined): Promise<Snapshot>;
  /** Rejects if the user has stored as much as they may. */
  checkRoom(userId: string, limit: number): Promise<void>;
  /** Writes files before their message, and gives the message with refs. */
  add(key: ThreadKey, message: Message, runId?: string): Promise<Message>;
  fileLoader(key: ThreadKey): FileLoader;
}

const MAX_SWAPS = 100;

export function createThreadStore(adapter: StorageAdapter, timeout: number): ThreadStore {
  const storage = guard(adapter, timeout);

  async function find(key: ThreadKey): Promise<Snapshot | undefined> {
    const thread = await storage.getThread(key);
    return thread && { key, info: infoOf(thread), state: parseState(thread.state), version: thread.version };
  }

  async function get(key: ThreadKey): Promise<Snapshot> {
    const snapshot = await find(key);
    if (!snapshot) throw new CopilotError("not_found", "This chat was deleted, or does not exist. Start a new one.");
    return snapshot;
  }

  return {
    storage,
    has: (method) => adapter[method] !== undefined,
    running: new Map(),
    find,
    get,
    async create(key, title, version = 0) {
      const now = Date.now();
      const info = { id: key.threadId, title: storable(title), createdAt: now, updatedAt: now };
      await storage.addThread(key.userId, { ...info, state: stringifyState(NEW_STATE), version });
      return get(key);
    },
    async change(from, change) {
      for (let current = from, swaps = 0; swaps < MAX_SWAPS; swaps++, current = await get(from.key)) {
        const state = change(current.state);
        if (!state) return current;
        const swapped = await storage.swapState(from.key, current.version, stringifyState(state));
        if (swapped) return { ...current, state, version: current.version + 1 };
      }
      throw storageFailure(new Error(`swapState gave false ${MAX_SWAPS} times in a row.`));
    },
    async checkRoom(userId, limit) {
      if (!adapter.storedBytes || (await storage.storedBytes(userId)) < limit) return;
      const message = "Your saved chats have reached their size limit. Delete some that you no longer need.";
      throw new CopilotError("storage_full", message);
    },
    async add(key, message, runId) {
      const stored = await mapFilesAsync(message, async (file) => {
        if (file.data === undefined) return file;
        const bytes = fromBase64(file.data);
        const ref = await sha256(bytes);
        await storage.addFile(key, ref, bytes);
        return withRef(file, ref);
      });
      await storage.addMessage(key, toStorageMessage(stored, runId));
      return stored;
    },
    fileLoader: (key) => async (ref) => {
      const bytes = await storage.getFile(key, ref);
      return bytes && toBase64(bytes);
    },
  };
}

/** An adapter may return whole rows. */
export function infoOf({ id, title, createdAt, updatedAt }: ThreadInfo): ThreadInfo {
  return { id, title, createdAt, updatedAt };
}

export async function sha256(bytes: Uint8Array<ArrayBuffer>): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function threadName({ userId, threadId }: ThreadKey): string {
  return JSON.stringify([userId, threadId]);
}

export function ownerOf(name: string): string {
  return JSON.parse(name)[0];
}

function guard(adapter: StorageAdapter, timeout: number): Required<StorageAdapter> {
  return new Proxy({} as Required<StorageAdapter>, {
    get:
      (_, method: keyof StorageAdapter) =>
      async (...args: unknown[]) => {
        const silence = (): Error => new Error(`The database did not answer ${method} within ${timeout} ms.`);
        try {
          const answer = Reflect.apply(adapter[method] as () => unknown, adapter, args);
          return await withDeadline(Promise.resolve(answer), timeout, silence);
        } catch (thrown) {
          throw storageFailure(thrown);
        }
      },
  });
}
