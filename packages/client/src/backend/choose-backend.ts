// Chooses, for each run of a history that the browser owns, between our Runtime and another AG-UI agent, and loads
// the code for it. Server history needs no choice: `runtimeStorage` brings its back end along.
import { toCopilotError } from "#core/errors";
import type { LocalStore } from "../history/store.js";
import { agentCallsLast, isAgentChat, takesAnswer } from "./agent/before-load.js";
import type { Backend } from "./backend.js";
import type { ForeignSupport, runWithRuntime } from "./browser/browser-backend.js";
import type { localTickets } from "./browser/local-tickets.js";

interface BrowserCode {
  runWithRuntime: typeof runWithRuntime;
  localTickets: typeof localTickets;
}

function loadAgent(): Promise<typeof import("./agent/agent-backend.js")> {
  return import("./agent/agent-backend.js").catch((thrown) => {
    throw toCopilotError(thrown, "network_error", "Part of the chat's code could not be loaded: ");
  });
}

export function chooseBackend(store: LocalStore, loadBrowser: () => Promise<BrowserCode>): Backend {
  /** The `runtimeUrl` at which an agent last answered. */
  let agentUrl: string | undefined;

  const foreign: ForeignSupport = {
    withTextFilesRead: async (messages) => (await loadAgent()).withTextFilesRead(messages),
    async readForeign(run) {
      agentUrl = run.order.options.runtimeUrl;
      return (await loadAgent()).readAgent(run);
    },
  };

  return {
    lineUp: agentCallsLast,
    takesAnswer,
    async run(order) {
      const browser = await loadBrowser();
      const tickets = browser.localTickets(store, order);
      const isAgent = agentUrl === order.options.runtimeUrl || isAgentChat(order.conversation, tickets.onBranch());
      return (isAgent ? (await loadAgent()).runWithAgent : browser.runWithRuntime)(order, tickets, foreign);
    },
    withTicket: async (access, ticket, work) =>
      (await loadBrowser()).localTickets(store, access).withTicket(ticket, work),
    cancelCalls: async (access) => (await loadBrowser()).localTickets(store, access).cancelCalls(),
  };
}
