import { expect, test } from "vitest";
import { post } from "#support/provider/sdk-models";
import { createMockProvider } from "../index.js";

const user = { role: "user", content: "Hi" };
const step = (id, more) => ({
  role: "assistant",
  tool_calls: [{ id, function: { name: "a", arguments: "{}" } }],
  ...more,
});
const turn = (id, more) => [user, step(id, more), { role: "tool", tool_call_id: id, content: "Done" }];
const offering = (parameters) => ({
  tools: [{ function: { name: "a", parameters: { type: "object", ...parameters } } }],
});
const webp = "data:image/webp;base64,UklGRhoAAABXRUJQVlA4TA0AAAAvAAAAEAcQERGIiP4HAA==";
const picture = { messages: [{ role: "user", content: [{ type: "image_url", image_url: { url: webp } }] }] };

test.each([
  [undefined, /reasoning_effort/, { model: "gpt-6-luna", ...offering() }],
  [undefined, /`items`/, offering({ properties: { at: { type: "array", items: [{ type: "number" }] } } })],
  [undefined, /top level/, offering({ oneOf: [] })],
  ["llama.cpp", /decoded/, picture],
  ["ollama", /decoded/, picture],
  ["groq", /reasoning_content/, { messages: turn("a", { reasoning_content: "Hm" }) }],
  ["mistral", /length of 9/, { messages: turn("call_1") }],
  ["mistral", /after role 'tool'/, { messages: [...turn("abcdefghi"), user] }],
  ["gemini", /thought_signature/, { messages: turn("a") }],
  ["openrouter", /thought_signature/, { model: "google/gemini-3.8-flash", messages: turn("a") }],
])("the service %s refuses with %s", async (service, refusal, body) => {
  const mock = createMockProvider({ service });
  await post(mock, "/chat/completions", { model: "m", stream: true, messages: [user], ...body });
  expect(mock.requests[0].refusal).toMatch(refusal);
});

test("Ollama drops the oldest messages of a long prompt without a word", async () => {
  const mock = createMockProvider({ service: "ollama", limits: { contextTokens: 10 }, respond: () => "Hello." });
  const messages = [{ role: "user", content: "x".repeat(40) }, { role: "assistant", content: "Yes" }, user];
  expect((await post(mock, "/chat/completions", { model: "m", stream: true, messages })).status).toBe(200);
  expect(mock.requests[0].texts).toEqual(["Yes", "Hi"]);
});
