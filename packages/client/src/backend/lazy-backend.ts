import { toCopilotError } from "#core/errors";
import type { LocalStore } from "../history/store.js";
import type { Backend } from "./backend.js";

type Code = typeof import("./browser-backend.js");

let loading: Promise<Code> | undefined;

/** The code that runs a turn is not needed to show a page or a saved chat, so it comes a moment later. */
export function loadTurnCode(): Promise<Code> {
  loading ??= import("./browser-backend.js").catch((thrown) => {
    loading = undefined;
    throw toCopilotError(thrown, "network_error", "Part of the chat's code could not be loaded: ");
  });
  return loading;
}

export function lazyBrowserBackend(store: LocalStore): Backend {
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
