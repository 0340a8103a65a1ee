// Replays real services' streams: the `*.chunks.txt` fixtures of the AI SDK's provider packages, one JSON event a line.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { generateText, type Model, streamText, tool } from "sightline/server";
import { z } from "zod";
import { eventStream, modelOn, pathArgument } from "./support.js";

const folder = pathArgument("the folder that holds the recorded streams");

function responsesIn(name: string): string[][] {
  const lines = readFileSync(join(folder, `${name}.chunks.txt`), "utf8").split("\n");
  const responses: string[][] = [[]];
  for (const line of lines.filter(Boolean)) {
    responses.at(-1)?.push(line);
    if (JSON.parse(line).type === "response.completed") responses.push([]);
  }
  return responses.filter((response) => response.length);
}

function replaying(api: string, responses: string[][]): { model: Model; bodies: string[] } {
  const bodies: string[] = [];
  const model = modelOn(api, async (_, init) => eventStream(responses[bodies.push(String(init?.body)) - 1] ?? []));
  return { model, bodies };
}

const finished = [
  ["anthropic", "anthropic-text", "stop"],
  ["anthropic", "anthropic-clear-thinking.1", "stop"],
  ["anthropic", "anthropic-refusal", "refusal"],
  ["anthropic", "anthropic-tool-no-args", "tool-calls"],
  ["anthropic", "anthropic-json-tool.2", "tool-calls"],
  ["azure", "azure-tool-call.1", "tool-calls"],
  ["responses", "openai-phase.1", "stop"],
  ["chat", "openai-text", "stop"],
  ["compatible", "xai-tool-call", "tool-calls"],
  ["gemini", "google-text", "stop"],
  ["gemini", "google-tool-call-gemini3", "tool-calls"],
  ["gemini", "google-stream-no-args-tool-call", "tool-calls"],
] as const;

for (const [api, name, finishReason] of finished) {
  test(`${name} ends with ${finishReason}, and its deltas add up`, async () => {
    const stream = streamText({ ...replaying(api, responsesIn(name)), prompt: "Hi", maxSteps: 1 });
    let text = "";
    for await (const delta of stream.textStream) text += delta;
    const result = await stream.result;
    assert.equal(result.finishReason, finishReason);
    assert.equal(text, result.text);
    assert.ok(result.usage.inputTokens > 0);
    for (const { args } of result.steps[0]?.toolCalls ?? []) assert.equal(typeof args, "object");
  });

  test(`half of ${name} is an interrupted stream`, async () => {
    const [lines = []] = responsesIn(name);
    const { model } = replaying(api, [lines.slice(0, Math.floor(lines.length / 2))]);
    await assert.rejects(generateText({ model, prompt: "Hi" }), { code: "stream_interrupted" });
  });
}

test("encrypted reasoning goes back with each of four steps", async () => {
  const responses = responsesIn("openai-reasoning-encrypted-content.1");
  const calculator = tool({
    description: "Calculate",
    parameters: z.object({ a: z.number(), b: z.number(), op: z.string() }),
    execute: ({ a, b, op }) => (op === "add" ? a + b : a * b),
  });
  const { model, bodies } = replaying("responses", responses);
  const { toolResults } = await generateText({ model, prompt: "Hi", tools: { calculator } });
  const { item } = JSON.parse(responses[0]?.find((line) => line.includes('"response.output_item.done"')) ?? "");
  const sent = bodies.slice(1).map((body) => JSON.parse(body).input[1].encrypted_content);
  const results = toolResults.map(({ result }) => result);
  assert.deepEqual(results, [19, 57, 570]);
  assert.deepEqual(sent, Array(3).fill(item.encrypted_content));
});

for (const [api, name, pattern] of [
  ["anthropic", "anthropic-clear-thinking.1", /"signature":"([^"]+)"/],
  ["gemini", "google-tool-call-gemini3", /"thoughtSignature":"([^"]+)"/],
] as const) {
  test(`the signature in ${name} goes back unchanged`, async () => {
    const [lines = []] = responsesIn(name);
    const { model, bodies } = replaying(api, [lines, lines]);
    const { response } = await generateText({ model, prompt: "Hi", maxSteps: 1 });
    await generateText({ model, messages: [{ role: "user", content: "Hi" }, ...response.messages], maxSteps: 1 });
    const signature = pattern.exec(lines.join())?.[1];
    assert.ok(signature && bodies[1]?.includes(signature));
  });
}

test("exhausted quota inside a stream is told from other failures", async () => {
  const { model } = replaying("responses", responsesIn("openai-error.1"));
  await assert.rejects(generateText({ model, prompt: "Hi" }), { code: "quota_exceeded" });
});
