import { inspect } from "node:util";
import { createOpenAI } from "@ai-sdk/openai";
import { createOpenAI as createOpenAI4 } from "gen4-openai";
import { expect, test, vi } from "vitest";
import { mockRuntime } from "#support/runtime/mock-runtime";

const connection = (fetch) => ({ baseURL: "http://127.0.0.1/v1", apiKey: "test", fetch });
const recording = { audio: btoa("spoken words"), mediaType: "audio/webm" };

function runtimeWith(options) {
  const onError = vi.fn();
  const { fetch } = mockRuntime({ onError, ...options });
  const init = (json) => ({
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(json),
  });
  const ask = (path, json) => fetch(`http://127.0.0.1/api/copilot${path}`, json && init(json));
  return { ask, onError };
}

test.each([
  [3, createOpenAI],
  [4, createOpenAI4],
])("a recording reaches a transcription model of generation %i", async (_, create) => {
  const fetch = vi.fn(async () => Response.json({ text: " Hello " }));
  const { ask } = runtimeWith({ transcription: create(connection(fetch)).transcription("whisper-1") });
  expect(await (await ask("/transcriptions", recording)).json()).toEqual({ text: "Hello" });
  const file = fetch.mock.lastCall[1].body.get("file");
  expect([file.name, await file.text()]).toEqual(["audio.webm", "spoken words"]);
});

test("a provider's failure reaches onError without the audio, and the browser without its words", async () => {
  const fetch = async () => Response.json({ error: { message: "Key sk-1 is wrong" } }, { status: 401 });
  const { ask, onError } = runtimeWith({ transcription: createOpenAI(connection(fetch)).transcription("whisper-1") });
  const answer = await (await ask("/transcriptions", recording)).text();
  expect(answer).toContain("could not be turned into text");
  expect(onError.mock.lastCall[0].detail.status).toBe(401);
  expect(answer + inspect(onError.mock.lastCall, { depth: 9 })).not.toMatch(/sk-1|spoken|c3Bva2Vu/);
});

test.each([
  [413, {}, { ...recording, audio: "A".repeat(4_100_000) }],
  [400, {}, { ...recording, audio: "not base64!" }],
  [400, {}, { ...recording, mediaType: "text/html" }],
  [401, { authenticate: () => null }, recording],
  [429, { rateLimit: ({ kind }) => kind === "run" && { retryAfter: 5 } }, recording],
])("a recording that is refused with %i never reaches the model", async (status, options, body) => {
  const fetch = vi.fn();
  const transcription = createOpenAI(connection(fetch)).transcription("whisper-1");
  expect((await runtimeWith({ transcription, ...options }).ask("/transcriptions", body)).status).toBe(status);
  expect(fetch).not.toHaveBeenCalled();
});

test("none of the three is offered unless it is given a model", async () => {
  const { ask } = runtimeWith();
  expect(await (await ask("/info")).json()).toMatchObject({ transcription: false, followUps: false, titles: false });
  for (const path of ["/transcriptions", "/follow-ups", "/titles"]) expect((await ask(path, {})).status).toBe(404);
  expect(() => runtimeWith({ titles: true })).toThrow(/needs a model/);
});
