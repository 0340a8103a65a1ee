import type { Backend, History } from "../backend/backend.js";
import { loadTurnCode } from "../chat/load-turn-code.js";
import type { LoadedThread, LocalStore } from "../history/store.js";

/** A history that this device owns, in its storage or in memory. Its back end comes with the turn's code. */
export function localHistory(store: LocalStore): History {
  let loaded: Backend | undefined;

  async function load(): Promise<Backend> {
    const { chooseBackend } = await loadTurnCode();
    loaded ??= chooseBackend(store);
    return loaded;
  }

  const backend: Backend = {
    lineUp: (open) => loaded?.lineUp?.(open) ?? open,
    get takesAnswer() {
      return loaded?.takesAnswer;
    },
    run: async (...args) => (await load()).run(...args),
    withTicket: async (...args) => (await load()).withTicket(...args),
    cancelCalls: async (...args) => (await load()).cancelCalls(...args),
  };

  /** Only the back end can say which of a thread's tickets is next. */
  async function loadThread(threadId: string | null): Promise<LoadedThread> {
    const thread = await store.loadThread(threadId);
    const loading = load().catch(() => {});
    if (thread.tickets.length) await loading;
    return thread;
  }

  return { store: { ...store, loadThread }, backend };
}
