import fc from "fast-check";
import { expect, test } from "vitest";
import { isMessage } from "#core/thread/message-shape";
import { callChunk, finishes, plainServer, result, says } from "#support/engine/plain-server";
import { imageTool } from "#support/engine/stack";

const pauses = (...interrupts) => finishes({ type: "interrupt", interrupts });
const approvalOf = (toolCallId) => ({ id: `i-${toolCallId}`, reason: "tool_call", toolCallId });
const roles = ({ messages }) => messages.map(({ role }) => role).join(" ");

test("text, its own tool, a client tool and context all work, though it reuses a message id", async () => {
  const { copilot, inputs, said, state, addTool } = plainServer((run) =>
    run === 1
      ? [
          ...says("m", "Looking"),
          callChunk("a", "search"),
          { type: "TOOL_CALL_RESULT", messageId: "r", toolCallId: "a", content: '{"hits":2}' },
          { type: "STATE_SNAPSHOT", snapshot: {} },
          callChunk("b", "open"),
        ]
      : says("m", "Opened"),
  );
  addTool("open", { execute: () => "ok" });
  copilot.addContext({ description: "Page", value: "Orders" });
  await copilot.send("Find it", { context: [{ description: "Row", value: "7" }] });
  expect(said()).toEqual(["Find it", "Looking|search()", "=search", "open()", "=open", "Opened"]);
  expect(state().messages[2].result).toEqual({ hits: 2 });
  expect(inputs[1].messages.at(-1)).toMatchObject({ role: "tool", toolCallId: "b", content: "ok" });
  expect(inputs[0].context).toEqual([
    { description: "Page", value: "Orders" },
    { description: "Row", value: "7" },
  ]);
});

test("a reply that comes only as a snapshot is shown", async () => {
  const { copilot, said } = plainServer((run, { messages }) => [
    {
      type: "MESSAGES_SNAPSHOT",
      messages: [...messages, { id: `a${run}`, role: "assistant", content: `Reply ${run}` }],
    },
  ]);
  await copilot.send("One");
  await copilot.send("Two");
  expect(said()).toEqual(["One", "Reply 1", "Two", "Reply 2"]);
});

test("a server that calls a client tool for ever is paused", async () => {
  const { copilot, inputs, state, addTool } = plainServer(() => [callChunk("same", "act")]);
  addTool("act", { execute: () => "ok" });
  await copilot.send("Go");
  expect([state().error.code, inputs.length]).toEqual(["max_steps", 25]);
});

test.each([
  [{ reason: "input_required", responseSchema: { type: "object" } }, "respond", { year: 2026 }, { year: 2026 }],
  [{ reason: "confirmation", message: "Sure?" }, "approve", undefined, true],
  [{ reason: "confirmation", message: "Sure?" }, "deny", undefined, false],
  [{ reason: "acme:pick", message: "Which?" }, "deny", undefined, undefined],
])("the interrupt %j shows as a question, and %s resumes it", async (interrupt, action, given, payload) => {
  const { copilot, inputs, said, state } = plainServer((run) =>
    run === 1 ? [...says("m", "One thing"), pauses({ id: "i", ...interrupt })] : says("n", "Thanks"),
  );
  await copilot.send("Go");
  expect(said()).toEqual(["Go", "One thing|agent_question()"]);
  await copilot[action](state().tickets[0], given);
  expect(inputs[1].resume).toEqual([
    { interruptId: "i", status: payload === undefined ? "cancelled" : "resolved", payload },
  ]);
  expect(inputs[1].messages.slice(1)).toEqual([{ id: "m", role: "assistant", content: "One thing" }]);
  expect([said().at(-1), state().error]).toEqual(["Thanks", undefined]);
  await copilot.send("More");
  expect(inputs[2].resume).toBeUndefined();
});

test("LangGraph's on_interrupt shows its question, and the answer goes back as a command", async () => {
  const { copilot, inputs, state } = plainServer((run) =>
    run === 1 ? [{ type: "CUSTOM", name: "on_interrupt", value: "Which city?" }] : says("n", "Oslo it is"),
  );
  await copilot.send("Go");
  expect(JSON.parse(state().messages[1].content[0].arguments).message).toBe("Which city?");
  await copilot.respond(state().tickets[0], "Oslo");
  expect([inputs[1].forwardedProps.command, inputs[1].resume]).toEqual([{ resume: "Oslo" }, undefined]);
});

test("two approvals and a client call go back together, and a repeated call shows once", async () => {
  const { copilot, inputs, said, state, addTool } = plainServer((run) =>
    run === 1
      ? [
          callChunk("a", "pay"),
          callChunk("c", "open"),
          callChunk("b", "mail"),
          pauses(approvalOf("a"), approvalOf("b")),
        ]
      : [callChunk("a", "pay"), result("a", "paid"), callChunk("b", "mail"), result("b", "no"), ...says("n", "Done")],
  );
  addTool("open", { execute: () => "ok" });
  await copilot.send("Go");
  await copilot.approve(state().tickets[0]);
  expect([inputs.length, state().tickets[0].toolCallId]).toEqual([1, "b"]);
  await copilot.deny(state().tickets[0], "Not yet");
  expect(inputs[1].resume).toEqual([
    { interruptId: "i-a", status: "resolved", payload: { approved: true } },
    { interruptId: "i-b", status: "resolved", payload: { approved: false, reason: "Not yet" } },
  ]);
  expect(inputs[1].messages.flatMap(({ toolCallId }) => toolCallId ?? [])).toEqual(["c"]);
  expect(said().toSorted()).toEqual(["=denied", "=open", "=pay", "Done", "Go", "pay()|open()|mail()"]);
});

test("a new message withdraws every interrupt, also one that was approved and not yet sent", async () => {
  const { copilot, inputs, state } = plainServer((run) =>
    run === 1
      ? [callChunk("a", "pay"), callChunk("b", "mail"), pauses(approvalOf("a"), approvalOf("b"))]
      : says("n", "Ok"),
  );
  await copilot.send("Go");
  await copilot.approve(state().tickets[0]);
  await copilot.send("Forget it");
  expect(inputs[1].resume.map(({ status }) => status)).toEqual(["cancelled", "cancelled"]);
});

test("an agent that reads no message while it resumes is asked again, with that message last", async () => {
  const { copilot, inputs, said } = plainServer((run) =>
    run === 1 ? [{ type: "CUSTOM", name: "on_interrupt", value: "Sure?" }] : says(`m${run}`, `Reply ${run}`),
  );
  await copilot.send("Go");
  await copilot.send("Forget it");
  expect(inputs[1].forwardedProps.command).toEqual({ resume: false });
  expect(inputs[2].messages.map(({ content }) => content)).toEqual(["Go", "Reply 2", "Forget it"]);
  expect(said().at(-1)).toBe("Reply 3");
});

const asksAbout = (toolCallId) => ({ type: "CUSTOM", name: "on_interrupt", value: { toolCallId } });

test("an agent that reads no result while it resumes is asked again", async () => {
  const { copilot, inputs, said, state, addTool } = plainServer(
    (run) =>
      [[callChunk("a", "open"), callChunk("b", "pay"), asksAbout("b")], [result("b", "paid")], says("n", "Done")][
        run - 1
      ],
  );
  addTool("open", { execute: () => "ok" });
  await copilot.send("Go");
  await copilot.approve(state().tickets[0]);
  expect(inputs[2].messages.flatMap(({ toolCallId }) => toolCallId ?? [])).toEqual(["a", "b"]);
  expect(said()).toEqual(["Go", "open()|pay()", "=open", "=pay", "Done"]);
});

test("a finished call that an agent repeats when it resumes the next one shows once", async () => {
  const ran = (id) => [callChunk(id, "pay"), result(id, "paid")];
  const { copilot, said, state } = plainServer(
    (run) =>
      [
        [callChunk("a", "pay"), callChunk("b", "pay"), asksAbout("a")],
        [...ran("a"), asksAbout("b")],
        [...ran("a"), ...ran("b"), ...says("n", "Done")],
      ][run - 1],
  );
  await copilot.send("Go");
  await copilot.approve(state().tickets[0]);
  await copilot.approve(state().tickets[0]);
  expect(said()).toEqual(["Go", "pay()|pay()", "=pay", "=pay", "Done"]);
});

test("an interrupt that has expired is cancelled", async () => {
  const { copilot, inputs, said, state } = plainServer((run) =>
    run === 1 ? [callChunk("a", "pay"), pauses({ ...approvalOf("a"), expiresAt: "2020-01-01T00:00:00Z" })] : [],
  );
  await copilot.send("Go");
  await copilot.approve(state().tickets[0]);
  expect([inputs[1].resume, said().at(-1)]).toEqual([
    [{ interruptId: approvalOf("a").id, status: "cancelled" }],
    "=approval_expired",
  ]);
});

test("an agent that has forgotten its interrupt does not jam the chat", async () => {
  const { copilot, said } = plainServer((run, { resume }) => {
    if (run === 1) return [callChunk("a", "pay"), pauses(approvalOf("a"))];
    return resume ? [{ type: "RUN_ERROR", message: "No such interrupt" }] : says("n", "Hello");
  });
  await copilot.send("Go");
  await copilot.send("Hi");
  await copilot.retry();
  expect(said().at(-1)).toBe("Hello");
});

test("a call of its own is left to it, holds up no client call, and can get its result later", async () => {
  const { copilot, inputs, said, state, addTool } = plainServer(
    (run) =>
      [[callChunk("a", "search"), callChunk("b", "open")], says("n", "Opened"), [result("a", "3 hits")]][run - 1],
  );
  addTool("open", { execute: () => "ok" });
  await copilot.send("Go");
  expect(inputs[1].messages.flatMap(({ toolCallId }) => toolCallId ?? [])).toEqual(["b"]);
  expect([said().at(-1), state().canContinue]).toEqual(["Opened", false]);
  await copilot.send("And?");
  expect(
    state()
      .messages.filter(({ toolName }) => toolName === "search")
      .map(({ result }) => result),
  ).toEqual(["3 hits"]);
});

test("a call that was left to an agent whose run then failed gets a result once the person moves on", async () => {
  const { copilot, inputs, addTool } = plainServer(
    (run) =>
      [[callChunk("a", "search"), callChunk("b", "open")], [{ type: "RUN_ERROR", message: "Broke" }]][run - 1] ?? [],
  );
  addTool("open", { execute: () => "ok" });
  await copilot.send("Go");
  await copilot.send("And now?");
  expect(inputs[2].messages.filter(({ role }) => role === "tool")).toMatchObject([
    { toolCallId: "a", content: expect.stringContaining("unknown") },
    { toolCallId: "b", content: "ok" },
  ]);
});

test("text after a call that it never answers ends the reply", async () => {
  const { copilot, inputs, said, state } = plainServer(() => [callChunk("a", "search"), ...says("m", "Found")]);
  await copilot.send("Go");
  expect([said(), inputs.length, state().canContinue]).toEqual([["Go", "search()", "=search", "Found"], 1, false]);
});

test("a snapshot adds what did not stream, doubles nothing, and its ids go back", async () => {
  const toolCalls = [{ id: "a", type: "function", function: { name: "search", arguments: "{}" } }];
  const stored = [
    { id: "stored", role: "assistant", content: "Looking", toolCalls },
    { id: "r", role: "tool", toolCallId: "a", content: "3 hits" },
    { id: "answer", role: "assistant", content: "Three" },
  ];
  const { copilot, inputs, said } = plainServer((run, { messages }) => {
    const snapshot = { type: "MESSAGES_SNAPSHOT", messages: [...messages, ...(run === 1 ? stored : [])] };
    return run === 1 ? [...says("m", "Looking"), callChunk("a", "search"), snapshot, snapshot] : [snapshot];
  });
  await copilot.send("Go");
  await copilot.send("More");
  expect(said()).toEqual(["Go", "Looking|search()", "=search", "Three", "More"]);
  expect(inputs[1].messages.slice(1, -1)).toEqual(stored);
});

test("reasoning goes back as it came, with its encrypted values", async () => {
  const { copilot, inputs } = plainServer(() => [
    { type: "REASONING_MESSAGE_START", messageId: "r", role: "reasoning" },
    { type: "REASONING_MESSAGE_CONTENT", messageId: "r", delta: "Hm" },
    { type: "REASONING_MESSAGE_END", messageId: "r" },
    { type: "REASONING_ENCRYPTED_VALUE", subtype: "message", entityId: "r", encryptedValue: "x" },
    callChunk("a", "search"),
    { type: "REASONING_ENCRYPTED_VALUE", subtype: "tool-call", entityId: "a", encryptedValue: "y" },
    result("a", "none"),
    ...says("m", "Hi"),
  ]);
  await copilot.send("One");
  await copilot.send("Two");
  expect(roles(inputs[1])).toBe("user reasoning assistant tool assistant user");
  expect(inputs[1].messages[1]).toEqual({ id: "r", role: "reasoning", content: "Hm", encryptedValue: "x" });
  expect(inputs[1].messages[2].toolCalls[0].encryptedValue).toBe("y");
});

test("interleaved messages and calls stay whole, and text after a client call does not keep it from running", async () => {
  const text = (messageId, delta) => ({ type: "TEXT_MESSAGE_CHUNK", messageId, delta });
  const args = (toolCallId, delta) => ({ type: "TOOL_CALL_CHUNK", toolCallId, toolCallName: "open", delta });
  const { copilot, inputs, said, state, addTool } = plainServer((run) =>
    run === 1
      ? [
          text("m", "On"),
          text("n", "Tw"),
          text("m", "e"),
          text("n", "o"),
          args("a", '{"n"'),
          args("b", '{"n":'),
          args("a", ":1}"),
          args("b", "2}"),
          ...says("o", "Wait"),
        ]
      : says("p", "Done"),
  );
  addTool("open", { execute: () => "ok" });
  await copilot.send("Go");
  expect(said()).toEqual(["Go", "One", "Two|open()|open()|Wait", "=open", "=open", "Done"]);
  expect(state().messages[2].content.flatMap((part) => part.arguments ?? [])).toEqual(['{"n":1}', '{"n":2}']);
  expect(roles(inputs[1])).toBe("user assistant assistant tool tool");
});

test("a tool's picture follows its result as a user message", async () => {
  const { copilot, inputs, addTool } = plainServer((run) => (run === 1 ? [callChunk("a", "look")] : says("m", "Blue")));
  addTool("look", imageTool());
  await copilot.send("Go");
  expect(roles(inputs[1])).toBe("user assistant tool user");
  expect(inputs[1].messages[3].content[1]).toMatchObject({ type: "image", source: { mimeType: "image/png" } });
});

test("a text file goes as text, and the same in the first request as in later ones", async () => {
  const { copilot, inputs } = plainServer((run) => says(`a${run}`, "Yes"));
  await copilot.send("Read it", { files: [new File(["Café,3"], "prices.csv", { type: "text/csv" })] });
  await copilot.send("Thanks");
  expect(inputs[0].messages[0].content).toEqual([
    { type: "text", text: expect.stringMatching(/prices\.csv.*\nCafé,3/) },
    { type: "text", text: "Read it" },
  ]);
  expect(inputs[1].messages[0]).toEqual(inputs[0].messages[0]);
});

test("activity and subagents are kept, and what cannot be shown raises a warning", async () => {
  const plan = { messageId: "p", activityType: "PLAN" };
  const { copilot, state } = plainServer(() => [
    { type: "ACTIVITY_SNAPSHOT", ...plan, content: { steps: ["Read"] } },
    { type: "ACTIVITY_DELTA", ...plan, patch: [{ op: "add", path: "/steps/-", value: "Write" }] },
    { type: "SUBAGENT_STARTED", subagentRunId: "s", name: "critic" },
    { type: "SUBAGENT_ERROR", subagentRunId: "s", message: "Timed out" },
    { type: "CUSTOM", name: "confetti", value: 1 },
    { type: "HOLOGRAM", unchecked: true },
  ]);
  await copilot.send("Go");
  expect(state().messages[1].byProducts).toMatchObject([
    { name: "PLAN", output: { steps: ["Read", "Write"] } },
    { name: "critic", status: "failed", output: "Timed out" },
  ]);
  expect(state().warnings.map(({ message }) => /\((.*)\)/.exec(message)[1])).toEqual(["confetti", "HOLOGRAM"]);
});

test.each([
  [{ type: "TEXT_MESSAGE_CONTENT", messageId: "m", delta: 5 }, "delta of TEXT_MESSAGE_CONTENT"],
  [{ type: "MESSAGES_SNAPSHOT", messages: [null] }, "messages.0 of MESSAGES_SNAPSHOT"],
  [{ type: "TOOL_CALL_ARGS", toolCallId: "x", delta: "{}" }, '"x", which never began'],
  [{ type: "STATE_DELTA", delta: [{ op: "remove", path: "/gone" }] }, "STATE_DELTA, operation 1 (remove /gone)"],
])("the malformed event %j gives an error that names it, and the chat is kept", async (event, name) => {
  const { copilot, said, state } = plainServer(() => [...says("m", "So far"), { ...event, unchecked: true }]);
  await copilot.send("Go");
  expect(state().error).toMatchObject({ code: "runtime_error", message: expect.stringContaining(name) });
  expect(said()).toEqual(["Go", "So far"]);
});

test("after any runs and any answers, the chat is valid, has all the text, and goes on", async () => {
  const id = fc.constantFrom("a", "b", "c");
  const event = fc.oneof(
    id.map((messageId) => ({ type: "TEXT_MESSAGE_CHUNK", messageId, delta: "§" })),
    id.map((messageId) => ({ type: "REASONING_MESSAGE_CHUNK", messageId, delta: "hm" })),
    id.map((call) => callChunk(call, call === "a" ? "open" : "search")),
    id.map((call) => result(call, "ok")),
    id.map((messageId) => ({ type: "ACTIVITY_SNAPSHOT", messageId, activityType: "PLAN", content: {} })),
  );
  const ending = fc.oneof(
    fc.constantFrom(finishes(), finishes({ type: "cancelled" }), { type: "RUN_ERROR", message: "Broke" }),
    fc.uniqueArray(id, { minLength: 1 }).map((ids) => pauses(...ids.map(approvalOf))),
  );
  const runs = fc.array(fc.tuple(fc.array(event, { maxLength: 6 }), ending), { maxLength: 4 });
  const answers = fc.array(fc.constantFrom("approve", "deny", "send"), { maxLength: 6 });
  const property = fc.asyncProperty(runs, answers, async (script, moves) => {
    const sent = [];
    const { copilot, inputs, said, state, addTool } = plainServer((run) => {
      const events = script[run - 1]?.flat() ?? says(`end-${run}`, "Fine");
      sent.push(...events);
      return events;
    });
    addTool("open", { execute: () => "ok" });
    await copilot.send("Go");
    for (const move of [...moves, ...script.map(() => "send")]) {
      expect([undefined, "Broke"]).toContain(state().error?.message);
      const [waiting] = state().tickets;
      await (waiting && move !== "send" ? copilot[move](waiting) : copilot.send("More"));
    }
    expect(said().at(-1)).toBe("Fine");
    expect(state().messages.every(isMessage)).toBe(true);
    expect(said().join().split("§").length - 1).toBe(sent.filter(({ delta }) => delta === "§").length);
    for (const { messages } of inputs) expect(new Set(messages.map((one) => one.id)).size).toBe(messages.length);
  });
  await fc.assert(property, { seed: 15, numRuns: 150 });
});
