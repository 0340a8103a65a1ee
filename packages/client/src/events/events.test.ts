import { runtimeStorage } from "sightline/client";
import { postgresStorage } from "sightline/postgres";
import { afterAll, describe, expect, test } from "vitest";
import { z } from "zod";
import { plainAgent, says } from "#support/engine/plain-agent";
import { stack, start } from "#support/engine/stack";
import { calls } from "#support/provider/tool-calls";
import { openDatabase } from "#support/runtime/database";

const { db, close } = await openDatabase();
afterAll(close);

function listen() {
  const events = [];
  /** The events since the last look, in short. */
  async function heard() {
    await Promise.resolve();
    return events
      .splice(0)
      .map(({ type, call, topic, status }) => [type, call?.toolName, topic, status].filter(Boolean).join(" "));
  }
  return { events, heard, onEvent: (event) => events.push(event) };
}

const pay = { description: "Pay", parameters: z.object({}), needsApproval: true, execute: () => "paid" };

describe.each(["browser", "server"])("with %s history", (owner) => {
  function setUp() {
    const { onEvent, ...listener } = listen();
    const onServer = owner === "server";
    const storage = onServer ? postgresStorage(db) : undefined;
    const client = { onEvent, storage: onServer ? runtimeStorage() : undefined };
    return { ...listener, ...stack({ runtime: { tools: { pay }, storage }, client }) };
  }

  test("a turn tells of its runs and calls in order, under its thread", async () => {
    const { copilot, mock, addTool, state, events, heard } = setUp();
    addTool("look", {
      execute(_, { reportStep }) {
        reportStep({ index: 0, status: "done", details: "the shelf" });
        return "a book";
      },
    });
    mock.reply(calls("look"), "A book.");
    await copilot.send("Look");

    expect(new Set(events.map(({ threadId }) => threadId))).toEqual(new Set([state().threadId]));
    expect(events.find(({ type }) => type === "step")).toMatchObject({ index: 0, details: "the shelf" });
    expect(events.find(({ result }) => result).result.result).toBe("a book");
    expect(await heard()).toEqual([
      "turn started",
      "run started",
      "call look requested",
      "run done",
      "step look done",
      "call look done",
      "run started",
      "run done",
      "turn done",
    ]);
  });

  test("an approval ends one turn with a question, and its answer begins the next", async () => {
    const { copilot, mock, events, heard } = setUp();
    mock.reply(calls("pay"), "Paid.");
    await copilot.send("Pay");
    const { call } = events.find(({ type }) => type === "question");
    expect((await heard()).slice(-3)).toEqual(["run done", "question pay", "turn waiting"]);

    await copilot.approve(call);
    expect(events[0].answer).toEqual({ approved: true });
    expect(await heard()).toEqual([
      "answer pay",
      "turn started",
      "run started",
      "call pay done",
      "run done",
      "turn done",
    ]);
  });

  test("a denial is the call's outcome", async () => {
    const { copilot, mock, state, heard } = setUp();
    mock.reply(calls("pay"), "Not paid.");
    await copilot.send("Pay");
    await copilot.deny(state().tickets[0]);
    expect((await heard()).filter((line) => line.startsWith("call"))).toEqual([
      "call pay requested",
      "call pay denied",
    ]);
  });

  test("a new message cancels the call that waited", async () => {
    const { copilot, mock, heard } = setUp();
    mock.reply(calls("pay"), "As you like.");
    await copilot.send("Pay");
    await copilot.send("Never mind");
    expect((await heard()).filter((line) => line.startsWith("call"))).toEqual([
      "call pay requested",
      "call pay cancelled",
    ]);
  });
});

test("a question for consent and its answer hold the topic, and nothing of what is shared", async () => {
  const { onEvent, events, heard } = listen();
  const { copilot, mock, addTool, state, until } = stack({ client: { onEvent } });
  addTool("read", {
    execute: async (_, { askConsent }) => (await askConsent({ topic: "page", content: "secret" })).share,
  });
  mock.reply(calls("read"), "Read.");
  const sending = copilot.send("Read");
  await until(({ consents }) => consents.length);
  state().consents[0].answer({ share: true, content: "secret" });
  await sending;
  expect(JSON.stringify(events)).not.toContain("secret");
  expect((await heard()).slice(4, 7)).toEqual(["question read page", "answer read page", "call read done"]);
});

test("Stop ends the call and the turn as such", async () => {
  const { onEvent, heard } = listen();
  const { copilot, mock, addTool } = stack({ client: { onEvent } });
  addTool("hang", { execute: () => new Promise(() => copilot.stop()) });
  mock.reply(calls("hang"));
  await copilot.send("Hang");
  expect((await heard()).slice(-2)).toEqual(["call hang cancelled", "turn stopped"]);
});

test("a failed turn carries its error", async () => {
  const { onEvent, events, heard } = listen();
  const { copilot } = stack({ client: { onEvent, fetch: () => Promise.reject(new TypeError("offline")) } });
  await copilot.send("Hello");
  expect(events.at(-1).error.code).toBe("network_error");
  expect(await heard()).toEqual(["turn started", "run started", "run failed", "turn failed"]);
});

test("another agent's turn is told in the same way, with its warnings", async () => {
  const { onEvent, heard } = listen();
  const { options } = plainAgent(() => [{ type: "CUSTOM", name: "confetti", value: 1 }, ...says("m", "Hello")]);
  await start({ ...options, onEvent }).copilot.send("Hello");
  expect(await heard()).toEqual(["turn started", "run started", "warning", "run done", "turn done"]);
});

test.each([
  ["throws", () => JSON.parse("{")],
  ["rejects", async () => JSON.parse("{")],
])("a listener that %s breaks neither the turn nor the other listeners", async (_, broken) => {
  const { onEvent, heard } = listen();
  const { copilot, mock, said, state, errors } = stack({ client: { onEvent: broken } });
  const unsubscribe = copilot.onEvent(onEvent);
  mock.reply("Hello.", "Again.");
  await copilot.send("Hello");
  expect(said()).toEqual(["Hello", "Hello."]);
  expect(state().error).toBeUndefined();
  expect(errors[0].message).toMatch(/^onEvent threw/);
  expect(await heard()).toHaveLength(4);

  unsubscribe();
  await copilot.send("Again");
  expect(await heard()).toEqual([]);
});
