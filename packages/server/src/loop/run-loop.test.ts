import { describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { textOf } from "#core/messages";
import { normalizeMessages } from "#core/thread/normalize";
import { connect, formats } from "#support/provider/models";
import { calls } from "#support/provider/tool-calls";
import { drive, roundTrip, simpleTool, user } from "#support/runtime/loop";
import { runLoop } from "./run-loop.js";

const clientTools = [{ name: "scroll", description: "Scroll", parameters: { type: "object", properties: {} } }];

function gate() {
  let open = () => {};
  const opened = new Promise((resolve) => (open = resolve));
  return { open, opened };
}

describe.each(formats)("on %s", (transport) => {
  test("a step is readable as it grows, and ends before its tool runs", async () => {
    const { mock, model } = connect(transport);
    mock.reply({ text: ["Let me ", "add."], toolCalls: [{ name: "add", args: { a: 2 } }] }, "Three.");
    const execute = vi.fn(({ a }) => a + 1);
    const tools = { add: simpleTool(execute, { parameters: z.object({ a: z.number() }) }) };
    const seen = [];
    let json = "";
    const run = await drive({ model, tools, userId: "ann" }, (event) => {
      if (event.type === "text-delta") seen.push(textOf(event.step));
      if (event.type === "call-delta") json += event.delta;
      if (event.type === "step-end") seen.push(`${event.step.finishReason} after ${execute.mock.calls.length} runs`);
    });

    expect(seen).toEqual(["Let me ", "Let me add.", "tool-calls after 0 runs", "Three.", "stop after 1 runs"]);
    expect(json).toBe('{"a":2}');
    expect(execute.mock.calls[0][1]).toMatchObject({ userId: "ann", toolCallId: run.results[0].toolCallId });
    expect(run.steps.map(({ parentId }) => parentId)).toEqual([run.messages[0].id, run.steps[0].id]);
    expect(roundTrip(run.messages)).toStrictEqual(run.messages);
    expect(mock.requests[1].messages.at(-1)).toMatchObject({ role: "tool", text: expect.stringContaining("3") });
    expect(mock.requests.map(({ aborted }) => aborted)).toEqual([false, false]);
    expect(run.end.reason).toBe("done");
  });

  test("Stop closes the request, keeps the text and drops a partial call", async () => {
    const { mock, model } = connect(transport);
    const live = mock.stream();
    live.text("Working");
    live.toolCallStart({ name: "save" });
    live.toolCallArgs('{"a":');
    const stop = new AbortController();
    const execute = vi.fn();
    const tools = { save: simpleTool(execute) };
    // Gemini sends a call only once it is whole.
    const moment = transport === "gemini" ? "text-delta" : "call-delta";
    const run = await drive({ model, tools, signal: stop.signal }, ({ type }) => type === moment && stop.abort());

    await live.aborted;
    expect(run.steps).toMatchObject([{ finishReason: "stopped", content: [{ type: "text", text: "Working" }] }]);
    expect(run.end.reason).toBe("stopped");
    expect(execute).not.toHaveBeenCalled();

    mock.reply("Fine.");
    expect((await drive({ model, tools, messages: [...run.messages, user()] })).end.reason).toBe("done");
  });

  test.each(["length", "refusal"])("a step that ends with %s says so, and runs no call", async (finish) => {
    const { mock, model } = connect(transport);
    mock.reply({ text: "I", finish }, { ...calls("save"), finish: "length" });
    const execute = vi.fn();
    const tools = { save: simpleTool(execute) };
    expect((await drive({ model, tools })).steps).toMatchObject([{ finishReason: finish }]);

    const cutOff = await drive({ model, tools });
    expect(cutOff.results).toMatchObject([{ error: { code: "cancelled" } }]);
    expect(cutOff.end.reason).toBe("done");
    expect(execute).not.toHaveBeenCalled();
  });

  test("an empty step ends the run at once", async () => {
    const { mock, model } = connect(transport);
    mock.reply(calls("save"), {});
    const run = await drive({ model, tools: { save: simpleTool() } });
    expect(run.steps[1]).toMatchObject({ content: [], finishReason: "stop" });
    expect(mock.requests).toHaveLength(2);
  });
});

test.each(["responses", "chat", "anthropic"])(
  "%s: odd and repeated call ids become portable and unique",
  async (api) => {
    const { mock, model } = connect(api);
    const withIds = (...ids) => ({ toolCalls: ids.map((id) => ({ name: "save", id })) });
    mock.reply(withIds("good_1", "functions.save:0"), withIds("good_1"), "Done.");
    const run = await drive({ model, tools: { save: simpleTool() } });
    expect(run.results.map(({ toolCallId }) => toolCallId)).toEqual(["good_1", "functions_save_0", "good_1_1"]);
    expect(run.end.reason).toBe("done");
  },
);

test.each(["responses", "chat", "anthropic"])("%s: faults in calls become results for the model", async (api) => {
  const { mock, model } = connect(api);
  const toolCalls = [
    { name: "constructor" },
    { name: "add", args: { a: "two" } },
    { name: "add", args: '{"a":' },
    { name: "add", args: { a: 1 } },
  ];
  mock.reply({ toolCalls }, "Sorry.");
  const fail = () => Promise.reject(new Error("No database"));
  const run = await drive({ model, tools: { add: simpleTool(fail, { parameters: z.object({ a: z.number() }) }) } });
  const answers = mock.requests[1].messages.filter(({ role }) => role === "tool").map(({ text }) => text);
  expect(answers).toEqual(
    ["unknown_tool", "a: Invalid input", "not valid JSON", "No database"].map((text) => expect.stringContaining(text)),
  );
  expect(run.end.reason).toBe("done");
});

test("server tools run side by side, and each result comes when it is ready", async () => {
  const { mock, model } = connect();
  mock.reply(calls("slow", "quick"), "Done.");
  const { open, opened } = gate();
  const tools = { slow: simpleTool(() => opened), quick: simpleTool() };
  const run = await drive({ model, tools }, ({ type }) => type === "tool-result" && open("late"));
  expect(run.results.map(({ toolName }) => toolName)).toEqual(["quick", "slow"]);
  expect(mock.requests[1].messages.slice(-2).map(({ text }) => text)).toEqual(["late", "done"]);
});

test("a client call or an approval holds up the calls after it, which then run from their tickets", async () => {
  const { mock, model } = connect();
  const toolCalls = [{ name: "read" }, { name: "pay", args: { sum: "5" } }, { name: "read" }, { name: "scroll" }];
  mock.reply({ toolCalls });
  const pay = vi.fn(({ sum }) => sum * 2);
  const parameters = z.object({ sum: z.coerce.number() });
  const tools = { read: simpleTool(), pay: simpleTool(pay, { parameters, needsApproval: ({ sum }) => sum > 1 }) };
  const run = await drive({ model, tools, clientTools });

  expect(run.results).toMatchObject([{ toolName: "read" }]);
  const tickets = run.end.waiting.map(({ ticket }) => ticket);
  expect(tickets.map(({ kind }) => kind)).toEqual(["approval", "server", "client"]);
  expect([run.end.reason, run.end.waiting[0].args, pay.mock.calls]).toEqual(["waiting", { sum: 5 }, []]);

  const answers = [{ ticket: tickets[0], decision: { approved: true } }];
  const next = await drive({ model, tools, clientTools, messages: run.messages, tickets, answers });
  expect(next.events.map(({ type, call }) => `${type} ${call?.part.toolName ?? ""}`.trim())).toEqual([
    "tool-start pay",
    "tool-result pay",
    "tool-start read",
    "tool-result read",
    "end",
  ]);
  expect([next.events[1].outcome.raw, next.end.waiting.length, mock.requests.length]).toEqual([10, 1, 1]);
});

test("a client tool cannot shadow a server tool", async () => {
  const { mock, model } = connect();
  mock.reply(calls("scroll"), "Done.");
  const run = await drive({ model, tools: { scroll: simpleTool(() => "server") }, clientTools });
  expect(mock.requests[0].tools).toEqual(["scroll"]);
  expect(run.results).toMatchObject([{ modelOutput: { text: "server" } }]);
});

test("a call found in the history is never executed", async () => {
  const { mock, model } = connect();
  mock.reply(calls("pay"), "It may not have run.");
  const execute = vi.fn();
  const first = await drive({ model, tools: { pay: simpleTool(execute, { needsApproval: true }) } });
  await drive({ model, tools: { pay: simpleTool(execute) }, messages: first.messages });
  expect(execute).not.toHaveBeenCalled();
  expect(mock.requests[1].messages.at(-1).text).toContain("Outcome unknown");
});

test("maxSteps counts across round trips, and starts again with a user message", async () => {
  const { mock, model } = connect("responses", {}, { respond: () => calls("scroll") });
  let run = { messages: [user()] };
  const reasons = [];
  for (let trip = 0; trip < 3; trip++) {
    run = await drive({ model, clientTools, maxSteps: 2, messages: run.messages });
    reasons.push(run.end.reason);
  }
  expect(reasons).toEqual(["waiting", "waiting", "max-steps"]);
  expect(mock.requests).toHaveLength(2);
  const next = await drive({ model, clientTools, maxSteps: 2, messages: [...run.messages, user()] });
  expect(next.end.reason).toBe("waiting");
});

test("Stop during a server tool fires its signal, and cancels every open call of the step", async () => {
  const { mock, model } = connect();
  mock.reply(calls("hang", "pay", "scroll"));
  const stop = new AbortController();
  const hang = vi.fn(() => new Promise(() => setTimeout(() => stop.abort())));
  const tools = { hang: simpleTool(hang), pay: simpleTool(() => {}, { needsApproval: true }) };
  const run = await drive({ model, tools, clientTools, signal: stop.signal });

  expect(hang.mock.calls[0][1].signal.aborted).toBe(true);
  expect(run.results.map(({ error }) => error.code)).toEqual(["cancelled", "cancelled", "cancelled"]);
  expect(run.end).toMatchObject({ reason: "stopped", waiting: [] });
  expect(mock.requests).toHaveLength(1);
});

test("Stop after a complete call cancels it unrun", async () => {
  const { mock, model } = connect("anthropic");
  const live = mock.stream();
  live.toolCall({ name: "save" });
  live.text("and");
  const stop = new AbortController();
  const execute = vi.fn();
  const options = { model, tools: { save: simpleTool(execute) }, signal: stop.signal };
  const run = await drive(options, ({ type }) => type === "call-end" && stop.abort());
  expect(run.results).toMatchObject([{ error: { code: "cancelled" } }]);
  expect(execute).not.toHaveBeenCalled();
});

test("Stop before any output leaves no step", async () => {
  const { mock, model } = connect();
  const live = mock.stream();
  const stop = new AbortController();
  live.requested.then(() => stop.abort());
  expect((await drive({ model, signal: stop.signal })).events).toMatchObject([
    { type: "before-step" },
    { type: "request-start" },
    { type: "request-end", usage: { estimated: true } },
    { type: "end", reason: "stopped" },
  ]);
  expect(mock.requests[0].aborted).toBe(true);
});

test("leaving the loop closes the request, or stops the running tools", async () => {
  const { mock, model } = connect();
  const live = mock.stream();
  live.text("Hello");
  const messages = normalizeMessages([user()]);
  for await (const { type } of runLoop({ model, messages })) if (type === "step-start") break;
  await live.aborted;

  mock.reply(calls("hang", "quick"));
  const hang = vi.fn(() => new Promise(() => {}));
  const tools = { hang: simpleTool(hang), quick: simpleTool() };
  for await (const { type } of runLoop({ model, messages, tools })) if (type === "tool-result") break;
  expect(hang.mock.calls[0][1].signal.aborted).toBe(true);
});

test("a mapped server tool's raw result is kept for display only by opt-in", async () => {
  const { mock, model } = connect();
  mock.reply(calls("hidden", "shown"), "Done.");
  const redact = { toModelOutput: () => ({ type: "text", text: "A customer" }) };
  const row = () => ({ card: "4111" });
  const tools = { hidden: simpleTool(row, redact), shown: simpleTool(row, { ...redact, exposeResult: true }) };
  const run = await drive({ model, tools });
  expect(run.results.map(({ result }) => result)).toEqual([undefined, { card: "4111" }]);
  expect(JSON.stringify(mock.requests[1].body)).not.toContain('"4111');
});
