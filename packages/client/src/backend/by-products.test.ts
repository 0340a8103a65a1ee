import { anthropic as anthropicSdk } from "@ai-sdk/anthropic";
import { openai as openaiSdk } from "@ai-sdk/openai";
import { anthropic } from "sightline/anthropic";
import { runtimeStorage } from "sightline/client";
import { google } from "sightline/google";
import { openai } from "sightline/openai";
import { postgresStorage } from "sightline/postgres";
import { createMockProvider } from "sightline/testing";
import { expect, onTestFinished, test } from "vitest";
import { toBase64 } from "#core/files/base64";
import { png } from "#support/data/images";
import { stack, start } from "#support/engine/stack";
import { openDatabase } from "#support/runtime/database";

const PAGE = { url: "https://example.org/tides", title: "Tides" };

const block = (index, content_block, ...deltas) => [
  { type: "content_block_start", index, content_block },
  ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
  { type: "content_block_stop", index },
];

const ANTHROPIC_SEARCH = [
  { type: "message_start", message: { id: "m", model: "claude", role: "assistant", usage: { input_tokens: 9 } } },
  ...block(
    0,
    { type: "thinking", thinking: "" },
    { type: "thinking_delta", thinking: "Hm" },
    { type: "signature_delta", signature: "s" },
  ),
  ...block(
    1,
    { type: "server_tool_use", id: "s1", name: "web_search", input: {} },
    { type: "input_json_delta", partial_json: '{"query":"tide"}' },
  ),
  ...block(2, {
    type: "web_search_tool_result",
    tool_use_id: "s1",
    content: [{ type: "web_search_result", ...PAGE, encrypted_content: "secret" }],
  }),
  ...block(
    3,
    { type: "text", text: "", citations: [] },
    {
      type: "citations_delta",
      citation: { type: "web_search_result_location", ...PAGE, cited_text: "6", encrypted_index: "e" },
    },
    { type: "text_delta", text: "High at six" },
  ),
  ...block(4, { type: "text", text: "" }, { type: "text_delta", text: ", they say." }),
  { type: "message_delta", delta: { stop_reason: "end_turn" }, usage: { output_tokens: 9 } },
  { type: "message_stop" },
];

const picture = toBase64(png({ seed: 1 }));
const GEMINI_PICTURE = [
  {
    candidates: [
      {
        content: { role: "model", parts: [{ inlineData: { mimeType: "image/png", data: picture } }] },
        finishReason: "STOP",
      },
    ],
  },
];

const drawing = { type: "image_generation_call", id: "ig_1" };
const OPENAI_PICTURE = [
  { type: "response.created", response: { id: "resp_1", created_at: 1, model: "gpt-6-luna" } },
  { type: "response.output_item.added", output_index: 0, item: drawing },
  {
    type: "response.image_generation_call.partial_image",
    output_index: 0,
    item_id: drawing.id,
    partial_image_b64: toBase64(png({ seed: 2 })),
  },
  { type: "response.output_item.done", output_index: 0, item: { ...drawing, result: picture } },
  { type: "response.completed", response: { usage: { input_tokens: 9, output_tokens: 9 } } },
];

/** The first response is these events, which the mock cannot write. It judges every later request. */
function chatThatGets(events, model, { tools = {}, storage } = {}) {
  const mock = createMockProvider();
  const bodies = [];
  const body = events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join("");
  const fetch = async (url, init) =>
    bodies.push(JSON.parse(init.body)) > 1
      ? mock.fetch(url, init)
      : new Response(body, { headers: { "content-type": "text/event-stream" } });
  const connection = { baseURL: mock.baseURL, apiKey: "test", fetch, maxRetries: 0 };
  const models = {
    anthropic: anthropic("claude-sonnet-5-6", connection),
    google: google("gemini-3-pro", connection),
    responses: openai("gpt-6-luna", { ...connection, api: "responses" }),
    chat: openai("gpt-6-luna", { ...connection, api: "chat" }),
  };
  let offered = tools;
  const chat = stack({
    runtime: { models, tools: () => offered, storage },
    client: { model, storage: storage && runtimeStorage() },
  });

  /** Goes on with each provider, from an export. */
  async function replayEverywhere(check) {
    const exported = await chat.copilot.exportThreads();
    for (const next of Object.keys(models)) {
      const { copilot, state } = start({ ...chat.options, model: next });
      await copilot.importThreads(exported);
      await copilot.switchThread(chat.state().threadId);
      // The mock knows no provider tools. Other providers' packages leave them out.
      offered = next === model ? {} : tools;
      mock.reply("Yes");
      await copilot.send("Sure?");
      expect([next, state().error]).toEqual([next, undefined]);
      check(mock.requests.at(-1));
    }
  }
  return { ...chat, mock, sent: bodies, replayEverywhere };
}

test("a provider's search and its citation are kept, and every provider takes them back", async () => {
  const tools = { web_search: anthropicSdk.tools.webSearch_20250305({ maxUses: 3 }) };
  const { copilot, sent, state, replayEverywhere } = chatThatGets(ANTHROPIC_SEARCH, "anthropic", { tools });
  await copilot.send("Tide?");
  expect(sent[0].tools).toMatchObject([{ type: "web_search_20250305", max_uses: 3 }]);
  const { byProducts, finishReason } = state().messages[1];
  expect(finishReason).toBe("stop");
  expect(byProducts).toMatchObject([
    { type: "provider-tool", name: "web_search", at: 1, status: "done", input: { query: "tide" }, output: [PAGE] },
    { type: "source", ...PAGE },
    { type: "source", ...PAGE, offset: "High at six".length },
  ]);
  expect(JSON.stringify(byProducts)).not.toContain("secret");
  await replayEverywhere(({ texts }) => expect(texts.join()).toContain(`Source: Tides ${PAGE.url}`));
});

test("a picture that the model makes is kept, and every provider gets it back", async () => {
  const { copilot, state, replayEverywhere } = chatThatGets(GEMINI_PICTURE, "google");
  await copilot.send("Draw");
  expect(state().messages[1].files).toMatchObject([{ type: "image", data: picture }]);
  await replayEverywhere(({ images }) => expect(images.map(({ data }) => data)).toEqual([picture]));
});

test("with server history, another device shows the model's picture, exports it and gives it back", async () => {
  const { db, close } = await openDatabase();
  onTestFinished(close);
  const chat = chatThatGets(GEMINI_PICTURE, "google", { storage: postgresStorage(db) });
  await chat.copilot.send("Draw");

  const { copilot, state } = start({ ...chat.options, model: "anthropic" });
  await copilot.switchThread(chat.state().threadId);
  const [file] = state().messages[1].files;
  expect(toBase64(await (await copilot.loadFile(file)).bytes())).toBe(picture);
  expect(await copilot.exportThreads()).toContain(picture);
  chat.mock.reply("Yes");
  await copilot.send("Sure?");
  expect(chat.mock.requests.at(-1).images.map(({ data }) => data)).toEqual([picture]);
});

test("OpenAI's image tool gives its finished picture, without the previews, and every provider gets it back", async () => {
  const tools = { image_generation: openaiSdk.tools.imageGeneration({ partialImages: 1 }) };
  const { copilot, sent, state, replayEverywhere } = chatThatGets(OPENAI_PICTURE, "responses", { tools });
  await copilot.send("Draw");
  expect(sent[0].tools).toMatchObject([{ type: "image_generation", partial_images: 1 }]);
  const { files, byProducts } = state().messages[1];
  expect(files).toMatchObject([{ type: "image", mediaType: "image/png", data: picture }]);
  expect(byProducts).toMatchObject([{ type: "provider-tool", name: "image_generation", status: "done" }]);
  expect(JSON.stringify(byProducts)).not.toContain("iVBOR");
  await replayEverywhere(({ images }) => expect(images.map(({ data }) => data)).toEqual([picture]));
});
