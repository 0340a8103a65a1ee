import { createCopilot } from "sightline/client";
import { createMockProvider } from "sightline/testing";
import { onTestFinished, vi } from "vitest";
import { z } from "zod";
import { png } from "#support/data/images";
import { modelOn } from "../provider/models.js";
import { mockRuntime } from "../runtime/mock-runtime.js";

/** The real Runtime and provider packages in front of the strict mock, as options for an engine. */
export function backend({ limits, runtime: runtimeOptions, bodyCap = Infinity } = {}) {
  const mock = createMockProvider({ limits });
  const model = (transport, more) => modelOn(mock, transport, { maxRetries: 0, ...more });
  const models = {
    responses: model("responses", { api: "responses" }),
    chat: model("chat"),
    anthropic: model("anthropic"),
    textOnly: model("chat", { id: "tiny", capabilities: { userImages: false, pdf: false } }),
  };
  const { fetch } = mockRuntime({ mock, models, onError() {}, onWarning() {}, ...runtimeOptions });
  const bodies = [];
  const errors = [];
  const options = {
    runtimeUrl: "http://127.0.0.1/api/copilot",
    async fetch(url, init) {
      if (init.body) bodies.push(init.body);
      return init.body?.length > bodyCap ? new Response("Too large", { status: 413 }) : fetch(url, init);
    },
    // So that a request holds only what its test has put there.
    whenAndWhere: false,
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
