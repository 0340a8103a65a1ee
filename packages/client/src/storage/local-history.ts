import { agentCallsLast, takesAnswer } from "../backend/agent/agent-ticket.js";
import type { Backend, History } from "../backend/backend.js";
import { loadTurnCode } from "../chat/load-turn-code.js";
import type { LocalStore } from "../history/store.js";

/** A history that this device owns, in its storage or in memory. Its back end comes with the turn's code. */
export function localHistory(store: LocalStore): History {
  let loaded: Backend | undefined;

  async function load(): Promise<Backend> {
    const { chooseBackend } = await loadTurnCode();
    loaded ??= chooseBackend(store);
    return loaded;
  }

  const backend: Backend = {
    lineUp: agentCallsLast,
    takesAnswer,
    run: async (...args) => (await load()).run(...args),
    withTicket: async (...args) => (await load()).withTicket(...args),
    cancelCalls: async (...args) => (await load()).cancelCalls(...args),
  };
  return { store, backend };
}
