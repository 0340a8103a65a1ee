import { anthropic } from "sightline/anthropic";
import { azure } from "sightline/azure";
import { compatible, ollama } from "sightline/compatible";
import { google } from "sightline/google";
import { openai } from "sightline/openai";
import { createMockProvider } from "sightline/testing";

const factories = {
  responses: (options, id = "gpt-6-luna") => openai(id, options),
  anthropic: (options, id = "claude-sonnet-5-6") => anthropic(id, options),
  "azure responses": (options, id = "prod") => azure(id, options),
  chat: (options, id = "gpt-6-luna") => openai(id, { ...options, api: "chat" }),
  "azure chat": (options, id = "prod") => azure(id, { ...options, api: "chat" }),
  gemini: (options, id = "gemini-3.8-flash") => google(id, options),
  compatible: (options, id = "llama") => compatible(id, options),
  ollama: (options, id = "llava") => ollama(id, options),
};

export const transports = Object.keys(factories);
export const native = transports.slice(0, 3);
export const others = transports.slice(3);
/** One transport for each provider package's own reading of a stream. */
export const formats = ["responses", "anthropic", "chat", "gemini", "compatible"];

export function modelOn(mock, transport, { id, ...options } = {}) {
  return factories[transport]({ baseURL: mock.baseURL, apiKey: "sk-test-key", fetch: mock.fetch, ...options }, id);
}

export function connect(transport = "responses", options = {}, mockOptions = {}) {
  const mock = createMockProvider(mockOptions);
  return { mock, model: modelOn(mock, transport, options) };
}
