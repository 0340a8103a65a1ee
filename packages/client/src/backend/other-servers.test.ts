import { EventSchemas, RunAgentInputSchema } from "@ag-ui/core/schemas";
import { expect, test } from "vitest";
import { start } from "../test-support/stack.js";

/** An AG-UI server that knows nothing of Sightline. Both directions pass the official schemas. */
function plainServer(respond) {
  const inputs = [];
  async function fetch(_, init) {
    const input = RunAgentInputSchema.parse(JSON.parse(init.body));
    const ids = { threadId: input.threadId, runId: input.runId };
    const events = [
      { type: "RUN_STARTED", ...ids },
      ...respond(inputs.push(input), input),
      { type: "RUN_FINISHED", ...ids },
    ];
    const body = events.map((event) => `data: ${JSON.stringify(EventSchemas.parse(event))}\r\n\r\n`).join("");
    return new Response(body, { headers: { "content-type": "text/event-stream" } });
  }
  return { inputs, ...start({ runtimeUrl: "http://127.0.0.1/agent", fetch, onError() {} }) };
}

const says = (messageId, delta) => [
  { type: "TEXT_MESSAGE_START", messageId, role: "assistant" },
  { type: "TEXT_MESSAGE_CONTENT", messageId, delta },
  { type: "TEXT_MESSAGE_END", messageId },
];
const callChunk = (toolCallId, toolCallName) => ({ type: "TOOL_CALL_CHUNK", toolCallId, toolCallName, delta: "{}" });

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
  await copilot.send("Find it");
  expect(said()).toEqual(["Find it", "Looking|search()", "=search", "open()", "=open", "Opened"]);
  expect(state().messages[2].result).toEqual({ hits: 2 });
  expect(inputs[1].messages.at(-1)).toMatchObject({ role: "tool", toolCallId: "b", content: "ok" });
  expect(inputs[0].context).toEqual([{ description: "Page", value: "Orders" }]);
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
