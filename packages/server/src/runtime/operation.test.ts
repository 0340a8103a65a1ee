import { BasicTracerProvider, InMemorySpanExporter, SimpleSpanProcessor } from "@opentelemetry/sdk-trace-base";
import { tool as sdkTool } from "ai";
import { postgresStorage } from "sightline/postgres";
import { afterAll, describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { connect } from "#support/provider/models";
import { calls } from "#support/provider/tool-calls";
import { openDatabase } from "#support/runtime/database";
import { simpleTool } from "#support/runtime/loop";
import { everything, filler, openChat, refusal } from "../../../../tests/long-chat/open-chat.js";

const { db, close } = await openDatabase();
const modes = [
  ["browser", undefined],
  ["server", postgresStorage(db)],
];
afterAll(close);

describe("telemetry", () => {
  function traced(recordContent, options) {
    const exporter = new InMemorySpanExporter();
    const tracer = new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }).getTracer("test");
    const tools = {
      look: simpleTool(() => "SECRET-RESULT"),
      fail: simpleTool(() => Promise.reject(new Error("SECRET"))),
    };
    const telemetry = recordContent ? { tracer, recordContent } : tracer;
    const chat = openChat({ ...options, runtime: { telemetry, tools, system: "SECRET-RULES" } });
    chat.script.replies.push(
      { toolCalls: [{ name: "look", args: { q: "SECRET-ARGS" } }] },
      calls("fail"),
      "SECRET-REPLY",
    );
    async function spans() {
      await vi.waitUntil(() => exporter.getFinishedSpans().at(-1)?.name === "invoke_agent");
      return exporter.getFinishedSpans();
    }
    return { chat, spans };
  }

  test("a run, its requests and its tools are spans of one trace, without content", async () => {
    const { chat, spans } = traced(false);
    await chat.say("SECRET-QUESTION");
    const all = await spans();
    const [request, look, , fail, , run] = all;

    const names = ["chat gpt-6-luna", "execute_tool look", "chat gpt-6-luna", "execute_tool fail", "chat gpt-6-luna"];
    expect(all.map(({ name }) => name)).toEqual([...names, "invoke_agent"]);
    for (const span of all.slice(0, -1)) expect(span.parentSpanContext).toEqual(run.spanContext());
    expect(request.attributes).toMatchObject({
      "gen_ai.operation.name": "chat",
      "gen_ai.provider.name": "openai",
      "gen_ai.request.model": "gpt-6-luna",
      "gen_ai.conversation.id": chat.state().threadId,
      "gen_ai.response.finish_reasons": ["tool_call"],
      "gen_ai.usage.input_tokens": chat.state().messages[1].usage.inputTokens,
    });
    expect(look).toMatchObject({ attributes: { "gen_ai.tool.name": "look" }, status: { code: 0 } });
    expect(fail).toMatchObject({ attributes: { "error.type": "tool_failed" }, status: { code: 2 } });
    expect(run.attributes["gen_ai.usage.output_tokens"]).toBe(chat.reports[0].usage.outputTokens);
    expect(JSON.stringify(all.map(({ attributes, status, events }) => [attributes, status, events]))).not.toContain(
      "SECRET",
    );
  });

  test("a client tool has one span, in the run that brings its result, for as long as it ran", async () => {
    const { chat, spans } = traced(false);
    chat.addTool("open", () => new Promise((resolve) => setTimeout(resolve, 60, "SECRET")));
    chat.addTool("shut", () => Promise.reject(new Error("SECRET")));
    chat.script.replies = [calls("look", "open", "shut"), calls("look"), { text: "No.", finish: "refusal" }];
    await chat.say("Open it");
    await chat.say("Thanks");
    const all = await spans();
    const [open, shut, ...rest] = all.filter(({ attributes }) => attributes["sightline.tool.side"] === "client");
    expect([open.name, shut.attributes["error.type"], rest]).toEqual(["execute_tool open", "tool_failed", []]);
    expect(open.duration[0] * 1000 + open.duration[1] / 1e6).toBeGreaterThan(50);
    expect(open.parentSpanContext).toEqual(all.filter(({ name }) => name === "invoke_agent")[1].spanContext());
    expect(JSON.stringify([open.attributes, shut.attributes])).not.toContain("SECRET");
    expect(all.flatMap(({ attributes }) => attributes["gen_ai.response.finish_reasons"])).toContain("content_filter");
  });

  test("content is recorded when it is asked for", async () => {
    const { chat, spans } = traced(true);
    await chat.say("SECRET-QUESTION");
    const [request, look, , , last] = (await spans()).map(({ attributes }) => attributes);
    const text = (content) => [{ type: "text", content }];
    expect(JSON.parse(request["gen_ai.system_instructions"])).toEqual(text("SECRET-RULES"));
    expect(JSON.parse(request["gen_ai.input.messages"])).toEqual([{ role: "user", parts: text("SECRET-QUESTION") }]);
    expect(JSON.parse(last["gen_ai.output.messages"])).toMatchObject([{ parts: text("SECRET-REPLY") }]);
    expect(look["gen_ai.tool.call.arguments"] + look["gen_ai.tool.call.result"]).toMatch(/SECRET-ARGS.*SECRET-RESULT/);
  });

  test("a refused request and its run have the error's code, and a summary has its purpose", async () => {
    const initialMessages = ["user", "assistant"].map((role) => ({ role, content: filler(3300) }));
    const { chat, spans } = traced(false, { window: 2000, client: { initialMessages } });
    chat.script.replies = [refusal("SECRET", 401)];
    await chat.copilot.send("Hi");
    const all = (await spans()).map(({ attributes }) => [
      attributes["sightline.request.purpose"],
      attributes["error.type"],
    ]);
    expect(all[0]).toEqual(["summary", undefined]);
    expect(all.slice(-2)).toEqual([
      ["reply", "provider_auth"],
      [undefined, "provider_auth"],
    ]);
  });
});

describe.each(modes)("with %s history", (_, storage) => {
  test("usage and timings reach the browser's message and `onFinish`", async () => {
    const chat = openChat({ storage });
    const usage = { inputTokens: 900, outputTokens: 7, cachedInputTokens: 800 };
    chat.script.replies.push({ text: "Hello.", usage });
    await chat.say("Hi");
    const timing = { firstOutputMs: expect.any(Number), totalMs: expect.any(Number) };
    await vi.waitUntil(() => chat.reports.length);
    for (const told of [chat.state().messages[1], chat.reports[0]]) {
      expect(told).toMatchObject({ usage, timing });
      expect(told.usage.estimated).toBeUndefined();
    }
  });

  test.each(["", filler(4000)])("a reply that is stopped counts with an estimate (%#)", async (text) => {
    const chat = openChat({ storage });
    const live = chat.mock.stream();
    const sending = chat.copilot.send(filler(40_000));
    await live.requested;
    if (text) live.text(text);
    if (text) await vi.waitUntil(() => chat.state().messages[1]?.content[0]?.text, 20_000);
    chat.copilot.stop();
    await sending;
    await vi.waitUntil(() => chat.reports.length, 20_000);
    const { usage } = chat.reports[0];
    expect(usage).toMatchObject({ estimated: true, outputTokens: text.length / 4 });
    expect(usage.inputTokens).toBeGreaterThanOrEqual(10_000);
  });

  test("`tools` can be a function of the user, also for a call that waited", async () => {
    const tools = async ({ userId }) => ({ whoami: simpleTool(() => userId, { needsApproval: true }) });
    for (const userId of ["ada", "bob"]) {
      const chat = openChat({ storage, runtime: { tools, authenticate: () => userId } });
      chat.script.replies.push(calls("whoami"));
      await chat.say("Who?");
      await chat.copilot.approve(chat.state().tickets[0]);
      expect(chat.lastRequest().messages.at(-1).text).toBe(userId);
    }
  });

  test("an AI SDK tool runs on the server, or without `execute` in the browser", async () => {
    const inputSchema = z.object({});
    const here = sdkTool({ inputSchema, execute: () => "On the server" });
    const there = sdkTool({ description: "As the server describes it", inputSchema });
    const chat = openChat({ storage, runtime: { tools: { here, there } } });
    chat.addTool("there", () => "In the browser");
    chat.script.replies.push(calls("here", "there"));
    await chat.say("Go");
    expect(everything(chat.lastRequest())).toMatch(/On the server.*In the browser/s);
    expect(chat.lastRequest().body.tools).toMatchObject([{ name: "here" }, { description: there.description }]);
  });
});

describe("prepareStep", () => {
  test("changes the messages, model, instructions and tools of one request, and not the chat", async () => {
    const other = connect("anthropic");
    const execute = vi.fn();
    const given = [];
    function prepareStep(step) {
      given.push({ ...step, messages: step.messages.length });
      if (step.stepNumber !== 1) return undefined;
      step.messages[0].content[0].text = "Redacted";
      const messages = [...step.messages, { role: "user", content: "A note" }];
      return { model: other.model, system: "Other rules", messages, tools: ["look"] };
    }
    const chat = openChat({ runtime: { prepareStep, tools: { look: simpleTool(), erase: simpleTool(execute) } } });
    chat.addTool("page", execute);
    chat.script.replies.push(calls("look"));
    other.mock.reply(calls("erase", "page"));
    await chat.say("Question");

    expect(given).toMatchObject([0, 1, 2].map((stepNumber) => ({ stepNumber, tools: ["look", "erase", "page"] })));
    expect(other.mock.requests).toMatchObject([{ system: "Other rules", tools: ["look"] }]);
    expect(everything(other.mock.requests[0])).toMatch(/Redacted.*A note/s);
    expect(everything(chat.lastRequest())).toMatch(/^Question.*unknown_tool.*unknown_tool/s);
    expect(everything(chat.lastRequest())).not.toContain("A note");
    expect(execute).not.toHaveBeenCalled();
  });

  test("what it removes stays out of summaries, and what it adds bounds none", async () => {
    const note = { role: "user", content: "A note" };
    const prepareStep = ({ messages }) => ({
      messages: [...JSON.parse(JSON.stringify(messages).replaceAll("SECRET", "hidden")), note],
    });
    const chat = openChat({ window: 2000, runtime: { prepareStep } });
    for (let turn = 0; turn < 30; turn++) await chat.say(`SECRET ${filler(600)}`);
    expect(chat.summaries().length).toBeLessThan(6);
    expect(chat.summaries().length).toBeGreaterThan(1);
    expect(chat.mock.requests.map(everything).join()).not.toContain("SECRET");
  });

  test.each([
    { model: "gpt" },
    { tools: ["unknown"] },
    { tools: {} },
    { messages: [{ role: "system", content: "A" }] },
  ])("%j is the developer's mistake", async (changes) => {
    const chat = openChat({ runtime: { prepareStep: () => changes } });
    await expect(chat.say("Hi")).rejects.toMatchObject({ code: "invalid_usage" });
  });
});
