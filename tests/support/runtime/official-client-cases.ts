import { HttpAgent } from "@ag-ui/client";
import { afterEach, expect, it, vi } from "vitest";
import { approve, BASE, clientTool, refundCall, user } from "./harness.js";
import { png } from "./loop.js";

/** The official AG-UI client, which checks the order of events and warns of fields that it does not know. */
export function officialClientCases(setUp) {
  afterEach(() => vi.restoreAllMocks());

  function connect(options) {
    const app = setUp(options);
    const { fetch, threadId, userId } = app;
    const agent = new HttpAgent({ url: BASE, fetch, threadId, headers: { "x-user": userId } });
    agent.addMessage(user());
    return { ...app, agent, warn: vi.spyOn(console, "warn") };
  }

  it.each(["responses", "anthropic"])(
    "round-trips signed reasoning, an image result and context (%#)",
    async (transport) => {
      const { agent, mock, warn } = connect({ transport });
      const input = { tools: [clientTool("look")], context: [{ description: "Page", value: "Orders" }] };
      mock.reply({ reasoning: "I should look", text: "Looking.", toolCalls: [{ name: "look" }] }, "Blue.");
      await agent.runAgent(input);
      const data = png().toString("base64");
      const toolCallId = agent.messages[1].toolCalls[0].id;
      const content = [{ type: "image", source: { type: "data", value: data, mimeType: "image/png" } }];
      agent.addMessage({ id: "result", role: "tool", toolCallId, content });
      await agent.runAgent(input);

      const [first, second] = mock.requests;
      expect(first.texts.join()).toContain("Page: Orders");
      expect(second.refusal).toBeUndefined();
      expect(second.messages[1].parts.map(({ type }) => type)).toEqual(["reasoning", "text", "tool-call"]);
      expect(second.images).toMatchObject([{ data, location: "tool-result" }]);
      expect(second.texts.join().match(/Page: Orders/g)).toHaveLength(1);
      expect(agent.messages.at(-1).content).toBe("Blue.");
      expect(warn).not.toHaveBeenCalled();
    },
  );

  it("answers interrupts", async () => {
    const { agent, mock, refunds, warn } = connect();
    mock.reply({ toolCalls: [refundCall(1), refundCall(2)] }, "One sent.");
    await agent.runAgent();
    const [first, second] = agent.pendingInterrupts;
    await agent.runAgent({ resume: [approve(first), { interruptId: second.id, status: "cancelled" }] });
    expect(refunds).toMatchObject([{ amount: 1 }]);
    expect(agent.messages.map(({ role }) => role)).toEqual(["user", "assistant", "tool", "tool", "assistant"]);
    expect(agent.pendingInterrupts).toEqual([]);
    expect(warn).not.toHaveBeenCalled();
  });

  it("goes on after a call that was cut off, which the model does not see again", async () => {
    const { agent, mock } = connect();
    const live = mock.stream();
    live.text("Let me");
    live.toolCallStart({ name: "refund" });
    live.toolCallArgs('{"amo');
    live.cut();
    const failures = [];
    await agent.runAgent({}, { onRunErrorEvent: ({ event }) => void failures.push(event.code) });
    mock.reply("Sorry.");
    agent.addMessage(user("Go on"));
    await agent.runAgent();
    expect(failures).toEqual(["stream_interrupted"]);
    expect(mock.requests[1].messages.map(({ text }) => text)).toEqual(["Hi", "Let me", "Go on"]);
  });
}
