import type { ThreadInfo } from "#core/messages";
import { matchesSearch } from "#core/thread/search";
import type { Engine } from "../chat/engine.js";
import type { StorageAlert } from "../history/storage-alert.js";
import type { ListState } from "./state.js";

export const EMPTY_LIST: ListState = { threads: [], threadQuery: "", threadsLoading: false, hasMoreThreads: false };

/** The list of threads, as far as it has been loaded. */
export interface ThreadList {
  get(threadId: string): ThreadInfo | undefined;
  /** Adds a thread or updates it. During a search it only updates. */
  show(thread: ThreadInfo): void;
  /** Loads the list once after `work`, and ignores `show` meanwhile, which sorts it for each thread. */
  reloadAfter(work: () => Promise<void>): Promise<void>;
  hide(threadId: string): void;
  /** Without a query, it loads the same again. */
  load(query?: string): Promise<void>;
  loadMore(): Promise<void>;
  clear(): void;
}

/** `inMemory` gives the threads that may be newer than storage, or not saved at all. */
export function createThreadList(
  engine: Engine,
  alert: StorageAlert,
  inMemory: () => ThreadInfo[],
  publish: (state: ListState) => void,
): ThreadList {
  let state = EMPTY_LIST;
  let nextCursor: string | undefined;
  let requests = 0;
  let paused = 0;

  function set(change: Partial<ListState>): void {
    state = { ...state, ...change };
    publish(state);
  }

  const get = (threadId: string): ThreadInfo | undefined => state.threads.find(({ id }) => id === threadId);

  async function load(query = state.threadQuery, cursor?: string): Promise<void> {
    const request = ++requests;
    set({ threadQuery: query, threadsLoading: true });
    // Opening storage loads the list if it was asked for before.
    if (!engine.connected) return;

    async function read(): Promise<void> {
      const page = await engine.store.listThreads({ query: query.trim() || undefined, cursor });
      if (request !== requests) return;
      const held = inMemory().filter(
        ({ id, title }) => matchesSearch(title, query) || page.threads.some((one) => one.id === id),
      );
      nextCursor = page.cursor;
      set({
        threads: merged(cursor ? state.threads : [], page.threads, held),
        hasMoreThreads: nextCursor !== undefined,
      });
    }

    // The failure of a search that a newer one has overtaken is no news.
    const readIfLatest = (): Promise<void> =>
      read().catch((thrown) => (request === requests ? Promise.reject(thrown) : undefined));
    await alert.guard("list", readIfLatest, load);
    if (request === requests) set({ threadsLoading: false });
  }

  return {
    get,
    async reloadAfter(work) {
      paused++;
      await work().finally(() => {
        paused--;
        return load();
      });
    },
    show(thread) {
      if (paused) return;
      const isNews = state.threadQuery ? get(thread.id) : get(thread.id) !== thread;
      if (isNews) set({ threads: merged(state.threads, [thread]) });
    },
    hide: (threadId) => set({ threads: state.threads.filter(({ id }) => id !== threadId) }),
    load,
    async loadMore() {
      if (state.hasMoreThreads && !state.threadsLoading) await load(state.threadQuery, nextCursor);
    },
    clear() {
      requests++;
      set(EMPTY_LIST);
    },
  };
}

function merged(...lists: (readonly ThreadInfo[])[]): ThreadInfo[] {
  const byId = new Map(lists.flat().map((thread) => [thread.id, thread]));
  return [...byId.values()].sort((a, b) => b.updatedAt - a.updatedAt);
}
