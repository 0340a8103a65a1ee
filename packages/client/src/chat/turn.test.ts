import { tool } from "sightline";
import { wrapModel } from "sightline/server";
import { describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { textOf } from "#core/messages";
import { call, chain, step, user } from "#support/data/threads";
import { backend, stack } from "#support/engine/stack";
import { calls } from "#support/provider/tool-calls";
import { prepareCopilot } from "../copilot/create-copilot.js";
import { toolCallStatus } from "../tools/call-status.js";

const serverTool = (more) => tool({ description: "", parameters: z.object({}), execute: () => "saved", ...more });
const statuses = (state) => {
  const step = state.messages.findLast((message) => message.content?.some((part) => part.toolName));
  return step.content.filter((part) => part.toolName).map((part) => toolCallStatus(state, step.id, part));
};

describe.each(["responses", "chat", "anthropic"])("on %s", (model) => {
  test("two client tools, one throwing, and a server tool give three results and one follow-up", async () => {
    const { copilot, mock, said, addTool, errors } = stack({
      client: { model },
      runtime: { tools: { save: serverTool() } },
    });
    const order = [];
    addTool("slow", {
      execute: () => new Promise((resolve) => setTimeout(resolve, 20)).then(() => order.push("slow")),
    });
    addTool("broken", { execute: () => order.push("broken") && JSON.parse("{") });
    mock.reply(calls("slow", "save", "broken"), "Done");
    await copilot.send("Go");
    expect(said()).toEqual(["Go", "slow()|save()|broken()", "=slow", "=save", "=tool_failed", "Done"]);
    expect(order).toEqual(["slow", "broken"]);
    expect(mock.requests.map(({ refusal }) => refusal)).toEqual([undefined, undefined]);
    expect(errors.map(({ code }) => code)).toEqual(["tool_failed"]);
  });

  test("Stop during arguments drops the partial call, cancels the whole one, and the next send is valid", async () => {
    const { copilot, mock, said, until, addTool, state } = stack({ client: { model } });
    const execute = vi.fn();
    addTool("act", { execute });
    const live = mock.stream();
    const sending = copilot.send("Go");
    await live.requested;
    live.text("Sure");
    live.toolCall({ name: "act", args: {} });
    live.toolCallStart({ name: "act" });
    live.toolCallArgs('{"a":');
    await until(({ messages }) => messages[1]?.content.at(-1).arguments === '{"a":');
    expect(statuses(state()).at(-1)).toBe("streaming");
    copilot.stop();
    await Promise.all([sending, live.aborted]);
    expect(state().messages[1]).toMatchObject({ finishReason: "stopped" });
    expect(JSON.stringify(state().messages)).not.toContain("partial");
    // Chat Completions says that a call is whole only at the end of the response.
    expect(said().slice(1)).toEqual(model === "chat" ? ["Sure"] : ["Sure|act()", "=cancelled"]);
    mock.reply("Fine");
    await copilot.send("Again");
    expect(said().at(-1)).toBe("Fine");
    expect(execute).not.toHaveBeenCalled();
  });
});

test.each(["responses", "anthropic"])(
  "reasoning on %s survives the browser round trip, also when a tool mounts",
  async (model) => {
    const { copilot, mock, said, addTool } = stack({ client: { model } });
    addTool("act", { execute: () => "ok" });
    mock.reply({ reasoning: "Hmm", ...calls("act") }, "Done", "Still fine");
    await copilot.send("Go");
    expect(mock.requests[1].messages[1].parts.map(({ type }) => type)).toEqual(["reasoning", "tool-call"]);
    addTool("another", { execute: () => "ok" });
    await copilot.send("More");
    expect(said().at(-1)).toBe("Still fine");
  },
);

test("invalid arguments and an unknown tool give errors that the model reads", async () => {
  const { copilot, mock, said, addTool } = stack();
  addTool("pick", { parameters: z.object({ row: z.number() }), execute: () => "ok" });
  mock.reply({ toolCalls: [{ name: "pick", args: { row: "x" } }, { name: "nope" }] }, "Sorry");
  await copilot.send("Go");
  expect(said().slice(2)).toEqual(["=invalid_arguments", "=unknown_tool", "Sorry"]);
  expect(mock.requests[1].messages[2].text).toMatch(/row: .*number/);
});

test("Stop during a handler cancels it and those after it, and its late result restarts nothing", async () => {
  const { copilot, mock, said, addTool, state } = stack();
  let finish;
  const execute = vi.fn(() => new Promise((resolve) => (finish = resolve)));
  addTool("slow", { execute });
  mock.reply(calls("slow", "slow"));
  const sending = copilot.send("Go");
  await vi.waitUntil(() => finish, 20_000);
  copilot.stop();
  await sending;
  expect(execute.mock.calls[0][1].signal.aborted).toBe(true);
  finish("late");
  mock.reply("Fine");
  await copilot.send("Again");
  expect(said()).toEqual(["Go", "slow()|slow()", "=cancelled", "=cancelled", "Again", "Fine"]);
  expect([execute.mock.calls.length, mock.requests.length, state().error]).toEqual([1, 2, undefined]);
});

test("a call of unknown outcome stays so while the chat continues, and is not run", async () => {
  const { copilot, mock, state, addTool } = stack({
    client: { initialMessages: chain(user("Go"), step(call("c", "act"))) },
  });
  const execute = vi.fn();
  addTool("act", { execute });
  const live = mock.stream();
  const going = copilot.continueReply();
  await live.requested;
  expect(mock.requests[0].messages.at(-1).text).toMatch(/^Outcome unknown/);
  expect([state().status, ...statuses(state())]).toEqual(["running", "interrupted"]);
  live.finish();
  await going;
  expect(execute).not.toHaveBeenCalled();
});

test("an empty step ends the turn, and endless calls meet a cap counted across round trips", async () => {
  const { copilot, mock, state, said, addTool } = stack({ runtime: { maxSteps: 3 } });
  addTool("act", { execute: () => "ok" });
  mock.reply(calls("act"), { text: "" });
  await copilot.send("Once");
  expect([mock.requests.length, state().error, state().canContinue]).toEqual([2, undefined, false]);

  mock.reply(calls("act"), calls("act"), calls("act"), "Finished");
  await copilot.send("For ever");
  expect([mock.requests.length, state().error.code, state().recovery]).toEqual([5, "max_steps", "continue"]);
  await copilot.recover();
  expect(said().at(-1)).toBe("Finished");
});

test("a mapped tool's raw result is kept for display and never leaves the browser", async () => {
  const { copilot, mock, bodies, state, addTool } = stack();
  addTool("card", {
    execute: () => ({ number: "4242 secret" }),
    toModelOutput: () => ({ type: "text", text: "A card" }),
  });
  mock.reply(calls("card"), "Done");
  await copilot.send("Go");
  expect(state().messages[2].result).toEqual({ number: "4242 secret" });
  expect(bodies.join()).not.toContain("secret");
});

test("context travels with the turn in which it changed, and never in the system prompt", async () => {
  const { copilot, mock, addTool } = stack({ runtime: { system: "Be brief" } });
  let row = 1;
  copilot.addContext({ description: "Selected", value: () => ({ row }) });
  addTool("select", { execute: () => ++row });
  mock.reply("A", calls("select"), "B");
  await copilot.send("First");
  await copilot.send("Second");
  const { system, messages } = mock.requests[2];
  expect(system).toBe("Be brief");
  expect(messages.map(({ text }) => text.match(/"row":(\d)/)?.[1])).toEqual([
    "1",
    undefined,
    undefined,
    undefined,
    undefined,
    "2",
  ]);
});

describe("calls that wait for the person", () => {
  function waiting() {
    const server = vi.fn(() => "saved");
    const all = stack({ runtime: { tools: { save: serverTool({ needsApproval: true, execute: server }) } } });
    const client = vi.fn(() => "paid");
    all.addTool("pay", { needsApproval: true, execute: client });
    all.addTool("after", { execute: () => "ok" });
    return { ...all, server, client };
  }

  test("an approval counts once, and later calls wait their turn", async () => {
    const { copilot, mock, state, said, client } = waiting();
    mock.reply(calls("pay", "after"), "Done");
    await copilot.send("Go");
    expect(statuses(state())).toEqual(["waiting", "queued"]);
    const [ticket] = state().tickets;
    await Promise.all([copilot.approve(ticket), copilot.approve(ticket), copilot.deny(ticket)]);
    expect(said().slice(2)).toEqual(["=pay", "=after", "Done"]);
    expect(client).toHaveBeenCalledOnce();
  });

  test("server and client approvals are asked for in call order, and give one follow-up", async () => {
    const { copilot, mock, state, said, server, client } = waiting();
    mock.reply(calls("save", "pay", "save"), "Done");
    await copilot.send("Go");
    const step = state().messages[1];
    const [first, second, third] = step.content.map(({ toolCallId }) => ({ stepId: step.id, toolCallId }));
    await copilot.approve(third);
    expect(statuses(state())).toEqual(["waiting", "queued", "queued"]);
    await copilot.approve(first);
    await copilot.approve(second);
    await copilot.deny(third, "Not twice");
    expect(said().slice(2)).toEqual(["=save", "=pay", "=denied", "Done"]);
    expect([server.mock.calls.length, client.mock.calls.length, mock.requests.length]).toEqual([1, 1, 2]);
    expect(mock.requests[1].texts.join()).toContain("Not twice");
  });

  test("an approval works although the provider's final arguments are not the sum of its deltas", async () => {
    const parts = [
      { type: "tool-input-start", id: "c", toolName: "save" },
      { type: "tool-input-delta", id: "c", delta: '{ "sum": ' },
      { type: "tool-call", toolCallId: "c", toolName: "save", input: '{"sum":5}' },
      { type: "finish", finishReason: { unified: "tool-calls" } },
    ];
    const doStream = async () => ({ stream: ReadableStream.from(parts) });
    const models = { odd: wrapModel({ specificationVersion: "v3", provider: "odd", modelId: "odd", doStream }) };
    const execute = vi.fn();
    const tools = { save: serverTool({ parameters: z.object({ sum: z.number() }), needsApproval: true, execute }) };
    const { copilot, state } = stack({ runtime: { models, tools } });
    await copilot.send("Go");
    await copilot.approve(state().tickets[0]);
    expect(execute.mock.calls).toMatchObject([[{ sum: 5 }, {}]]);
  });

  test("a later call whose tool the approved one unmounts is answered, and the turn goes on", async () => {
    const { copilot, mock, state, said, addTool } = stack();
    addTool("leave", { needsApproval: true, execute: addTool("fill", { execute: () => "ok" }) });
    mock.reply(calls("leave", "fill"), "Gone");
    await copilot.send("Go");
    await copilot.approve(state().tickets[0]);
    expect(said().slice(2)).toEqual(["=leave", "=unknown_tool", "Gone"]);
  });

  test("a new message cancels what waited, and a late approval does nothing", async () => {
    const { copilot, mock, state, said, server, client } = waiting();
    mock.reply(calls("save", "pay", "after"), "Fine");
    await copilot.send("Go");
    const { tickets } = state();
    await copilot.send("Never mind");
    for (const ticket of tickets) await copilot.approve(ticket);
    expect(said().slice(2)).toEqual(["=cancelled", "=cancelled", "=cancelled", "Never mind", "Fine"]);
    expect([server.mock.calls, client.mock.calls]).toEqual([[], []]);
  });

  test("a server approval that did not get through can be given again", async () => {
    const { copilot, mock, state, said, server, options } = waiting();
    mock.reply(calls("save"), "Done");
    await copilot.send("Go");
    vi.spyOn(options, "fetch").mockRejectedValueOnce(new TypeError("offline"));
    await copilot.approve(state().tickets[0]);
    expect(state().error.code).toBe("network_error");
    await copilot.approve(state().tickets[0]);
    expect([said().at(-1), server.mock.calls.length]).toEqual(["Done", 1]);
  });

  test("a tool without execute takes the person's answer as its result", async () => {
    const { copilot, mock, state, addTool } = stack();
    addTool("ask", { toModelOutput: (colour) => ({ type: "text", text: `They chose ${colour}` }) });
    mock.reply(calls("ask"), "Done");
    await copilot.send("Go");
    await copilot.respond(state().tickets[0], "teal");
    expect(mock.requests[1].messages.at(-1).text).toBe("They chose teal");
  });
});

test("an effect that StrictMode runs twice sends once", async () => {
  const { options, mock } = backend();
  const { copilot, connect } = prepareCopilot(options);
  mock.reply("Hello", "Again");
  const sending = [copilot.send("hi"), connect(), copilot.dispose(), copilot.send("hi"), connect()];
  await Promise.all(sending);
  expect(copilot.store.getState().messages.map(textOf)).toEqual(["hi", "Hello"]);
  await copilot.send("hi");
  expect(mock.requests).toHaveLength(2);
});
