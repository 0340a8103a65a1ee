import { once } from "node:events";
import Anthropic from "@anthropic-ai/sdk";
import { serve } from "@hono/node-server";
import fc from "fast-check";
import OpenAI from "openai";
import { describe, expect, it, onTestFinished } from "vitest";
import { png } from "#support/data/blank-png";
import { apis, assistant, call, connect, post, results, transports, user } from "#support/provider/sdk-models";
import { createMockProvider } from "../index.js";

const chat = { model: "gpt", stream: true, messages: [{ role: "user", content: "Hi" }] };
const send = (mock, init?) => post(mock, "/chat/completions", chat, init);

describe("scripting", () => {
  it("uses queued replies in order, then `respond`", async () => {
    const { mock, ask } = connect("chat", { respond: async ({ model }) => model });
    mock.reply("One", ({ messages }) => ({ text: messages[0].text }));
    expect([(await ask()).text, (await ask()).text, (await ask()).text]).toEqual(["One", "Hi", "gpt-5.2"]);
  });

  it.each([
    [undefined, /no reply left/],
    [() => {}, /returned nothing/],
    [() => Promise.reject(new Error("Oops")), /threw: Error: Oops/],
  ])("names a fault in the script, in an error that is not retried", async (respond, message) => {
    const failure = { isRetryable: false, message: expect.stringMatching(message) };
    await expect(connect("anthropic", { respond }).ask()).rejects.toMatchObject(failure);
  });

  it("streams an async iterable, and finishes when it ends", async () => {
    async function* respond() {
      yield { type: "text", delta: "A" };
      yield { type: "text", delta: "B" };
    }
    expect(await connect("responses", { respond }).ask()).toMatchObject({ text: "AB", finish: "stop" });
  });

  it("breaks the connection when an iterable throws", async () => {
    async function* respond() {
      yield { type: "text", delta: "A" };
      throw new Error("Reset");
    }
    await expect((await send(createMockProvider({ respond }))).text()).rejects.toThrow("Reset");
  });

  it("throws when a hand-driven reply is used after its end", () => {
    const live = createMockProvider().stream();
    live.cut();
    expect(() => live.text("More")).toThrow(/has ended/);
  });

  it("can keep no requests", async () => {
    const { mock, ask } = connect("chat", { keepRequests: false, respond: () => "Fine" });
    expect((await ask()).text).toBe("Fine");
    expect(mock.requests).toEqual([]);
  });

  it("names what is wrong with a malformed request", async () => {
    const mock = createMockProvider();
    expect((await post(mock, "/embeddings", {})).status).toBe(404);
    await send(mock, { body: "{" });
    await post(mock, "/chat/completions", { ...chat, stream: false });
    await post(mock, "/chat/completions", { ...chat, messages: [{ role: "user", content: [{ type: "text" }] }] });
    expect(mock.requests.map(({ refusal }) => refusal)).toEqual([
      expect.stringContaining("not valid JSON"),
      expect.stringContaining("only streams"),
      expect.stringContaining("messages.0.content.0.text"),
    ]);
  });

  it.each(transports)("delivers any text and arguments unchanged on %s", async (transport) => {
    const { mock, ask } = connect(transport);
    const delta = fc.oneof(fc.string({ unit: "binary", minLength: 1 }), fc.constantFrom("\n\ndata: [DONE]\n\n", "\r"));
    const property = fc.asyncProperty(fc.array(delta, { minLength: 1 }), fc.array(delta), async (text, values) => {
      mock.reply({ text, toolCalls: values.map((value) => ({ name: "look", args: { value } })) });
      const answer = await ask();
      expect(answer.text).toBe(text.join(""));
      expect(answer.calls.map(({ input }) => input.value)).toEqual(values);
    });
    await fc.assert(property, { seed: 1, numRuns: 15 });
  });
});

describe("recorded images", () => {
  const data = png();

  it.each(apis)("include a user's image on %s", async (api) => {
    const { mock, ask, file } = connect(api, { respond: () => "Fine" });
    await ask([user("See", file(data))]);
    const images = [{ data, mediaType: "image/png", location: "user" }];
    expect(mock.requests[0]).toMatchObject({ api, images, texts: ["See"] });
  });

  async function withToolImage(api) {
    const { mock, ask, toolImage } = connect(api, { respond: () => "Fine" });
    const output = { type: "content", value: [{ type: "text", text: "Chart" }, toolImage(data)] };
    await ask([user("Hi"), assistant(call("a")), results(["a"], output)]);
    return mock.requests[0];
  }

  it.each(["responses", "anthropic", "gemini"])("include a tool's image on %s", async (api) => {
    const { images, texts } = await withToolImage(api);
    expect(images).toEqual([{ data, mediaType: "image/png", location: "tool-result", toolCallId: "a" }]);
    expect(texts).toEqual(["Hi", "{}", "Chart"]);
  });

  it("show as text when a client turns them into text", async () => {
    const { images, texts } = await withToolImage("compatible");
    expect(images).toEqual([]);
    expect(texts.join()).toContain(data);
  });
});

describe("hanging up", () => {
  it("takes no reply when the signal has already fired", async () => {
    const mock = createMockProvider();
    mock.reply("Kept");
    await expect(send(mock, { signal: AbortSignal.abort() })).rejects.toMatchObject({ name: "AbortError" });
    expect(await (await send(mock)).text()).toContain("Kept");
  });

  it("rejects while the reply is still being decided", async () => {
    const stop = new AbortController();
    const mock = createMockProvider({ respond: () => new Promise(() => stop.abort()) });
    await expect(send(mock, { signal: stop.signal })).rejects.toMatchObject({ name: "AbortError" });
    expect(mock.requests[0].aborted).toBe(true);
  });

  it("ends an endless script when the body is cancelled", async () => {
    let ended = false;
    async function* respond() {
      try {
        while (true) yield { type: "text", delta: "More" };
      } finally {
        ended = true;
      }
    }
    const mock = createMockProvider({ respond });
    for await (const bytes of (await send(mock)).body) if (Buffer.from(bytes).includes("More")) break;
    await expect.poll(() => ended).toBe(true);
    expect(mock.requests[0].aborted).toBe(true);
  });

  it("does not count after the reply has ended", async () => {
    const stop = new AbortController();
    const mock = createMockProvider({ respond: () => "Fine" });
    await (await send(mock, { signal: stop.signal })).text();
    stop.abort();
    expect(mock.requests[0].aborted).toBe(false);
  });

  it("is noticed when the mock is served over HTTP", async () => {
    const mock = createMockProvider();
    const fetchHandler = (request) => mock.fetch(request);
    const server = serve({ fetch: fetchHandler, hostname: "127.0.0.1", port: 0, overrideGlobalObjects: false });
    onTestFinished(() => void server.close());
    await once(server, "listening");
    const live = mock.stream();
    const response = await send({ baseURL: `http://127.0.0.1:${server.address().port}/v1`, fetch });
    expect(response.status).toBe(200);
    live.text("Hello");
    for await (const bytes of response.body) if (Buffer.from(bytes).includes("Hello")) break;
    await live.aborted;
    expect(mock.requests[0]).toMatchObject({ aborted: true, body: chat });
  });
});

describe("the services' own clients", () => {
  const mock = createMockProvider({
    respond: () => ({ reasoning: "Hmm", text: ["A", "B"], toolCalls: [{ name: "look", args: { at: 1 } }] }),
  });
  const settings = { baseURL: mock.baseURL, apiKey: "test", fetch: mock.fetch };

  it("assemble a Responses stream", async () => {
    const { output } = await new OpenAI(settings).responses.stream({ model: "gpt", input: "Hi" }).finalResponse();
    expect(output).toMatchObject([{ summary: [{ text: "Hmm" }] }, { content: [{ text: "AB" }] }, { name: "look" }]);
  });

  it("assemble a Chat stream", async () => {
    const message = await new OpenAI(settings).chat.completions.stream(chat).finalMessage();
    expect(message).toMatchObject({ content: "AB", tool_calls: [{ function: { arguments: '{"at":1}' } }] });
  });

  it("assemble an Anthropic stream", async () => {
    const { content } = await new Anthropic(settings).messages.stream({ ...chat, max_tokens: 9 }).finalMessage();
    expect(content).toMatchObject([{ thinking: "Hmm" }, { text: "AB" }, { input: { at: 1 } }]);
  });
});
