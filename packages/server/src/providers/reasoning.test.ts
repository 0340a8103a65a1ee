import { deserializeThread, serializeThread } from "sightline";
import { describe, expect, test } from "vitest";
import { fromWireStep } from "#core/wire/from-wire";
import { toWireStep } from "#core/wire/to-wire";
import { connect, modelOn } from "#support/provider/models";
import { calls } from "#support/provider/tool-calls";
import { drive, imageTool, roundTrip, simpleTool, user } from "#support/runtime/loop";

const SIGNED = /encrypted_content":"|"signature":"|"thoughtSignature":"(?!skip_)/;
const isSigned = ({ body }) => SIGNED.test(JSON.stringify(body));
const refusals = ({ requests }) => requests.flatMap(({ refusal }) => refusal ?? []);
const tools = { save: simpleTool(() => Promise.reject(new Error("Disk full"))) };

async function think({ mock, model }, options = {}) {
  mock.reply({ reasoning: "PRIVATE-THOUGHT", ...calls("save") }, { reasoning: "More", text: "It failed." });
  return [...(await drive({ model, tools, ...options })).messages, user("Again")];
}

describe.each(["responses", "azure responses", "anthropic", "gemini"])("on %s", (transport) => {
  test("signed reasoning survives the wire, saving and restoring", async () => {
    const connection = connect(transport);
    const { mock, model } = connection;
    const original = await think(connection);
    const received = original.map((message) =>
      message.role === "assistant"
        ? fromWireStep(roundTrip(toWireStep(message)), { parentId: message.parentId, createdAt: message.createdAt })
        : message,
    );
    const restored = deserializeThread(serializeThread(received)).messages;
    mock.reply("One.", "Two.");
    for (const messages of [original, restored]) await drive({ model, tools, messages });

    expect(refusals(mock)).toEqual([]);
    expect(mock.requests.map(isSigned)).toEqual([false, true, true, true]);
    expect(mock.requests[3].body).toEqual(mock.requests[2].body);
    expect(mock.requests[3].texts.join()).toMatch(/PRIVATE-THOUGHT.*Disk full/s);
  });

  test.each(["responses", "anthropic", "gemini", "compatible"])(
    "reasoning skips another %s endpoint",
    async (other) => {
      const home = connect(transport);
      const away = connect(other, { baseURL: "http://127.0.0.1:9/other/v1" });
      const there = await think(away, { messages: await think(home) });
      home.mock.reply("Back.");
      await drive({ model: home.model, tools, messages: there });

      expect([...refusals(home.mock), ...refusals(away.mock)]).toEqual([]);
      expect(isSigned(away.mock.requests[0])).toBe(false);
      expect(away.mock.requests[0].texts.join()).not.toContain("PRIVATE-THOUGHT");
      expect(home.mock.requests[2].texts.filter((text) => text === "PRIVATE-THOUGHT")).toHaveLength(1);
    },
  );

  test("reasoning that the provider no longer accepts, as after a change of account, is dropped once", async () => {
    const messages = await think(connect(transport));
    const account = connect(transport);
    await think(account, { messages });
    // The run's own new reasoning is kept.
    expect(account.mock.requests.map(isSigned)).toEqual([true, false, true]);
    expect(refusals(account.mock)).toHaveLength(1);
  });
});

describe.each([
  ["a tool mounts", () => ({ tools: { ...tools, look: imageTool(), extra: simpleTool() } })],
  ["the system prompt changes", () => ({ system: "New rules" })],
  ["an image is left out", (messages) => ({ omit: { filesThrough: messages.at(-2).id } })],
])("Claude's thinking check, when %s", (_, change) => {
  test.each([
    ["claude-sonnet-5-6", 0],
    ["claude-fable-5-1", 0],
    ["claude-fable-5-2", 0],
    ["a-gateway-alias", 1],
  ])("%s goes on after %i refusals", async (id, count) => {
    const { mock, model } = connect("anthropic", { id });
    mock.reply(calls("look"), { reasoning: "Blue", text: "Blue." }, "Still here.");
    const options = { model, tools: { ...tools, look: imageTool() } };
    const messages = [...(await drive(options)).messages, user()];
    expect((await drive({ ...options, messages, ...change(messages) })).end.reason).toBe("done");
    expect(refusals(mock)).toHaveLength(count);
  });
});

test("a gateway that does not pass on Claude's binding option still works", async () => {
  const { mock } = connect();
  function fetch(url, init) {
    const headers = new Headers(init.headers);
    headers.delete("anthropic-beta");
    return mock.fetch(url, { ...init, headers });
  }
  const messages = await think({ mock, model: modelOn(mock, "anthropic", { fetch }) });
  expect(messages.at(-2)).toMatchObject({ finishReason: "stop" });
});

test("older Claude models are not sent the binding option", async () => {
  const connection = connect("anthropic", { id: "claude-sonnet-5-20260101" });
  await think(connection);
  expect(connection.mock.requests[1].body.thinking).toBeUndefined();
});
