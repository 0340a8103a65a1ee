import fc from "fast-check";
import { expect, test } from "vitest";
import { isMessage, messageShape } from "./message-shape.js";

const step = {
  id: "a",
  parentId: null,
  createdAt: 1,
  role: "assistant",
  content: [{ type: "text", text: "Hello" }],
  leftOut: { files: [{ id: "u", parts: [0, 1] }] },
};

test("a message may hold fields that a later release adds", () => {
  expect(isMessage({ ...step, mood: "good" })).toBe(true);
});

test.each([
  [{ id: "" }, "id"],
  [{ parentId: undefined }, "parentId"],
  [{ createdAt: Number.NaN }, "createdAt"],
  [{ role: "constructor" }, "role"],
  [{ content: [step.content[0], { type: "text" }] }, "content.1.text"],
  [{ content: [null] }, "content.0"],
  [{ usage: [] }, "usage"],
  [{ leftOut: { files: [{ id: "u", parts: [0, "1"] }] } }, "leftOut.files.0.parts.1"],
  [{ files: [{ type: "image", mediaType: "image/png", ref: "without a size" }] }, "files.0"],
])("%j is refused at %s", (change, path) => {
  expect(messageShape({ ...step, ...change }).join(".")).toBe(path);
});

test("no value in the place of a field throws, and any problem is laid at that field", () => {
  const field = fc.constantFrom("id", "parentId", "content", "summary", "leftOut", "byProducts", "files", "context");
  const check = (name, value) => (messageShape({ ...step, [name]: value }) ?? [name])[0] === name;
  fc.assert(fc.property(field, fc.anything(), check), { seed: 1, numRuns: 500 });
});
