import { expect, test } from "vitest";
import { createEventStream } from "./event-stream.js";

const delta = (text) => ({ type: "TEXT_MESSAGE_CONTENT", messageId: "m", delta: text });
const end = { type: "TEXT_MESSAGE_END", messageId: "m" };

function open() {
  const stream = createEventStream(new Request("http://127.0.0.1/"), () => {});
  const reader = stream.response.body.getReader();
  async function nextWrite() {
    const frames = new TextDecoder().decode((await reader.read()).value).split("\n\n");
    return frames.filter(Boolean).map((frame) => JSON.parse(frame.slice("data: ".length)));
  }
  return { ...stream, nextWrite };
}

test("deltas that arrive together share a write, which waits for no later event", async () => {
  const { send, close, nextWrite } = open();
  send(delta("a"));
  send(delta("b"));
  expect(await nextWrite()).toEqual([delta("a"), delta("b")]);
  send(delta("c"));
  expect(await nextWrite()).toEqual([delta("c")]);
  close();
});

test("neither another event nor the end overtakes a delta", async () => {
  const { send, close, nextWrite } = open();
  send(delta("a"));
  send(end);
  send(delta("b"));
  close();
  expect(await nextWrite()).toEqual([delta("a"), end]);
  expect(await nextWrite()).toEqual([delta("b")]);
});
