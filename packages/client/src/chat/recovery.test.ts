import { expect, onTestFinished, test, vi } from "vitest";
import { filesOf } from "#core/files/file-parts";
import { imageTool, stack } from "#support/engine/stack";
import { calls } from "#support/provider/tool-calls";

async function withImage(setup, raw) {
  const all = stack(setup);
  all.addTool("look", imageTool(setup?.bytes, raw));
  all.mock.reply(calls("look"), "Seen");
  await all.copilot.send("Look");
  return all;
}

test("a 500 KB image reaches the provider once, in the tool result, and never as text", async () => {
  const { mock } = await withImage({ bytes: 500_000 });
  const { images, texts, messages } = mock.requests[1];
  expect(images.map(({ location }) => location)).toEqual(["tool-result"]);
  expect(messages.map(({ role }) => role)).toEqual(["user", "assistant", "tool"]);
  expect(texts.join().length).toBeLessThan(100);
});

test("on Chat, a native image fails before any request, and the person can go on without it", async () => {
  const { copilot, mock, state, said } = await withImage({ client: { model: "chat" } });
  expect([state().error.code, state().recovery, mock.requests.length]).toEqual([
    "unsupported_tool_image",
    "omit-files",
    1,
  ]);
  await copilot.recover();
  expect([said().at(-1), mock.requests[1].images]).toEqual(["Seen", []]);
});

test("images left out for a text-only model are sent again after switching back", async () => {
  const { copilot, mock, options, said } = await withImage();
  options.model = "textOnly";
  mock.reply("Blind", "Sighted");
  await copilot.send("And now?");
  await copilot.recover();
  options.model = "responses";
  await copilot.send("And now?");
  expect(said().at(-1)).toBe("Sighted");
  expect(mock.requests.map(({ images }) => images.length)).toEqual([0, 1, 0, 1]);
});

test.each([
  ["the provider", { limits: { maxImageBytes: 1000 } }],
  ["a proxy", { bodyCap: 5000 }],
])("an image that %s refuses does not block the thread, and stays in it", async (_, setup) => {
  const { copilot, mock, state, said } = await withImage({ ...setup, bytes: 9000 });
  expect(state().recovery).toBe("omit-files");
  await copilot.recover();
  mock.reply("Still here");
  await copilot.send("Text");
  expect(said().slice(-3)).toEqual(["Seen", "Text", "Still here"]);
  expect(state().messages.flatMap(filesOf)).toHaveLength(1);
});

test("after 50 screenshots each request is under 4 MB, holds the newest, and has whole pairs", async () => {
  const { copilot, mock, state, bodies, addTool } = stack();
  addTool("look", imageTool(570_000));
  for (let turn = 0; turn < 50; turn++) {
    mock.reply(calls("look"), "Seen");
    await copilot.send("Look");
    const { images, refusal } = mock.requests.splice(0).at(-1);
    expect(refusal).toBeUndefined();
    expect(images.at(-1).data === state().messages.flatMap(filesOf)[turn].data).toBe(true);
    expect(Math.max(...bodies.splice(0).map(({ length }) => length))).toBeLessThan(3_500_000);
  }
  expect(state().warnings.map(({ code }) => code)).toContain("files_omitted");
}, 120_000);

test("an overflow that cannot be summarised offers to go on without the oldest turns, which stay on screen", async () => {
  const { copilot, mock, state, said } = stack({ limits: { contextTokens: 1000 } });
  mock.reply("A", "B", { error: { status: 503 } }, "C");
  for (const letter of "abc") await copilot.send(letter.repeat(1500));
  expect([state().error.code, state().recovery]).toEqual(["context_overflow", "omit-turns"]);
  await copilot.recover();
  expect(said().map((text) => text[0])).toEqual([..."aAbBcC"]);
  expect(mock.requests.at(-1).messages.map(({ text }) => text[0])).toEqual([..."bBc"]);
});

test("a stream that ends early is an error, and Retry keeps what had arrived as a branch", async () => {
  const { copilot, mock, state, said } = stack();
  mock.reply({ text: "Half", finish: "cut" }, "Whole");
  await copilot.send("Go");
  expect([state().error.code, state().messages[1].finishReason, said()]).toEqual([
    "stream_interrupted",
    undefined,
    ["Go", "Half"],
  ]);
  await copilot.retry();
  expect(said()).toEqual(["Go", "Whole"]);
  expect([...state().branches.values()].map(({ length }) => length)).toEqual([2]);
});

test("a reply cut off by length can be continued, on Anthropic too", async () => {
  const { copilot, mock, state, said } = stack({ client: { model: "anthropic" } });
  mock.reply({ text: "One", finish: "length" }, "Two");
  await copilot.send("Count");
  expect(state().canContinue).toBe(true);
  await copilot.continueReply();
  expect([said(), state().canContinue]).toEqual([["Count", "One", "Two"], false]);
});

test("headers are asked again once after a 401", async () => {
  const headers = vi.fn(async ({ refresh }) => ({ authorization: refresh ? "new" : "old" }));
  let accepted = "new";
  const authenticate = (request) => (request.headers.get("authorization") === accepted ? "ada" : null);
  const { copilot, mock, said, state } = stack({ client: { headers }, runtime: { authenticate } });
  mock.reply("Hello");
  await copilot.send("Hi");
  expect(said()).toEqual(["Hi", "Hello"]);
  accepted = "none";
  await copilot.send("Again");
  expect([state().error.code, headers.mock.calls.length]).toEqual(["unauthorized", 4]);
});

test("a page in place of the Runtime names the cause", async () => {
  const { copilot, state } = stack({
    client: { fetch: async () => new Response("<html>", { headers: { "content-type": "text/html" } }) },
  });
  await copilot.send("Hi");
  expect(state().error.message).toContain("runtimeUrl");
});

test("a connection that goes silent ends the turn", async () => {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  onTestFinished(vi.useRealTimers);
  const { copilot, mock, options, state, until } = stack();
  const { fetch } = options;
  // Like a dead link, this passes neither heartbeats nor the end.
  const dropHeartbeats = new TransformStream({ transform: (chunk, out) => chunk[0] !== 58 && out.enqueue(chunk) });
  options.fetch = (...args) =>
    fetch(...args).then((response) => new Response(response.body.pipeThrough(dropHeartbeats), response));
  mock.stream().text("Half");
  const sending = copilot.send("Go");
  await until(({ messages }) => messages.length === 2);
  vi.advanceTimersByTime(60_000);
  await sending;
  expect(state().error.code).toBe("stream_interrupted");
});

test("a thread of 1,200 messages is sent whole", async () => {
  const initialMessages = Array.from({ length: 1200 }, (_, at) => ({
    role: at % 2 ? "assistant" : "user",
    content: `é${at}`,
  }));
  const { copilot, mock, bodies } = stack({ client: { initialMessages } });
  mock.reply("A summary", "Read");
  await copilot.send("Go");
  expect((await new Response(bodies[0]).json()).messages.map(({ content }) => content)).toEqual([
    ...initialMessages.map(({ content }) => content),
    "Go",
  ]);
});
