// Chooses, for each run of a history that the browser owns, between our Runtime and another AG-UI agent, whose
// code it loads. Server history needs no choice: `runtimeStorage` brings its back end along.
import { directStep } from "#core/tools/direct-call";
import { codeFailure } from "../connection/code-failure.js";
import type { LocalStore } from "../history/store.js";
import { agentCallsLast, takesAnswer } from "./agent/agent-ticket.js";
import { isAgentChat } from "./agent/is-agent-chat.js";
import type { Backend } from "./backend.js";
import { type ForeignSupport, runWithRuntime } from "./browser/browser-backend.js";
import { localTickets } from "./browser/local-tickets.js";

function loadAgent(): Promise<typeof import("./agent/agent-backend.js")> {
  return import("./agent/agent-backend.js").catch(codeFailure);
}

export function chooseBackend(store: LocalStore): Backend {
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
      const tickets = localTickets(store, order);
      const direct = directStep(order.conversation.leaf);
      if (direct) {
        await tickets.cancelCalls();
        await tickets.issue(direct.ticket);
        order.sink.extend(direct.step);
        return "done";
      }
      const isAgent = agentUrl === order.options.runtimeUrl || isAgentChat(order.conversation, tickets.onBranch());
      return (isAgent ? (await loadAgent()).runWithAgent : runWithRuntime)(order, tickets, foreign);
    },
    withTicket: (access, ticket, work) => localTickets(store, access).withTicket(ticket, work),
    cancelCalls: (access) => localTickets(store, access).cancelCalls(),
  };
}
