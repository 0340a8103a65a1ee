import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, test, vi } from "vitest";
import { readStream, STALLED } from "./read-stream.js";

const never = () => new Promise(() => {});
const delta = { type: "text-delta", id: "0", delta: "a" };

/** A model that heeds no signal: it sends its parts, falls silent, and never finishes closing. */
function deafModel(...parts) {
  const cancel = vi.fn(never);
  const stream = new ReadableStream({ start: (output) => parts.forEach((part) => void output.enqueue(part)), cancel });
  return { doStream: async () => ({ stream }), cancel };
}

test("Stop ends a read that is under way, and closes the stream", async () => {
  const model = deafModel(delta);
  const stop = new AbortController();
  const parts = readStream(model, {}, 60_000, stop.signal);
  await parts.next();
  const reading = parts.next();
  stop.abort("Enough");
  await expect(reading).rejects.toBe("Enough");
  expect(model.cancel).toHaveBeenCalledOnce();
});

test("after Stop, parts that have already arrived are dropped", async () => {
  const stop = new AbortController();
  const parts = readStream(deafModel(delta, delta), {}, 60_000, stop.signal);
  await parts.next();
  stop.abort("Enough");
  await expect(parts.next()).rejects.toBe("Enough");
});

test.each([
  ["before", { doStream: never }],
  ["after", deafModel()],
])("silence %s the response begins is a stall", async (_, model) => {
  await expect(readStream(model, {}, 1, new AbortController().signal).next()).rejects.toBe(STALLED);
});

test("a finished request can be collected", async () => {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  async function finishOne() {
    const request = { prompt: [] };
    const model = deafModel(delta, { type: "finish" });
    for await (const _ of readStream(model, request, 60_000, new AbortController().signal));
    return new WeakRef(request);
  }
  const request = await finishOne();
  await vi.waitFor(async () => {
    await new Promise(setImmediate);
    collect();
    expect(request.deref()).toBeUndefined();
  });
});
