import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { generateText, wrapModel } from "sightline/server";
import { describe, expect, test } from "vitest";
import { connect, formats } from "#support/provider/models";
import { calls } from "#support/provider/tool-calls";
import { drive, roundTrip, screenshotTool, simpleTool, user } from "#support/runtime/loop";

const tools = { save: simpleTool(), snap: screenshotTool() };
const refusals = ({ requests }) => requests.flatMap(({ refusal }) => refusal ?? []);

/** Two turns with reasoning, calls and a picture, the second from saved history. */
async function chat({ mock, model }) {
  mock.reply({ reasoning: ["Let me ", "look"], ...calls("save", "save") }, calls("snap"), "Blue.", "Still blue.");
  const first = await drive({ model, tools });
  return first.error ? first : drive({ model, tools, messages: roundTrip([...first.messages, user("And now?")]) });
}

test.each([
  ["groq", { name: "groq" }],
  ["groq", { name: "cerebras" }],
  ["gemini", { id: "gemini-3.8-flash" }],
  ["openrouter", { id: "google/gemini-3.8-flash" }],
  ["mistral", { id: "pixtral-large" }],
  ["mistral", { id: "our-model", name: "mistral" }],
  ["llama.cpp", {}],
])("%s takes every request of a chat, with the options %j", async (service, options) => {
  const connection = connect("compatible", options, { service });
  expect((await chat(connection)).end?.reason).toBe("done");
  expect(refusals(connection.mock)).toEqual([]);
  expect(JSON.stringify(connection.mock.requests)).not.toContain("skip_thought_signature");
});

test("a service that refuses `reasoning_content` does so once, and one that takes it gets it", async () => {
  const [refusing, taking] = [connect("compatible", {}, { service: "groq" }), connect("compatible")];
  for (const connection of [refusing, taking]) expect((await chat(connection)).end.reason).toBe("done");
  expect(refusals(refusing.mock)).toHaveLength(1);
  expect(taking.mock.requests.at(-1).texts).toContain("Let me look");
});

test("OpenRouter gets its reasoning details back, joined and in order", async () => {
  const connection = connect("compatible", { id: "google/gemini-3.8-flash" }, { service: "openrouter" });
  await chat(connection);
  expect(connection.mock.requests.at(-1).body.messages[1].reasoning_details).toMatchObject([
    { type: "reasoning.text", text: "Let me look" },
    { type: "reasoning.encrypted" },
  ]);
});

test("Gemini's compatible endpoint goes on with a turn that another model began", async () => {
  const other = connect();
  other.mock.reply(calls("save"));
  const { messages } = await drive({ model: other.model, tools, maxSteps: 1 });
  const { mock, model } = connect("compatible", { id: "gemini-3.8-flash" }, { service: "gemini" });
  mock.reply("Saved.");
  expect((await drive({ model, tools, messages })).end.reason).toBe("done");
});

test("a wrapped Mistral model gets Mistral's rules", async () => {
  const { mock } = connect("compatible", {}, { service: "mistral" });
  const sdk = createOpenAICompatible({ name: "mistral", baseURL: mock.baseURL, fetch: mock.fetch })("large");
  expect((await chat({ mock, model: wrapModel(sdk) })).end.reason).toBe("done");
});

test("behind an alias, Mistral refuses once and is asked again at once", async () => {
  const { mock, model } = connect("compatible", {}, { service: "mistral" });
  expect((await chat({ mock, model })).end.reason).toBe("done");
  expect(mock.requests.filter(({ refusal }) => refusal)).toHaveLength(1);
});

test("a compatible server gets no WebP by default, and neighbouring user messages as one string", async () => {
  const { mock, model } = connect("compatible");
  expect(model.capabilities.imageTypes).toEqual(["image/png", "image/jpeg"]);
  mock.reply("Hello.");
  await generateText({ model, messages: [user("One")], prompt: "Two" });
  expect(mock.requests[0].body.messages).toEqual([{ role: "user", content: "One\n\nTwo" }]);
});

describe("on Chat Completions", () => {
  test.each([
    ["gpt-6-luna", { tools }, "none"],
    ["gpt-6-luna", {}, undefined],
    ["gpt-5.2", { tools }, undefined],
  ])("%s with %j has the reasoning effort %s", async (id, options, effort) => {
    const { mock, model } = connect("chat", { id });
    mock.reply("Hello.");
    await generateText({ model, prompt: "Hi", ...options });
    expect(mock.requests[0].body.reasoning_effort).toBe(effort);
  });

  test("a deployment that needs reasoning off is asked again with it off", async () => {
    const refusal = { error: { status: 400, message: "Function tools with reasoning_effort cannot be used." } };
    const respond = ({ body }) => (body.reasoning_effort === "none" ? "Hello." : refusal);
    const { model } = connect("azure chat", {}, { respond });
    expect((await generateText({ model, prompt: "Hi", tools })).text).toBe("Hello.");
  });
});

describe("prompt caching", () => {
  const system = "Be brief. ".repeat(500);

  async function cachedTokens(transport, options) {
    const { mock, model } = connect(transport, options);
    mock.reply(calls("save"), "Saved.", "Hello.");
    const { steps } = await generateText({ model, system, prompt: "Save", tools });
    const other = await generateText({ model, system, prompt: "Another chat", tools });
    return [...steps, other].map(({ usage }) => usage.cachedInputTokens);
  }

  test.each(formats)(
    "%s reads the last request, and another chat's system prompt, from its cache",
    async (transport) => {
      expect(await cachedTokens(transport)).toEqual([0, 1251, 1250]);
    },
  );

  test("Anthropic is not asked to with `cache: false`, nor twice", async () => {
    expect(await cachedTokens("anthropic", { cache: false })).toEqual([0, 0, 0]);
    const providerOptions = { anthropic: { cacheControl: { type: "ephemeral", ttl: "1h" } } };
    expect(await cachedTokens("anthropic", { providerOptions })).toEqual([0, 1251, 0]);
  });

  test.each([
    ["responses", "gpt-5.6", "explicit"],
    ["chat", "gpt-6-luna", "explicit"],
    ["azure responses", "prod", "explicit"],
    ["azure chat", "prod", "explicit"],
    ["responses", "gpt-5.5", undefined],
  ])("%s with %s and `cache: false` is sent the mode %s", async (transport, id, mode) => {
    const { mock, model } = connect(transport, { id });
    mock.reply("One", "Two");
    for (const cache of [false, true]) await generateText({ model, prompt: "Hi", cache });
    expect(mock.requests.map(({ body }) => body.prompt_cache_options?.mode)).toEqual([mode, undefined]);
  });

  test.each(["responses", "chat", "anthropic"])("%s's writes to its cache are counted", async (transport) => {
    const { mock, model } = connect(transport);
    const usage = { inputTokens: 900, cacheWriteTokens: 700 };
    mock.reply({ ...calls("save"), usage }, { text: "Saved.", usage });
    const result = await generateText({ model, prompt: "Save", tools });
    expect(result.usage).toMatchObject({ inputTokens: 1800, cacheWriteTokens: 1400 });
  });

  test("a deployment that knows no such mode is asked without it from then on", async () => {
    const { mock, model } = connect("azure responses", { cache: false });
    mock.reply({ error: { status: 400, message: "Unknown parameter: 'prompt_cache_options'." } }, "One", "Two");
    for (const prompt of ["Hi", "Again"]) await generateText({ model, prompt });
    expect(mock.requests.map(({ body }) => "prompt_cache_options" in body)).toEqual([true, false, false]);
  });

  test("Claude through OpenRouter has marks on text parts, and the same text", async () => {
    const options = { id: "anthropic/claude-sonnet-5.6", name: "openrouter" };
    const { mock, model } = connect("compatible", options, { service: "openrouter" });
    mock.reply(calls("save"), "Saved.");
    await generateText({ model, system: "Rules", prompt: "Save", tools: { save: simpleTool(() => ({ id: 7 })) } });
    const marked = (text) => [{ type: "text", text, cache_control: { type: "ephemeral" } }];
    const contents = mock.requests[1].body.messages.map(({ content }) => content);
    expect(contents).toEqual([marked("Rules"), marked("Save"), null, marked('{"id":7}')]);
  });
});

describe("the context window", () => {
  test("is 128,000 tokens unless it is given", async () => {
    expect(await connect().model.contextTokens()).toBe(128_000);
    expect(await connect("ollama", { contextTokens: 9000 }).model.contextTokens()).toBe(9000);
    expect(() => connect("chat", { contextTokens: "8k" })).toThrow("contextTokens");
  });

  test("on Ollama is the server's, even if the model was not loaded", async () => {
    const { model } = connect("ollama", {}, { service: "ollama", limits: { contextTokens: 32_768 } });
    expect(await model.contextTokens()).toBe(32_768);
  });

  test("of a model in Ollama's cloud, which is never loaded, is its own", async () => {
    const service = { service: "ollama", limits: { contextTokens: 262_144 } };
    expect(await connect("ollama", { id: "qwen3:480b-cloud" }, service).model.contextTokens()).toBe(262_144);
  });

  test.each([
    [8192, async () => Response.json({ parameters: "top_k 40\nnum_ctx      8192" })],
    [4096, async () => new Response("Not found", { status: 404 })],
    [4096, () => Promise.reject(new TypeError("fetch failed"))],
  ])("on an Ollama that does not state it is %i", async (tokens, fetch) => {
    expect(await connect("ollama", { fetch }).model.contextTokens()).toBe(tokens);
  });
});
