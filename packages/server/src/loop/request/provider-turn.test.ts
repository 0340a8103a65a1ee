import { anthropic } from "@ai-sdk/anthropic";
import { createMockProvider } from "sightline/testing";
import { expect, test } from "vitest";
import { openChat } from "../../../../../tests/long-chat/open-chat.js";

const PAGE = { type: "web_search_result", url: "https://example.org/tides", title: "Tides", encrypted_content: "e" };
const json = (value) => ({ type: "input_json_delta", partial_json: JSON.stringify(value) });
const search = (id) => [{ type: "server_tool_use", id, name: "web_search", input: {} }, json({ query: id })];
const found = (id) => [{ type: "web_search_tool_result", tool_use_id: id, content: [PAGE] }];
const says = (text) => [
  { type: "text", text: "" },
  { type: "text_delta", text },
];
const opens = [{ type: "tool_use", id: "toolu_1", name: "open", input: {} }, json({})];

function response(stop_reason, ...blocks) {
  const events = [
    { type: "message_start", message: { id: "m", model: "claude", role: "assistant", usage: { input_tokens: 10 } } },
    ...blocks.flatMap(([content_block, ...deltas], index) => [
      { type: "content_block_start", index, content_block },
      ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
      { type: "content_block_stop", index },
    ]),
    { type: "message_delta", delta: { stop_reason }, usage: { output_tokens: 1 } },
    { type: "message_stop" },
  ];
  const body = events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join("");
  return new Response(body, { headers: { "content-type": "text/event-stream" } });
}

/** The mock judges every request. It cannot write a search, so the answers are these. */
function chatThatGets(...responses) {
  const judge = createMockProvider({ respond: () => "Fine." });
  async function fetch(url, init) {
    const own = await judge.fetch(url, init);
    return (own.ok && responses.shift()) || own;
  }
  const tools = { web_search: anthropic.tools.webSearch_20250305({}) };
  const chat = openChat({ transport: "anthropic", model: { fetch, baseURL: judge.baseURL }, runtime: { tools } });
  const blocksOf = (at) => judge.requests[at].body.messages.map(({ content }) => content.map(({ type }) => type));
  return { ...chat, judge, blocksOf };
}

test("a paused turn is sent back and goes on, as one step", async () => {
  const { say, state, blocksOf, judge } = chatThatGets(
    response("pause_turn", says("Looking. "), search("srvtoolu_1"), found("srvtoolu_1"), search("srvtoolu_2")),
    response("end_turn", found("srvtoolu_2"), says("High at six.")),
  );
  await say("Tide?");
  expect(blocksOf(1)).toEqual([["text"], ["text", "server_tool_use", "web_search_tool_result", "server_tool_use"]]);
  const [, step, ...rest] = state().messages;
  expect(rest).toEqual([]);
  expect(step).toMatchObject({
    finishReason: "stop",
    content: [{ text: "Looking. " }, { text: "High at six." }],
    usage: { inputTokens: 20, outputTokens: 2 },
  });
  expect(step.byProducts.flatMap(({ status }) => status ?? [])).toEqual(["done", "done"]);
  await say("Sure?");
  expect(judge.requests.filter(({ refusal }) => refusal)).toEqual([]);
});

test("a turn that pauses without end is shown as cut off", async () => {
  const pause = (_, at) => response("pause_turn", search(`srvtoolu_${at}`), found(`srvtoolu_${at}`));
  const { say, state, judge } = chatThatGets(...Array.from({ length: 20 }, pause));
  await say("Tide?");
  expect([state().messages[1].finishReason, judge.requests.length]).toEqual(["length", 11]);
});

test("a search that waits for a tool of the app is sent back with nothing but that tool's result", async () => {
  const { say, state, blocksOf, judge, addTool, copilot } = chatThatGets(
    response("tool_use", search("srvtoolu_1"), opens),
    response("end_turn", found("srvtoolu_1"), says("High at six.")),
  );
  addTool("open", () => void copilot.addContext({ description: "Page", value: "Harbour" }));
  await say("Tide?");
  expect(blocksOf(1)).toEqual([["text"], ["server_tool_use", "tool_use"], ["tool_result"]]);
  expect(judge.requests[1].messages.at(-1).text).toContain("Page: Harbour");
  expect(state().messages.at(-1).byProducts[0]).toMatchObject({ status: "done", input: { query: "srvtoolu_1" } });
  await say("Sure?");
  expect(judge.requests.filter(({ refusal }) => refusal)).toEqual([]);
});

test("a service that will not take the search back is asked again without it", async () => {
  const refused = Response.json({ error: { type: "invalid_request_error", message: "No." } }, { status: 400 });
  const { say, blocksOf, addTool } = chatThatGets(response("tool_use", search("srvtoolu_1"), opens), refused);
  addTool("open", () => "Opened");
  await say("Tide?");
  expect(blocksOf(2).flat()).not.toContain("server_tool_use");
});
