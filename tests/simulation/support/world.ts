// Real engines, real Runtimes and the real provider package on the strict mock, in virtual time.
import { browserStorage, createCopilot, runtimeStorage, toolCallStatus } from "sightline/client";
import { openai } from "sightline/openai";
import { createMockProvider } from "sightline/testing";
import { z } from "zod";
import { loadTurnCode } from "#client/chat/load-turn-code";
import { newId } from "#core/ids";
import { createBrowser } from "./browser.js";
import { createClock, createRandom, currentActor, never } from "./clock.js";
import { memoryStorage } from "./memory-storage.js";
import { createDatabase, createServers } from "./servers.js";

export const TOOLS = {
  lookup: { side: "server" },
  refund: { side: "server", needsApproval: true },
  note: { side: "client" },
  pay: { side: "client", needsApproval: true },
  peek: { side: "client", needsConsent: true },
};

const parameters = z.object({});
const model = openai("gpt-6-luna", {
  baseURL: createMockProvider().baseURL,
  apiKey: "test",
  maxRetries: 0,
  fetch: (...args) => (currentActor().alive ? currentActor().clock.mock.fetch(...args) : never()),
});
// Loading code takes real time, in which a whole schedule could pass.
await Promise.all([
  model.load(),
  loadTurnCode(),
  import("#client/chat/client-call"),
  import("#client/backend/browser/uploaded-files"),
  import("#client/history/browser/list-threads"),
  import("#client/history/browser/ticket-writer"),
]);

/** `history` is "browser" or "server". Without a `database`, the Runtimes have no storage. */
export function createWorld({
  seed = 1,
  history,
  database: hasDatabase = true,
  adapter,
  respond,
  onRun,
  runtime,
  hasLocks,
}) {
  const random = createRandom(seed);
  const clock = createClock(random);
  const mock = createMockProvider({ respond, secret: "shared" });
  const database = createDatabase(clock, adapter ?? memoryStorage());
  const userId = `user-${newId()}`;
  const runs = [];
  const serverErrors = [];
  clock.mock = mock;

  function define(name, { needsApproval, needsConsent }) {
    async function execute(_, { toolCallId: id, askConsent, signal }) {
      if (needsConsent && !(await askConsent({ topic: "page", content: id })).share) return "Declined";
      const actor = currentActor();
      if (!actor.alive) return never();
      const run = { id, name, actor, signal, startedAt: clock.now() };
      onRun?.(run);
      runs.push(run);
      await new Promise((resolve) => setTimeout(resolve, world.toolTime()));
      run.finishedAt = clock.now();
      return `Did ${id}.`;
    }
    return [name, { description: name, parameters, needsApproval, execute }];
  }
  const toolsOf = (side) =>
    Object.entries(TOOLS).flatMap(([name, tool]) => (tool.side === side ? [define(name, tool)] : []));

  const servers = createServers(clock, {
    model,
    storage: hasDatabase ? database.storage : undefined,
    authenticate: (request) => request.headers.get("x-user"),
    onError: (error) => serverErrors.push(error),
    ...runtime,
    tools: { ...Object.fromEntries(toolsOf("server")), ...runtime?.tools },
  });

  /** Its actions run in its page, and return at once: only `world.wait` lets time pass. */
  function openTab(browser = world.browser, { onState, ...options } = {}) {
    const nextPage = browser.openTab();
    const link = { offline: false, requests: [], userId };
    const tab = {
      browser,
      link,
      errors: [],
      state: () => tab.copilot.store.getState(),
      do: (action, ...args) => tab.page.run(() => tab.copilot[action](...args)),
      /** The branch in short: texts, and each call with its status. */
      said: () =>
        tab
          .state()
          .messages.flatMap(({ id, content = [] }) =>
            content.map((part) => part.text ?? `${part.toolName}:${toolCallStatus(tab.state(), id, part)}`),
          ),
      load() {
        const page = nextPage();
        tab.page = page;
        tab.copilot = page.run(() =>
          createCopilot({
            whenAndWhere: false,
            runtimeUrl: "http://127.0.0.1/api/copilot",
            storage: history === "server" ? runtimeStorage() : browserStorage({ scope: userId }),
            headers: () => ({ "x-user": link.userId }),
            fetch: servers.fetchFor(page, link),
            onError: (error) => page.alive && tab.errors.push(error),
            onWarning() {},
            ...options,
          }),
        );
        tab.removeTool = Object.fromEntries(
          toolsOf("client").map(([name, tool]) => [name, tab.do("registerTool", name, tool)]),
        );
        tab.copilot.store.subscribe((state) => page.alive && onState?.(state));
      },
      close() {
        const { page } = tab;
        page.close();
        servers.cut((connection) => connection.page === page, 5);
      },
      reload() {
        tab.close();
        tab.load();
      },
      /** The server notices after `delay`. */
      cut: (delay) => servers.cut(({ page }) => page === tab.page, delay),
      setOffline(offline, delay = 30_000) {
        link.offline = offline;
        if (offline) tab.cut(delay);
        else tab.page.fire("online");
      },
    };
    tab.load();
    return tab;
  }

  const world = {
    clock,
    random,
    mock,
    database,
    servers,
    userId,
    runs,
    serverErrors,
    browser: createBrowser(clock, { hasLocks }),
    newBrowser: () => createBrowser(clock),
    openTab,
    toolTime: () => 200,
    wait: (duration = 1000) => clock.advance(duration),
    async until(holds, limit = 60_000) {
      if (!(await clock.advance(limit, holds))) throw new Error(`It never came true: ${holds}`);
    },
    savedMessages: (threadId) => database.adapter.getMessages({ userId, threadId }),
  };
  return world;
}
