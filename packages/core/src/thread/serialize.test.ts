import fc from "fast-check";
import { expect, test } from "vitest";
import { imagePart, jpeg } from "#support/data/images";
import { anyHistory, chain, step, user } from "#support/data/threads";
import { deserializeThread, serializeThread } from "./serialize.js";

test("any thread comes back byte for byte, however the file was saved", () => {
  fc.assert(
    fc.property(anyHistory, (messages) => {
      const thread = { id: "t", title: "T", createdAt: 1, updatedAt: 2, messages };
      const json = serializeThread(thread);
      const resaved = `\ufeff${JSON.stringify(JSON.parse(json), null, 2).replaceAll("\n", "\r\n")}\r\n`;
      for (const file of [json, resaved]) expect(JSON.stringify(deserializeThread(file))).toBe(JSON.stringify(thread));
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("short messages are completed, and a message whose parent is elsewhere follows the one before", () => {
  const [, reply] = chain(user("unsaved"), step("Hello"));
  const { title, messages } = deserializeThread(serializeThread([{ role: "user", content: " Hi\nthere " }, reply]));
  expect(title).toBe("Hi there");
  expect(messages[1]).toEqual({ ...reply, parentId: messages[0].id });
});

const good = () => JSON.parse(serializeThread(chain(user("Hi", imagePart()), step("Hello"))));
const edited = (change) => {
  const file = good();
  change(file.threads[0].messages, file);
  return JSON.stringify(file);
};

test.each([
  [/not JSON/, JSON.stringify(good()).slice(0, -5)],
  [/not a Sightline export/, "null"],
  [/format version 4/, edited((_, file) => Object.assign(file, { version: 4 }))],
  [/threads.0.messages.1.content/, edited(([, reply]) => Object.assign(reply, { content: "[object Object]" }))],
  [/cycle/, edited(([first]) => Object.assign(first, { parentId: "m1" }))],
  [/parent of message m1/, edited(([, reply]) => Object.assign(reply, { parentId: "gone" }))],
  [/two messages/, edited(([, reply]) => Object.assign(reply, { id: "m0" }))],
  [/not image\/png/, edited(([first]) => Object.assign(first.content[1], { data: jpeg().toString("base64") }))],
])("a bad file names its cause: %s", (cause, json) => {
  expect(() => deserializeThread(json)).toThrow(
    expect.objectContaining({ code: "invalid_thread", message: expect.stringMatching(cause) }),
  );
});

test("a thread whose images are still in storage is refused, not saved without them", () => {
  const stored = { type: "image", mediaType: "image/png", ref: "r", size: 5 };
  expect(() => serializeThread(chain(user(stored)))).toThrow(/exportThreads/);
});
