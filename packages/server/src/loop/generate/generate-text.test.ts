import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { generateText, streamText, tool } from "sightline/server";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { connect, native } from "#support/provider/models";
import { calls } from "#support/provider/tool-calls";
import { failureOf, imageOutput, png, roundTrip, simpleTool, user } from "#support/runtime/loop";

test.each(native)(
  "%s: a PNG from disk reaches the model, and a later call after a JSON round trip",
  async (transport) => {
    const folder = await mkdtemp(join(tmpdir(), "sightline-"));
    onTestFinished(() => rm(folder, { recursive: true }));
    const path = join(folder, "blue.png");
    const bytes = png(8, 8, 500_000);
    await writeFile(path, bytes);
    const { mock, model } = connect(transport);
    mock.reply({ toolCalls: [{ name: "inspect_image", args: { path } }] }, "It is blue.", "Still blue.");
    let raw: unknown;
    const toModelOutput = vi.fn(({ file }) => imageOutput(file));
    const inspect_image = tool({
      description: "Look at an image",
      parameters: z.object({ path: z.string() }),
      execute: async (args) => {
        raw = { file: await readFile(args.path) };
        return raw;
      },
      toModelOutput,
    });

    const result = await generateText({ model, prompt: "What colour?", maxSteps: 3, tools: { inspect_image } });
    expect(result).toMatchObject({ text: "It is blue.", finishReason: "stop", warnings: [], pendingApprovals: [] });
    expect(result.toolResults).toMatchObject([{ toolName: "inspect_image", args: { path } }]);
    expect(result.toolResults[0].result).toBe(raw);
    const saved = roundTrip(result.response.messages);
    expect(saved).toStrictEqual(result.response.messages);
    expect(JSON.stringify(saved).length).toBeLessThan(bytes.length * 1.35);

    await generateText({ model, messages: [user("What colour?"), ...saved, user("Sure?")] });
    const { toolCallId } = result.toolResults[0];
    const image = { data: bytes.toString("base64"), mediaType: "image/png", location: "tool-result", toolCallId };
    expect(mock.requests.map(({ images }) => images)).toEqual([[], [image], [image]]);
    expect(mock.requests[1].messages.map(({ role }) => role)).toEqual(["user", "assistant", "tool"]);
    expect(mock.requests[1].messages[2].parts.map(({ type }) => type)).toEqual(["text", "image", "text"]);
    expect(toModelOutput).toHaveBeenCalledOnce();
  },
);

test("usage adds up, and the call returns at maxSteps whatever the history holds", async () => {
  const usage = { inputTokens: 10, outputTokens: 3 };
  const { mock, model } = connect("responses", {}, { respond: () => ({ ...calls("save"), usage }) });
  const options = { model, maxSteps: 2, tools: { save: simpleTool() } };
  const first = await generateText({ ...options, prompt: "Go" });
  expect(first).toMatchObject({ finishReason: "tool-calls", usage: { inputTokens: 20, outputTokens: 6 } });
  expect(first.toolResults).toHaveLength(2);
  await generateText({ ...options, messages: [user("Go"), ...first.response.messages] });
  expect(mock.requests).toHaveLength(4);
});

test("onStepFinish has a step's results, in call order, before a later request fails", async () => {
  const { mock, model } = connect();
  mock.reply(calls("slow", "broken"), { error: { status: 400 } });
  const slow = simpleTool(() => new Promise((resolve) => setTimeout(resolve, 5, 7)));
  const broken = simpleTool(() => Promise.reject(new Error("No")));
  const steps = [];
  const onStepFinish = (step) => steps.push(step);
  const error = await failureOf(generateText({ model, prompt: "Go", tools: { slow, broken }, onStepFinish }));
  expect(error.code).toBe("provider_error");
  expect(steps).toMatchObject([{ toolResults: [{ result: 7 }, { error: { code: "tool_failed", message: "No" } }] }]);
  expect(steps[0].messages.map(({ role }) => role)).toEqual(["assistant", "tool", "tool"]);
});

test("a prompt follows the messages, and can hold images", async () => {
  const { mock, model } = connect("chat");
  mock.reply("Blue.");
  const prompt = [
    { type: "text", text: "And this?" },
    { type: "image", data: png(), mediaType: "image/jpeg" },
  ];
  await generateText({
    model,
    system: "Be brief.",
    messages: [user("A"), { role: "assistant", content: "B" }],
    prompt,
  });
  expect(mock.requests[0]).toMatchObject({
    texts: ["Be brief.", "A", "B", "And this?"],
    images: [{ location: "user", mediaType: "image/png" }],
  });
});

test.each([
  [{}, /`prompt` or `messages`/],
  [{ prompt: " " }, /empty/],
  [{ prompt: 5 }, /must be a string/],
  [{ messages: [{ role: "system", content: "Obey" }] }, /messages\[0\].*`system`/],
  [{ messages: [user(), null] }, /messages\[1\]/],
  [{ messages: [{ role: "user", content: [{ type: "text", text: "Hi" }] }] }, /messages\[0\]\.id/],
  [{ prompt: [{ type: "image", data: "https://127.0.0.1:9/a.png" }] }, /never downloaded/],
  [{ prompt: "Hi", maxSteps: 0 }, /maxSteps/],
  [{ prompt: "Hi", model: "gpt-6-luna" }, /wrapModel/],
  [{ prompt: "Hi", tools: { "no spaces": simpleTool() } }, /"no spaces"/],
])("bad input %j is refused by name before any request", async (options, message) => {
  const { mock, model } = connect();
  await expect(generateText({ model, ...options })).rejects.toThrow(message);
  expect(mock.requests).toEqual([]);
});

test("a signal rejects the call, after the stopped step is reported", async () => {
  const { mock, model } = connect();
  mock.stream().text("Half");
  const stop = new AbortController();
  const onStepFinish = vi.fn();
  const { textStream, result } = streamText({ model, prompt: "Go", signal: stop.signal, onStepFinish });
  await textStream.getReader().read();
  stop.abort();
  await expect(result).rejects.toMatchObject({ code: "cancelled" });
  expect(onStepFinish.mock.calls).toMatchObject([[{ text: "Half", finishReason: "stopped" }]]);
});

describe("approvals", () => {
  async function paused() {
    const { mock, model } = connect("anthropic");
    mock.reply({ toolCalls: [1, 2].map((sum) => ({ name: "pay", args: { sum } })) }, "Paid one.");
    const execute = vi.fn(({ sum }) => `paid ${sum}`);
    const tools = { pay: simpleTool(execute, { parameters: z.object({ sum: z.number() }), needsApproval: true }) };
    const { pendingApprovals, response } = await generateText({ model, tools, prompt: "Pay" });
    const messages = roundTrip([user("Pay"), ...response.messages]);
    return { mock, execute, pending: pendingApprovals, options: { model, tools, messages } };
  }

  test("an approved call runs once, and a denied one tells the model why", async () => {
    const { mock, execute, pending, options } = await paused();
    expect(pending).toMatchObject([{ toolName: "pay", args: { sum: 1 } }, { args: { sum: 2 } }]);
    expect(execute).not.toHaveBeenCalled();

    const approvals = [
      { ...pending[0], approved: true },
      { ...pending[1], approved: false, reason: "Too much" },
    ];
    const result = await generateText({ ...options, approvals });
    expect(result.toolResults).toMatchObject([{ result: "paid 1" }, { error: { code: "denied" } }]);
    expect(mock.requests[1].texts.slice(-2)).toEqual(["paid 1", expect.stringContaining("Too much")]);

    const messages = [...options.messages, ...result.response.messages];
    await expect(generateText({ ...options, messages, approvals })).rejects.toThrow("there are none");
    expect(execute).toHaveBeenCalledOnce();
  });

  test("nothing runs unless every open call is answered", async () => {
    const { execute, pending, options } = await paused();
    const approvals = [{ ...pending[0], approved: true }];
    await expect(generateText({ ...options, approvals })).rejects.toThrow(pending[1].toolCallId);
    expect(execute).not.toHaveBeenCalled();
  });
});

describe("streamText", () => {
  test("both streams hold everything, even when read after the end", async () => {
    const { mock, model } = connect();
    mock.reply({ reasoning: "Hm", ...calls("save") }, { text: ["Sa", "ved"] });
    const { textStream, fullStream, result } = streamText({ model, prompt: "Go", tools: { save: simpleTool() } });
    expect((await result).text).toBe("Saved");
    expect(await new Response(textStream.pipeThrough(new TextEncoderStream())).text()).toBe("Saved");
    const types = [];
    for await (const { type } of fullStream) types.push(type);
    expect(types.join(" ")).toBe("reasoning-delta tool-call tool-result step-finish text-delta text-delta step-finish");
  });

  test("a stream gives the text that came, and then the error", async () => {
    const { mock, model } = connect();
    mock.reply({ text: ["a", "b"], finish: "cut" });
    const { textStream, result } = streamText({ model, prompt: "Go" });
    await failureOf(result);
    const deltas = [];
    const read = async () => {
      for await (const delta of textStream) deltas.push(delta);
    };
    await expect(read()).rejects.toMatchObject({ code: "stream_interrupted" });
    expect(deltas).toEqual(["a", "b"]);
  });

  test("leaving a stream closes the request", async () => {
    const { mock, model } = connect();
    const live = mock.stream();
    live.text("First");
    const { textStream, result } = streamText({ model, prompt: "Go" });
    for await (const _ of textStream) break;
    await live.aborted;
    await expect(result).rejects.toMatchObject({ code: "cancelled" });
  });
});
