import { createServer } from "node:http";
import type { Socket } from "node:net";
import { inspect } from "node:util";
import { generateText, ProviderError } from "sightline/server";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { connect, formats } from "#support/provider/models";
import { calls } from "#support/provider/tool-calls";
import { drive, failureOf, png, simpleTool, user } from "#support/runtime/loop";

const failing = (status, more = {}) => ({ error: { status, headers: { "retry-after-ms": "0" }, ...more } });
const image = png(40, 40, 2000);
const withImage = [
  { type: "text", text: "SECRET-PROMPT" },
  { type: "image", data: image },
];

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
});

describe.each(formats)("on %s", (transport) => {
  test("a busy provider is asked again, twice", async () => {
    const { mock, model } = connect(transport);
    mock.reply(failing(503), failing(429), "Here.", failing(500), failing(500), failing(429));
    expect((await generateText({ model, prompt: "Hi" })).text).toBe("Here.");
    await expect(generateText({ model, prompt: "Hi" })).rejects.toMatchObject({ code: "rate_limited" });
    expect(mock.requests).toHaveLength(6);
  });

  test.each([
    [401, "provider_auth"],
    [403, "provider_auth"],
    [402, "quota_exceeded"],
    [404, "provider_error"],
    [400, "provider_error"],
    [413, "request_too_large"],
  ])("%i is %s, and is not retried", async (status, code) => {
    const { mock, model } = connect(transport);
    mock.reply(failing(status));
    await expect(generateText({ model, prompt: "Hi" })).rejects.toMatchObject({ code, detail: { status } });
    expect(mock.requests).toHaveLength(1);
  });

  test.each([
    [{ contextTokens: 10 }, "context_overflow"],
    [{ maxBodyBytes: 1000 }, "request_too_large"],
    [{ maxImages: 0 }, "request_too_large"],
    [{ maxImageBytes: 1000 }, "image_too_large"],
    [{ maxImageSide: 20 }, "image_too_large"],
    [{ images: false }, "invalid_image"],
  ])("a service with the limit %j gives %s", async (limits, code) => {
    const { mock, model } = connect(transport, {}, { limits });
    await expect(generateText({ model, prompt: withImage })).rejects.toMatchObject({ code });
    expect(mock.requests).toHaveLength(1);
  });

  test.each(["cut", "fail"])("a stream that ends by %s is never a finished answer, and runs nothing", async (end) => {
    const { mock, model } = connect(transport);
    const live = mock.stream();
    live.text("The total is");
    live.toolCall({ name: "save" });
    live.toolCallStart({ name: "save" });
    live.toolCallArgs('{"a');
    const execute = vi.fn();
    const tools = { save: simpleTool(execute) };
    let ended = false;
    const run = await drive({ model, tools }, () => {
      if (!ended) live[end]();
      ended = true;
    });

    expect(run.error.code).toBe("stream_interrupted");
    expect(run.steps).toHaveLength(1);
    expect(run.steps[0].finishReason).toBeUndefined();
    expect(run.steps[0].content[0]).toMatchObject({ text: "The total is" });
    expect(run.steps[0].content.filter(({ partial }) => partial)).toEqual([]);
    expect(execute).not.toHaveBeenCalled();
    expect(mock.requests).toHaveLength(1);

    mock.reply("Again.");
    expect((await drive({ model, tools, messages: [...run.messages, user()] })).end.reason).toBe("done");
  });

  test("a stream that fails before any output is retried, and leaves no trace", async () => {
    const { mock, model } = connect(transport);
    mock.stream().fail({ status: 503 });
    mock.reply("Here.");
    const run = await drive({ model });
    expect(run.steps).toMatchObject([{ content: [{ text: "Here." }], finishReason: "stop" }]);
  });

  test("a silent provider times out, and its request is closed", async () => {
    const { mock, model } = connect(transport, { stallTimeout: 100 });
    const live = mock.stream();
    live.text("Well");
    expect((await drive({ model })).error.code).toBe("timeout");
    expect(mock.requests.filter(({ aborted }) => !aborted)).toEqual([]);
  });

  test("an error holds no prompt, image or key, even if the provider quotes them", async () => {
    const { mock, model } = connect(transport, { maxRetries: 0 });
    const data = image.toString("base64").slice(0, 60);
    const message = `Bad input SECRET-PROMPT ${data} with sk-test-key`;
    mock.reply(failing(400, { message, headers: { "x-request-id": "req_7" } }));
    const live = mock.stream();
    live.text("a");
    live.fail({ message });
    const refused = await failureOf(generateText({ model, prompt: withImage }));
    const broken = await failureOf(generateText({ model, prompt: withImage }));

    for (const error of [refused, broken]) {
      expect(error).toBeInstanceOf(ProviderError);
      expect(error.cause).toBeUndefined();
      const everything = inspect(error, { depth: null, showHidden: true, maxStringLength: null });
      for (const secret of ["SECRET-PROMPT", data, "sk-test-key", "127.0.0.1"])
        expect(everything).not.toContain(secret);
    }
    expect(refused.detail).toMatchObject({ status: 400, requestId: "req_7", providerCode: expect.any(String) });
    expect(refused.providerMessage).toBe(message);
    expect(JSON.stringify(refused)).not.toContain("SECRET-PROMPT");
    expect(refused.message).not.toMatch(/400|req_7/);
  });
});

test.each([
  ["responses", 429, { code: "insufficient_quota" }, "quota_exceeded"],
  ["anthropic", 400, { message: "Your credit balance is too low to access the API." }, "quota_exceeded"],
  ["gemini", 400, { message: "API key not valid. Please pass a valid API key." }, "provider_auth"],
  ["chat", 429, { message: "Request too large for gpt-6-luna on tokens per min (TPM)." }, "context_overflow"],
  ["ollama", 500, { message: "this model is missing data required for image input" }, "invalid_image"],
  ["ollama", 404, { message: 'model "llama-vision" not found, try pulling it first' }, "provider_error"],
  ["compatible", 404, { message: "No endpoints found that support image input" }, "invalid_image"],
  ["chat", 400, { message: "Invalid schema for function 'crop_image': no `items`." }, "invalid_usage"],
  ["compatible", 400, { message: "JSON schema conversion failed: a pattern has no anchors" }, "invalid_usage"],
  ["ollama", 400, { message: "tiny-vision does not support tools", code: "api_error" }, "invalid_usage"],
  ["gemini", 429, { message: "The project's credits are depleted." }, "quota_exceeded"],
  ["gemini", 400, { message: "The document is empty." }, "invalid_image"],
  ["compatible", 400, { message: "messages[0].content must be a string" }, "invalid_image"],
  ["compatible", 400, { message: "The input exceeds the model's token limit." }, "context_overflow"],
  ["azure chat", 429, { message: "Over the limit. Retry after 7200 seconds.", headers: {} }, "rate_limited"],
  ["responses", 429, { headers: { "retry-after": "3600" } }, "rate_limited"],
])("%s: %i %j is %s at once", async (transport, status, more, code) => {
  const { mock, model } = connect(transport);
  mock.reply(failing(status, more));
  await expect(generateText({ model, prompt: withImage })).rejects.toMatchObject({ code });
  expect(mock.requests).toHaveLength(1);
});

test.each([
  [400, "The prompt's token count is 9001, which exceeds the limit of 8000", "context_overflow"],
  [400, "There are more tokens in the request than allowed: max tokens exceeded", "context_overflow"],
  [422, "`inputs` tokens + `max_new_tokens` must be <= 4096", "context_overflow"],
  [400, "Range of input length should be [1, 30000]", "context_overflow"],
  [403, "This team has used all its credits.", "quota_exceeded"],
  [429, "credit_balance_exhausted", "quota_exceeded"],
  [400, "The account has no funds left", "quota_exceeded"],
  [429, "账户余额不足", "quota_exceeded"],
  [400, "max_tokens is too large: this model takes at most 4096 completion tokens", "provider_error"],
  [400, "Invalid 'input[3].call_id': string too long, the maximum length is 64", "provider_error"],
  [401, "The token has expired: its maximum age was exceeded", "provider_auth"],
  [429, "Too many tokens in these requests. Slow down.", "rate_limited"],
  [429, "Rate limit reached. Add a payment method for a higher rate limit: https://a.test/billing", "rate_limited"],
  [429, "You exceeded your quota, check your plan and billing details", "rate_limited"],
  [400, "The prompt has 9000 tokens, and the context size is 8192", "context_overflow"],
  [500, "The request took too long", "provider_error"],
  [413, "The request's Content-Length exceeds the limit", "request_too_large"],
  [504, "context deadline exceeded", "provider_error"],
])("%i, saying %j, is %s", async (status, message, code) => {
  const fetch = async () => Response.json({ error: { message } }, { status });
  const { model } = connect("compatible", { fetch, maxRetries: 0 });
  await expect(generateText({ model, prompt: "Hi" })).rejects.toMatchObject({ code });
});

test.each([
  ["GenerateRequestsPerDayPerProjectPerModel", "quota_exceeded", 1],
  ["GenerateRequestsPerMinutePerProjectPerModel", "rate_limited", 3],
])("Gemini's quota %s is %s", async (quotaId, code, requests) => {
  const details = [{ violations: [{ quotaId }] }, { retryDelay: "0s" }];
  const error = { code: 429, status: "RESOURCE_EXHAUSTED", message: "You exceeded your current quota.", details };
  const fetch = vi.fn(async () => Response.json({ error }, { status: 429 }));
  await expect(generateText({ ...connect("gemini", { fetch }), prompt: "Hi" })).rejects.toMatchObject({ code });
  expect(fetch).toHaveBeenCalledTimes(requests);
});

test("a prompt that a content filter refuses says so", async () => {
  const { mock, model } = connect("azure chat");
  mock.reply(failing(400, { code: "content_filter" }));
  await expect(generateText({ model, prompt: "Hi" })).rejects.toThrow("content filter refused");
});

test("a content filter that ends an answer says so", async () => {
  const { mock, model } = connect("anthropic");
  const live = mock.stream();
  live.text("Well");
  live.fail({ status: 400, message: "Stopped by content filtering." });
  await expect(generateText({ model, prompt: "Hi" })).rejects.toThrow("content filter refused");
});

test("a gateway's wrapper is read through to the answer of the service behind it", async () => {
  const raw = JSON.stringify({ error: { message: "This prompt is too long." } });
  const fetch = async () => Response.json({ error: { message: "Upstream error", metadata: { raw } } }, { status: 400 });
  const error = await failureOf(generateText({ ...connect("compatible", { fetch }), prompt: "Hi" }));
  expect(error).toMatchObject({ code: "context_overflow", providerMessage: expect.stringContaining("too long") });
});

test("a call that the service could not read is sampled again", async () => {
  const { mock, model } = connect("compatible");
  mock.reply(failing(400, { code: "tool_use_failed" }), "Here.");
  expect((await generateText({ model, prompt: "Hi" })).text).toBe("Here.");
});

test("a refusal that mentions images is not blamed on a chat that has none", async () => {
  const { mock, model } = connect();
  mock.reply(failing(400, { message: "Something is wrong with show_image." }));
  await expect(generateText({ model, prompt: "Hi" })).rejects.toMatchObject({ code: "provider_error" });
});

test("retry-after is waited for, and Stop ends the wait", async () => {
  const { mock, model } = connect();
  const timers = vi.spyOn(globalThis, "setTimeout");
  onTestFinished(() => timers.mockRestore());
  mock.reply(failing(429, { headers: { "retry-after": "50" } }));
  const stop = new AbortController();
  const running = drive({ model, signal: stop.signal });
  await vi.waitFor(() => expect(timers).toHaveBeenCalledWith(expect.anything(), 50_000), 20_000);
  stop.abort();
  expect((await running).end.reason).toBe("stopped");
  expect(mock.requests).toHaveLength(1);
});

test("a retry repeats the request, never a tool", async () => {
  const { mock, model } = connect();
  mock.reply(calls("save"), failing(500), "Saved.");
  const execute = vi.fn();
  await generateText({ model, prompt: "Hi", tools: { save: simpleTool(execute) } });
  expect(mock.requests[2].body).toEqual(mock.requests[1].body);
  expect(execute).toHaveBeenCalledOnce();
});

test("a slow consumer is not a stalled provider", async () => {
  const { mock, model } = connect("chat", { stallTimeout: 60_000 });
  mock.reply({ text: ["a", "b"] });
  await model.load();
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  expect((await drive({ model }, () => vi.advanceTimersByTime(120_000))).end.reason).toBe("done");
});

test("a missing key is named to the developer only", async () => {
  vi.stubEnv("OPENAI_API_KEY", undefined);
  const { model } = connect("responses", { apiKey: undefined });
  const error = await failureOf(generateText({ model, prompt: "Hi" }));
  expect(error).toMatchObject({ code: "provider_auth", detail: { hint: expect.stringContaining("OPENAI_API_KEY") } });
});

describe("over a real connection", () => {
  async function modelAt(handle) {
    const server = createServer(handle);
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    onTestFinished(() => {
      server.closeAllConnections();
      server.close();
    });
    return connect("chat", { baseURL: `http://127.0.0.1:${server.address().port}/v1`, fetch, maxRetries: 1 }).model;
  }

  test("a connection that drops before the answer is retried", async () => {
    const handle = vi.fn((request) => request.socket.destroy());
    const { error } = await drive({ model: await modelAt(handle) });
    expect(error).toMatchObject({ code: "provider_error", message: expect.stringContaining("could not be reached") });
    expect(handle).toHaveBeenCalledTimes(2);
  });

  test("a connection that drops during the answer is an interrupted stream", async () => {
    let socket: Socket;
    const model = await modelAt((request, response) => {
      socket = request.socket;
      response.writeHead(200, { "content-type": "text/event-stream" });
      response.write(`data: ${JSON.stringify({ choices: [{ index: 0, delta: { content: "Half" } }] })}\n\n`);
    });
    const { error } = await drive({ model }, ({ type }) => type === "text-delta" && socket.destroy());
    expect(error.code).toBe("stream_interrupted");
  });

  test("a web page in place of a stream is no answer", async () => {
    const { error, steps } = await drive({ model: await modelAt((_, response) => response.end("<html></html>")) });
    expect(error).toBeInstanceOf(ProviderError);
    expect(steps).toEqual([]);
  });
});
