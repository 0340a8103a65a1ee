import { ollama } from "sightline/compatible";
import { generateText } from "sightline/server";
import { afterEach, expect, test, vi } from "vitest";
import { z } from "zod";
import { connect, transports } from "#support/provider/models";
import { failureOf, png, simpleTool } from "#support/runtime/loop";

afterEach(() => vi.unstubAllEnvs());

async function ask(transport, modelOptions = {}, options = {}) {
  const { mock, model } = connect(transport, modelOptions);
  mock.reply("Hello.");
  const { warnings } = await generateText({ model, prompt: "Hi", ...options });
  return { ...mock.requests[0], warnings };
}

test.each(["responses", "azure responses"])(
  "%s stores nothing, and states strictness and detail",
  async (transport) => {
    const options = { prompt: [{ type: "image", data: png() }], tools: { save: simpleTool() } };
    expect((await ask(transport, { id: "an-alias" }, options)).body).toMatchObject({
      store: false,
      include: ["reasoning.encrypted_content"],
      tools: [{ strict: false }],
      input: [{ content: [{ detail: "high" }] }],
    });
  },
);

test("a call's settings win over the model's, field by field", async () => {
  const defaults = { maxOutputTokens: 100, responses: { store: true, user: "a", reasoningEffort: "low" } };
  const { body } = await ask("responses", defaults, {
    maxOutputTokens: 50,
    providerOptions: { openai: { user: "b" } },
  });
  expect(body).toMatchObject({ max_output_tokens: 50, store: true, user: "b", reasoning: { effort: "low" } });
});

test("a deployment without reasoning is asked for encrypted reasoning only once", async () => {
  const respond = ({ body }) =>
    body.include ? { error: { status: 400, message: "Encrypted content is not supported with this model." } } : "Hi.";
  const { mock, model } = connect("azure responses", {}, { respond });
  for (const prompt of ["One", "Two"]) await generateText({ model, prompt });
  expect(mock.requests).toHaveLength(3);
});

test("an unknown Anthropic id gets a useful output limit, and a known one keeps its own", async () => {
  expect(await ask("anthropic", { id: "house-model" })).toMatchObject({ body: { max_tokens: 16_384 }, warnings: [] });
  expect((await ask("anthropic")).body.max_tokens).toBeGreaterThan(16_384);
});

test("a setting that the provider ignores is a warning", async () => {
  const { warnings } = await ask(
    "responses",
    {},
    { temperature: 0.5, providerOptions: { openai: { reasoningEffort: "high" } } },
  );
  expect(warnings).toEqual([{ code: "provider_warning", message: expect.stringContaining("temperature") }]);
});

test("invalid provider options are the developer's mistake", async () => {
  const error = await failureOf(ask("anthropic", { providerOptions: { anthropic: { thinking: 5 } } }));
  expect(error).toMatchObject({ code: "invalid_usage", detail: { hint: expect.stringContaining("provider options") } });
});

test.each([
  ["responses", "OPENAI_API_KEY"],
  ["anthropic", "ANTHROPIC_API_KEY"],
  ["gemini", "GOOGLE_GENERATIVE_AI_API_KEY"],
  ["azure chat", "AZURE_API_KEY"],
])("%s reads %s", async (transport, variable) => {
  vi.stubEnv(variable, "from-the-environment");
  const { headers } = await ask(transport, { apiKey: undefined, headers: { "x-team": "blue" } });
  expect(JSON.stringify(headers)).toContain("from-the-environment");
  expect(headers["x-team"]).toBe("blue");
});

test("Ollama is on this machine, and is sent nobody's key", async () => {
  vi.stubEnv("OPENAI_API_KEY", "from-the-environment");
  const { mock } = connect();
  mock.reply("Hello.");
  await generateText({ model: ollama("llava", { fetch: mock.fetch }), prompt: "Hi" });
  expect(mock.requests[0].url).toBe("http://127.0.0.1:11434/v1/chat/completions");
  expect(mock.requests[0].headers.authorization).toBeUndefined();
});

test("`provider` tells endpoints apart without showing an address, and a model holds no key", () => {
  const models = ["http://127.0.0.1:9/a", "http://127.0.0.1:9/b"].flatMap((baseURL) =>
    transports.map((transport) => connect(transport, { baseURL }).model),
  );
  expect(new Set(models.map(({ provider }) => provider)).size).toBe(models.length);
  expect(JSON.stringify(models)).not.toMatch(/127\.0|sk-test-key/);
});

test("a recursive schema on Gemini works, or is named as the developer's problem", async () => {
  const node = z.object({ children: z.array(z.lazy(() => node)) });
  const asking = ask("gemini", {}, { tools: { tree: simpleTool(() => {}, { parameters: node }) } });
  if ((await connect("gemini").model.load()).specificationVersion === "v4")
    expect((await asking).tools).toEqual(["tree"]);
  else
    await expect(asking).rejects.toMatchObject({
      code: "invalid_usage",
      detail: { hint: expect.stringMatching(/schema/) },
    });
});
