import { describe, expect, it } from "vitest";
import { collect, connect, results, system, tool, transports, user } from "#support/provider/sdk-models";

describe.each(transports)("replies on %s", (transport) => {
  it("streams text one delta at a time, with usage", async () => {
    const { mock, ask } = connect(transport);
    mock.reply({ text: ["Grüße, ", "world\n\n🌍"], usage: { inputTokens: 7, outputTokens: 3 } });
    const answer = await ask();
    const deltas = answer.parts.filter((part) => part.type === "text-delta" && part.delta).map((part) => part.delta);
    expect(deltas).toEqual(["Grüße, ", "world\n\n🌍"]);
    expect(answer).toMatchObject({ finish: "stop", errors: [] });
    expect(answer.usage).toMatchObject({ inputTokens: { total: 7 }, outputTokens: { total: 3 } });
  });

  it("streams reasoning, text and parallel calls, and takes them back", async () => {
    const { mock, ask } = connect(transport);
    const toolCalls = [{ name: "look", args: { at: "chart" }, id: "first" }, { name: "look" }];
    mock.reply({ reasoning: ["Let me ", "see"], text: "Looking", toolCalls }, "Blue");
    const start = [system("Be brief"), user("What colour?")];
    const first = await ask(start, { tools: [tool("look")] });
    expect(first).toMatchObject({ text: "Looking", finish: "tool-calls", errors: [] });
    expect(first.calls.map(({ input }) => input)).toEqual([{ at: "chart" }, {}]);

    const ids = first.calls.map(({ toolCallId }) => toolCallId);
    const second = await ask([...start, first.message, results(ids)], { tools: [tool("look")] });
    expect(second.text).toBe("Blue");
    // OpenAI's own Chat client has no reasoning.
    const reasoning = transport.endsWith("chat") ? [] : [{ type: "reasoning", text: "Let me see" }];
    expect(mock.requests[1]).toMatchObject({
      system: "Be brief",
      tools: ["look"],
      aborted: false,
      messages: [
        { role: "user", text: "What colour?" },
        {
          role: "assistant",
          parts: [
            ...reasoning,
            { type: "text", text: "Looking" },
            { type: "tool-call", id: "first", name: "look", args: { at: "chart" } },
            { type: "tool-call", id: ids[1], name: "look", args: {} },
          ],
        },
        { role: "tool", toolCallId: "first", text: "Done" },
        { role: "tool", toolCallId: ids[1], text: "Done" },
      ],
    });
  });

  it.each([
    ["length", "length"],
    ["refusal", "content-filter"],
  ])("finishes with %s", async (finish, unified) => {
    const { mock, ask } = connect(transport);
    mock.reply({ text: "So", finish });
    expect(await ask()).toMatchObject({ text: "So", finish: unified, errors: [] });
  });

  it("ends a cut reply with no finish reason from the service", async () => {
    const { mock, ask } = connect(transport);
    mock.reply({ text: "So", finish: "cut" });
    const answer = await ask();
    expect(answer.text).toBe("So");
    expect(answer.parts.find(({ type }) => type === "finish")?.finishReason.raw).toBeUndefined();
  });

  it("passes broken arguments on as the service would", async () => {
    const { mock, ask } = connect(transport);
    mock.reply({ toolCalls: [{ name: "look", args: '{"at":' }] });
    const expected = transport === "gemini" ? { calls: [], finish: "error" } : { calls: [{ input: '{"at":' }] };
    expect(await ask()).toMatchObject(expected);
  });

  it("fails with a status, headers and a body that the client can read", async () => {
    const { mock, ask } = connect(transport);
    mock.reply({ error: { status: 429, message: "Slow down", headers: { "retry-after": "2" } } });
    await expect(ask()).rejects.toMatchObject({
      statusCode: 429,
      message: "Slow down",
      isRetryable: true,
      responseHeaders: { "retry-after": "2" },
    });
  });

  it("delivers each hand-driven event before the next is sent", async () => {
    const { mock, open } = connect(transport);
    const live = mock.stream();
    const opening = open();
    expect((await live.requested).messages[0].text).toBe("Hi");
    live.text("One");
    const [watched, whole] = (await opening).tee();
    for await (const part of watched.values({ preventCancel: true })) if (part.delta === "One") break;
    live.toolCallStart({ name: "look", id: "a" });
    live.toolCallArgs('{"at":');
    live.toolCallArgs("1}");
    live.finish();
    expect(await collect(whole)).toMatchObject({ text: "One", calls: [{ toolCallId: "a", input: { at: 1 } }] });
  });

  it("fails in mid-stream", async () => {
    const { mock, ask } = connect(transport);
    const live = mock.stream();
    live.text("So");
    live.fail({ message: "Overheated" });
    const answer = await ask(undefined, { includeRawChunks: true });
    expect(answer.text).toBe("So");
    expect(answer.finish).not.toBe("stop");
    const raw = answer.parts.filter(({ type }) => type === "raw").map(({ rawValue }) => rawValue);
    expect(raw.map((chunk) => chunk?.error?.message)).toContain("Overheated");
    expect(answer.errors).not.toEqual([]);
  });

  it("notices an abort", async () => {
    const { mock, open } = connect(transport);
    const live = mock.stream();
    const stop = new AbortController();
    live.text("So");
    const stream = await open(undefined, { abortSignal: stop.signal });
    stop.abort();
    await live.aborted;
    await expect(collect(stream)).rejects.toMatchObject({ name: "AbortError" });
    expect(mock.requests[0].aborted).toBe(true);
  });
});
