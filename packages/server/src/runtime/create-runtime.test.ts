import { openai } from "sightline/openai";
import { CopilotError, createRuntime, tool } from "sightline/server";
import { createMockProvider } from "sightline/testing";
import { afterEach, describe, expect, it, vi } from "vitest";
import { z } from "zod";
import { approvalCases } from "#support/runtime/approval-cases";
import { approve, BASE, clientTool, refundCall, setUp, user } from "#support/runtime/harness";
import { imageTool, png, simpleTool } from "#support/runtime/loop";
import { officialClientCases } from "#support/runtime/official-client-cases";

const modelOn = (mock, id, more) => openai(id, { baseURL: mock.baseURL, apiKey: "test", fetch: mock.fetch, ...more });

afterEach(() => vi.useRealTimers());

describe("a run", () => {
  it("streams a reply under the server's own instructions", async () => {
    const { run, mock, userId } = setUp({ system: (caller) => `Secret rules for ${caller.userId}` });
    mock.reply({ reasoning: "Hm", text: ["Hel", "lo"] });
    const { events, text } = await run({ messages: [user()] });
    expect(events.map(({ type }) => type).join(" ")).toBe(
      "RUN_STARTED TEXT_MESSAGE_START REASONING_START REASONING_MESSAGE_START REASONING_MESSAGE_CONTENT REASONING_MESSAGE_END REASONING_END TEXT_MESSAGE_CONTENT TEXT_MESSAGE_CONTENT TEXT_MESSAGE_END RUN_FINISHED",
    );
    expect(text).toBe("Hello");
    expect(mock.requests[0].system).toBe(`Secret rules for ${userId}`);
    expect(JSON.stringify(events)).not.toContain("Secret");
  });

  it("runs server tools, keeps a mapped raw result to itself, and reports usage", async () => {
    const redacted = simpleTool(() => ({ card: "4242-4242" }), {
      toModelOutput: () => ({ type: "text", text: "Paid" }),
    });
    const { run, mock, reports, userId, threadId } = setUp({ tools: { chart: imageTool(), pay: redacted } });
    mock.reply(
      { toolCalls: [{ name: "chart" }, { name: "pay" }], usage: { inputTokens: 10, outputTokens: 2 } },
      { text: "Blue", usage: { inputTokens: 30, outputTokens: 1 } },
    );
    const { events } = await run({ messages: [user()] });
    expect(mock.requests[1].images).toMatchObject([{ location: "tool-result", data: png().toString("base64") }]);
    expect(JSON.stringify(events)).not.toContain("4242-4242");
    expect(reports).toMatchObject([{ userId, threadId, outcome: "done", usage: { inputTokens: 40, outputTokens: 3 } }]);
    expect(reports[0].messages.map(({ role }) => role)).toEqual(["assistant", "tool", "tool", "assistant"]);
  });

  it("counts maxSteps across round trips", async () => {
    const mock = createMockProvider({ respond: () => ({ toolCalls: [{ name: "look" }] }) });
    const { run } = setUp({ mock, maxSteps: 2 });
    const messages = [user()];
    for (const id of ["r1", "r2"]) {
      const { outcome, messages: made } = await run({ messages, tools: [clientTool("look")] });
      messages.push(...made, { id, role: "tool", toolCallId: outcome.pendingToolCallIds[0], content: "Seen" });
    }
    expect((await run({ messages, tools: [clientTool("look")] })).error.code).toBe("max_steps");
    expect(mock.requests).toHaveLength(2);
  });

  it("lists its models and takes no other", async () => {
    const mock = createMockProvider({ respond: () => "Hi" });
    const models = { fast: modelOn(mock, "small"), chat: modelOn(mock, "large", { api: "chat" }) };
    const { run, call } = setUp({ mock, models });
    const ask = (model) => run({ messages: [user()], forwardedProps: { sightline: { model } } });
    expect((await (await call("GET", "/info")).json()).models).toMatchObject([
      { name: "fast", capabilities: { toolImages: true } },
      { name: "chat", capabilities: { toolImages: false } },
    ]);
    await ask(undefined);
    await ask("chat");
    for (const name of ["large", "constructor"]) expect((await ask(name)).error.message).toContain("fast, chat");
    expect(mock.requests.map(({ model }) => model)).toEqual(["small", "large"]);
  });

  it("tells the browser and the host of a warning", async () => {
    const mock = createMockProvider({ respond: () => "Hi" });
    const onWarning = vi.fn();
    const models = { only: modelOn(mock, "gpt-6-luna", { limits: { imageBytes: 10 } }) };
    const { run, userId } = setUp({ models, onWarning });
    const source = { type: "data", value: png().toString("base64"), mimeType: "image/png" };
    const { events } = await run({ messages: [user([{ type: "image", source }])] });
    const { value } = events.find(({ name }) => name === "sightline.warning");
    expect(value.code).toBe("image_too_large");
    expect(onWarning).toHaveBeenCalledWith(value, expect.objectContaining({ userId }));
  });

  it("tells only the host of a setting that the provider ignores", async () => {
    const mock = createMockProvider({ respond: () => "Hi" });
    const onWarning = vi.fn();
    const settings = { temperature: 0.5, providerOptions: { openai: { reasoningEffort: "high" } } };
    const { run } = setUp({ models: { only: modelOn(mock, "gpt-6-luna", settings) }, onWarning });
    const { events } = await run({ messages: [user()] });
    expect(onWarning.mock.calls[0][0].code).toBe("provider_warning");
    expect(JSON.stringify(events)).not.toContain("temperature");
  });

  it("ends a reply that broke off with an error, and leaves its step unfinished", async () => {
    const { run, mock, errors, reports } = setUp();
    mock.reply({ text: "Half", finish: "cut" });
    const { error, messages } = await run({ messages: [user()] });
    expect(error.code).toBe("stream_interrupted");
    expect(messages).toMatchObject([{ content: "Half", metadata: undefined }]);
    expect(errors).toMatchObject([{ code: "stream_interrupted" }]);
    expect(reports[0].outcome).toBe("failed");
  });

  it("sends heartbeats, and headers that keep proxies from buffering", async () => {
    vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
    const { call, mock } = setUp();
    const live = mock.stream();
    const response = await call("POST", "", { threadId: "t", runId: "r", messages: [user()] });
    await live.requested;
    vi.advanceTimersByTime(30_000);
    live.finish();
    expect((await response.text()).match(/^: heartbeat$/gm)).toHaveLength(2);
    expect(vi.getTimerCount()).toBe(0);
    expect(response.headers.get("x-accel-buffering")).toBe("no");
    expect(response.headers.get("cache-control")).toContain("no-transform");
  });
});

describe("a closed connection", () => {
  it.each(["body", "signal"])("stops the provider (by the %s)", async (way) => {
    const { start, mock, reports } = setUp();
    const live = mock.stream();
    const connection = new AbortController();
    const run = await start({ messages: [user()] }, { signal: connection.signal });
    live.text("Par");
    await run.until("TEXT_MESSAGE_CONTENT");
    await (way === "body" ? run.hangUp() : connection.abort());
    await live.aborted;
    await expect.poll(() => reports[0]?.outcome).toBe("stopped");
  });

  it("fires a server tool's signal", async () => {
    let signal: AbortSignal;
    const slow = simpleTool((_, context) => new Promise(() => (signal = context.signal)));
    const { start, mock, reports } = setUp({ tools: { slow } });
    mock.reply({ toolCalls: [{ name: "slow" }] });
    const run = await start({ messages: [user()] });
    await expect.poll(() => signal).toBeDefined();
    await run.hangUp();
    await expect.poll(() => reports[0]?.outcome).toBe("stopped");
    expect(signal.aborted).toBe(true);
    expect(mock.requests).toHaveLength(1);
  });
});

describe("approvals in one process", () => {
  approvalCases(setUp, { replays: true });

  it("are refused by another instance", async () => {
    const [a, b] = [setUp(), setUp()];
    a.mock.reply({ toolCalls: [refundCall()] });
    const question = user();
    const { messages, outcome } = await a.run({ messages: [question] });
    const input = { messages: [question, ...messages], resume: [approve(outcome.interrupts[0])] };
    expect((await a.as({ via: b.fetch }).run(input)).error.code).toBe("approval_expired");
    expect(b.refunds).toEqual([]);
  });
});

describe("the official AG-UI client", () => officialClientCases(setUp));

describe("the host's own failures", () => {
  const fail = () => Promise.reject(new Error("password hunter2"));

  it.each(["authenticate", "system", "rateLimit"])("in %s reach onError and not the browser", async (hook) => {
    const { run, errors } = setUp({ [hook]: fail });
    const refused = await run({ messages: [user()] });
    expect(refused).toMatchObject({ status: 500, error: { code: "runtime_error" } });
    expect(refused.error.message).not.toContain("hunter2");
    expect(errors[0].cause.message).toContain("hunter2");
  });

  it("in onFinish and waitUntil leave the reply whole", async () => {
    const waitUntil = () => {
      throw new Error("outside a request");
    };
    const { run, mock, errors } = setUp({ onFinish: fail, waitUntil });
    mock.reply("Hello");
    expect((await run({ messages: [user()] })).outcome.type).toBe("success");
    expect(errors.map(({ cause }) => cause.message)).toEqual(["outside a request", "password hunter2"]);
  });

  it("are shown when they are a CopilotError", async () => {
    const authenticate = () => Promise.reject(new CopilotError("forbidden", "Upgrade your plan."));
    expect(await setUp({ authenticate }).run({})).toMatchObject({
      status: 403,
      error: { message: "Upgrade your plan." },
    });
  });

  it("include a user object in place of an id", async () => {
    const { call } = setUp({ authenticate: () => ({ id: 1 }) });
    expect((await (await call("GET", "/info")).json()).error.code).toBe("invalid_usage");
  });
});

describe("createRuntime", () => {
  const model = modelOn(createMockProvider(), "gpt-6-luna");
  const authenticate = () => "u";

  it.each([
    [{ model }, "authenticate"],
    [{ authenticate }, "`model` or `models`"],
    [{ authenticate, model, models: { model } }, "`model` or `models`"],
    [{ authenticate, model: { specificationVersion: "v3" } }, "wrapModel"],
    [{ authenticate, model, maxSteps: 0 }, "maxSteps"],
    [{ authenticate, model, limits: { bodyBytes: Number.NaN } }, "bodyBytes"],
    [{ authenticate, model, basePath: "api" }, "basePath"],
    [{ authenticate, model, allowedOrigins: ["*"] }, "allowedOrigins"],
    [{ authenticate, model, allowedOrigins: ["https://example.com/"] }, "allowedOrigins"],
    [{ authenticate, model, storage: { query() {} } }, "postgresStorage"],
    [
      { authenticate, model, tools: { "a b": tool({ description: "", parameters: z.object({}), execute() {} }) } },
      "a b",
    ],
  ])("refuses a mistake at once (%#)", (options, cause) => {
    expect(() => createRuntime(options)).toThrow(cause);
  });

  it("serves beneath its basePath only", async () => {
    const { fetch } = createRuntime({ authenticate, model, basePath: "/ai/" });
    const get = (path) => fetch(new Request(new URL(path, BASE)));
    expect((await get("/ai/info")).status).toBe(200);
    expect((await get("/ai")).headers.get("allow")).toBe("POST");
    expect((await (await get("/api/copilot/info")).json()).error.message).toContain('"/ai"');
  });
});
