import { createAzure } from "@ai-sdk/azure";
import { createOpenAI } from "@ai-sdk/openai";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { generateImage, generateText, ProviderError } from "sightline/server";
import { createMockProvider } from "sightline/testing";
import { describe, expect, test } from "vitest";
import { modelOn } from "#support/provider/models";
import { calls } from "#support/provider/tool-calls";
import { failureOf, png, simpleTool } from "#support/runtime/loop";

const [first, second] = [png(4, 4), png(8, 8)].map((bytes) => bytes.toString("base64"));
const packages = {
  openai: (settings) => createOpenAI(settings).image("gpt-image-2"),
  azure: (settings) => createAzure(settings).image("pictures"),
  compatible: (settings) => createOpenAICompatible({ ...settings, name: "own" }).imageModel("flux"),
};

function connect(name = "openai") {
  const mock = createMockProvider();
  return { mock, model: packages[name]({ baseURL: mock.baseURL, apiKey: "test", fetch: mock.fetch }) };
}

describe.each(Object.keys(packages))("with %s", (name) => {
  test("a picture is created, and then edited", async () => {
    const { mock, model } = connect(name);
    mock.reply({ images: [first] }, { images: [second] });
    const { images } = await generateImage({ model, prompt: "A square", size: "1024x1024" });
    expect(images).toEqual([{ type: "image", data: first, mediaType: "image/png" }]);
    const edited = await generateImage({ model, prompt: "Larger", images: [...images, png(8, 8)] });

    expect(edited.images[0].data).toBe(second);
    expect(mock.requests).toMatchObject([
      { api: "images", texts: ["A square"], images: [], body: { size: "1024x1024" } },
      { url: expect.stringContaining("/images/edits"), texts: ["Larger"], images: [{ data: first }, { data: second }] },
    ]);
  });
});

test("a tool shows the model what it made", async () => {
  const { mock, model } = connect();
  const draw = simpleTool(() => generateImage({ model, prompt: "A square" }), {
    toModelOutput: ({ images }) => ({ type: "content", content: images }),
  });
  mock.reply(calls("draw"), { images: [first] }, "Here.");
  await generateText({ model: modelOn(mock, "anthropic"), prompt: "Draw", tools: { draw } });
  expect(mock.requests[2].images).toMatchObject([{ data: first, location: "tool-result" }]);
});

test("a busy provider is asked again, and a refusal is a ProviderError without the prompt", async () => {
  const { mock, model } = connect();
  const refusal = { status: 400, code: "moderation_blocked", message: "No SECRET" };
  mock.reply({ error: { status: 503, headers: { "retry-after-ms": "0" } } }, { error: refusal });
  const error = await failureOf(generateImage({ model, prompt: "SECRET" }));
  expect(error).toBeInstanceOf(ProviderError);
  expect(error.message).toContain("content filter");
  expect(JSON.stringify(error)).not.toContain("SECRET");
});

test.each([
  [{ prompt: " " }, "invalid_usage"],
  [{ model: "gpt-image-2" }, "invalid_usage"],
  [{ images: ["http://127.0.0.1:9/a.png"] }, "invalid_image"],
  [{ signal: AbortSignal.abort() }, "cancelled"],
])("%j is %s, and nothing is sent", async (options, code) => {
  const { mock, model } = connect();
  await expect(generateImage({ model, prompt: "A square", ...options })).rejects.toMatchObject({ code });
  expect(mock.requests).toEqual([]);
});

test.each([
  [[], "provider_error"],
  [[btoa("<svg/>")], "invalid_image"],
])("the answer %j is %s", async (images, code) => {
  const { mock, model } = connect();
  mock.reply({ images });
  await expect(generateImage({ model, prompt: "A square" })).rejects.toMatchObject({ code });
});
