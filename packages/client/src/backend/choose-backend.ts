import type { LocalStore } from "../history/store.js";
import type { Backend } from "./backend.js";

export function chooseBackend(
  store: LocalStore,
  loadTurnCode: () => Promise<typeof import("./browser/browser-backend.js")>,
): Backend {
  let backend: Backend | undefined;

  async function load(): Promise<Backend> {
    const { browserBackend } = await loadTurnCode();
    backend ??= browserBackend(store);
    return backend;
  }

  return {
    keepsGreeting: true,
    catchUp: async (...args) => (await load()).catchUp(...args),
    run: async (...args) => (await load()).run(...args),
    withTicket: async (...args) => (await load()).withTicket(...args),
    cancelCalls: async (...args) => (await load()).cancelCalls(...args),
  };
}
