import { createCopilot, runtimeStorage } from "sightline/client";
import { createMockProvider } from "sightline/testing";
import { onTestFinished } from "vitest";
import { z } from "zod";
import { mockRuntime } from "#support/runtime/mock-runtime";

export const asksForSummary = ({ system }) => system.startsWith("Summarise");
export const everything = ({ texts }) => texts.join("\n");
export const filler = (characters, word = "word") => `${word} `.repeat(characters / (word.length + 1));
export const refusal = (message, status = 400) => ({ error: { status, message } });

/** A model that keeps every FACT-n that it is shown in a summary, and no other word. */
function summaryOf(request) {
  return `Summary. ${[...new Set(everything(request).match(/FACT-\d+/g))].join(" ")}`;
}

/**
 * The browser's engine, the Runtime and a provider package in front of the mock. `window` is the mock's, and the
 * model's too unless `model` says otherwise. With `storage` the server keeps the chat.
 */
export function openChat({ window, transport = "responses", service, model, storage, runtime: more, client } = {}) {
  const script = { replies: [], reply: () => "Noted.", summarize: summaryOf };
  const mock = createMockProvider({
    service,
    limits: { contextTokens: window },
    respond: (request) =>
      asksForSummary(request) ? script.summarize(request) : (script.replies.shift() ?? script.reply(request)),
  });
  const userId = crypto.randomUUID();
  const [errors, reports, bodies] = [[], [], []];
  const { fetch } = mockRuntime({
    mock,
    transport,
    modelOptions: { contextTokens: window, maxRetries: 0, ...model },
    authenticate: () => userId,
    onError: (error) => errors.push(error),
    onFinish: (report) => reports.push(report),
    onWarning() {},
    storage,
    ...more,
  });
  const copilot = createCopilot({
    whenAndWhere: false,
    runtimeUrl: "http://127.0.0.1/api/copilot",
    storage: storage && runtimeStorage(),
    fetch(url, init) {
      if (init.body) bodies.push(init.body);
      return fetch(url, init);
    },
    onError() {},
    onWarning() {},
    ...client,
  });
  onTestFinished(copilot.dispose);
  const state = copilot.store.getState;

  return {
    mock,
    script,
    errors,
    reports,
    bodies,
    copilot,
    state,
    async say(text) {
      await copilot.send(text);
      if (state().error) throw state().error;
    },
    lastRequest: () => mock.requests.at(-1),
    refusals: () => mock.requests.filter((request) => request.refusal),
    summaries: () => state().messages.flatMap(({ summary }) => summary ?? []),
    addTool: (name, execute, definition) =>
      copilot.registerTool(name, { description: name, parameters: z.object({}), execute, ...definition }),
  };
}
