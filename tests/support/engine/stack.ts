import { anthropic } from "sightline/anthropic";
import { createCopilot } from "sightline/client";
import { openai } from "sightline/openai";
import { createRuntime } from "sightline/server";
import { createMockProvider } from "sightline/testing";
import { onTestFinished, vi } from "vitest";
import { z } from "zod";
import { png } from "#support/data/images";

/** The real Runtime and provider packages in front of the strict mock, as options for an engine. */
export function backend({ limits, runtime: runtimeOptions, bodyCap = Infinity } = {}) {
  const mock = createMockProvider({ limits });
  const connection = { baseURL: mock.baseURL, apiKey: "test", fetch: mock.fetch, maxRetries: 0 };
  const models = {
    responses: openai("gpt-6-luna", { ...connection, api: "responses" }),
    chat: openai("gpt-6-luna", { ...connection, api: "chat" }),
    anthropic: anthropic("claude-sonnet-5-6", connection),
    textOnly: openai("tiny", { ...connection, api: "chat", capabilities: { userImages: false, pdf: false } }),
  };
  const runtime = createRuntime({ models, authenticate: () => "ada", onError() {}, onWarning() {}, ...runtimeOptions });
  const bodies = [];
  const errors = [];
  const options = {
    runtimeUrl: "http://127.0.0.1/api/copilot",
    async fetch(url, init) {
      if (init.body) bodies.push(init.body);
      return init.body?.length > bodyCap
        ? new Response("Too large", { status: 413 })
        : runtime.fetch(new Request(url, init));
    },
    onError: (error) => errors.push(error),
    onWarning() {},
  };
  return { mock, options, bodies, errors };
}

export function start(options) {
  const copilot = createCopilot(options);
  onTestFinished(copilot.dispose);
  const state = () => copilot.store.getState();
  return {
    copilot,
    state,
    until: (holds) => vi.waitUntil(() => holds(state()), { timeout: 20_000, interval: 5 }),
    /** The branch in short: texts, call names and error codes. */
    said: () =>
      state().messages.map((message) =>
        message.role === "tool"
          ? `=${message.error?.code ?? message.toolName}`
          : message.content
              .map((part) => part.text ?? (part.toolName ? `${part.toolName}()` : `<${part.type}>`))
              .join("|"),
      ),
    addTool: (name, definition) =>
      copilot.registerTool(name, { description: name, parameters: z.object({}), ...definition }),
  };
}

export function stack({ client, ...server } = {}) {
  const { options, ...rest } = backend(server);
  const merged = Object.assign(options, client);
  return { ...rest, options: merged, ...start(merged) };
}

export const calls = (...names) => ({ toolCalls: names.map((name) => ({ name })) });

/** A tool whose every call gives another image of about this many bytes. */
export function imageTool(bytes = 0, raw = {}) {
  let seed = 0;
  return {
    execute: () => ({ ...raw, bytes: png({ seed: seed++, padding: bytes }) }),
    toModelOutput: (result) => ({
      type: "content",
      content: [{ type: "image", data: result.bytes, mediaType: "image/png" }],
    }),
  };
}
