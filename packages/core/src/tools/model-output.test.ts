import { describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { imagePart, jpeg, png } from "#support/data/images";
import { call, text } from "#support/data/threads";
import { displayCopy } from "./display-copy.js";
import { mapToolResult } from "./model-output.js";
import { checkCall, executeCall } from "./run-tool.js";

const image = imagePart();
const other = imagePart({ seed: 1 });
const attached = {
  success: true,
  addAsUserMessage: true,
  message: "Page",
  data: { attachment: { type: "image", data: other.data, mimeType: "image/png" } },
};
const content = (...parts) => ({ type: "content", content: parts });

describe("precedence", () => {
  test.each([
    ["a mapper over the rest", { ...attached, _aiContent: [other] }, () => content(image), content(image), "either"],
    ["a text-only mapper suppresses the attachment", attached, () => text("Seen"), text("Seen"), undefined],
    ["_aiContent over the attachment", { ...attached, _aiContent: [image] }, undefined, content(image), "either"],
    [
      "_aiContent alone",
      { success: true, _aiContent: [text("A"), image] },
      undefined,
      content(text("A"), image),
      undefined,
    ],
    ["the attachment", attached, undefined, content(text("Page"), other), "user-turn"],
    [
      "a failure is data",
      { success: false, _aiContent: [] },
      undefined,
      { type: "json", value: { success: false, _aiContent: [] } },
      undefined,
    ],
    ["an array like content is data", [image], undefined, { type: "json", value: [image] }, undefined],
    ["a string is text", "Done", undefined, text("Done"), undefined],
    ["nothing is null", undefined, undefined, { type: "json", value: null }, undefined],
  ])("%s", (_, raw, mapper, modelOutput, imageDelivery) => {
    const mapped = mapToolResult(raw, mapper);
    expect([mapped.modelOutput, mapped.imageDelivery]).toEqual([modelOutput, imageDelivery]);
  });
});

test("the bytes decide the media type", () => {
  const { modelOutput } = mapToolResult(0, () => content({ type: "image", data: jpeg(), mediaType: "image/png" }));
  expect(modelOutput.content[0].mediaType).toBe("image/jpeg");
});

test("values that JSON would mangle stay readable", () => {
  const raw = {
    a: new Uint8Array(3),
    b: Buffer.alloc(2),
    c: 5n,
    d: new Map([["k", 1]]),
    e: new Set([1]),
    f: new Date(0),
  };
  const value = {
    a: "[3 bytes of binary data]",
    b: "[2 bytes of binary data]",
    c: "5",
    d: { k: 1 },
    e: [1],
    f: "1970-01-01T00:00:00.000Z",
  };
  expect(mapToolResult(raw).modelOutput.value).toEqual(value);
  expect(displayCopy(raw)).toEqual(value);
});

test("the display copy has no image bytes, survives a cycle, and is capped with its later fields kept", () => {
  const raw = {
    shot: image.data,
    url: `data:image/png;base64,${image.data}`,
    rows: Array(1e5).fill({ a: "x" }),
    total: 9,
  };
  raw.self = raw;
  const copy = displayCopy(raw);
  expect(copy).toMatchObject({ shot: "[image]", url: "[image]", total: 9, self: "[…]" });
  expect(copy.rows.length).toBeGreaterThan(1000);
  expect(JSON.stringify(copy).length).toBeLessThan(70_000);
});

describe("running a tool", () => {
  const run = (definition, { keepRaw = false, signal = new AbortController().signal } = {}) =>
    executeCall(
      definition,
      { step: { id: "s", createdAt: 0 }, part: call("c") },
      {},
      { signal, toolCallId: "c" },
      keepRaw,
    );
  const execute = () => ({ secret: "hunter2", bytes: png() });

  test.each([
    ["throws", () => JSON.parse("{"), "invalid_tool_output"],
    ["is async", () => Promise.reject(new Error("late")), "invalid_tool_output"],
    ["returns a bare array", () => [image], "invalid_tool_output"],
    ["gives an address", () => content({ type: "image", data: "https://example.test/a.png" }), "invalid_image"],
    ["gives too much text", () => text("x".repeat(500_001)), "invalid_tool_output"],
  ])("a mapper that %s gives an error, never the raw value", async (_, toModelOutput, code) => {
    const { message, error } = await run({ execute, toModelOutput }, { keepRaw: true });
    expect([message.error.code, error.code]).toEqual([code, code]);
    expect(JSON.stringify(message)).not.toContain("hunter2");
  });

  test("a mapped result has a display copy only on request, and the mapper runs once", async () => {
    const toModelOutput = vi.fn(() => text("Done"));
    expect((await run({ execute, toModelOutput })).message).not.toHaveProperty("result");
    expect(toModelOutput).toHaveBeenCalledOnce();
    expect((await run({ execute, toModelOutput }, { keepRaw: true })).message.result.secret).toBe("hunter2");
  });

  test("Stop ends a tool that ignores its signal", async () => {
    const controller = new AbortController();
    const running = run({ execute: () => new Promise(() => {}) }, { signal: controller.signal });
    controller.abort();
    expect((await running).message.error.code).toBe("cancelled");
  });

  test("arguments are validated and transformed, and problems name the field", async () => {
    const definition = { parameters: z.object({ n: z.number().default(1) }), needsApproval: ({ n }) => n > 1 };
    expect(await checkCall(definition, call("c", "t", ""))).toEqual({ args: { n: 1 }, needsApproval: false });
    expect(await checkCall(definition, call("c", "t", '{"n":2}'))).toEqual({ args: { n: 2 }, needsApproval: true });
    await expect(checkCall(definition, call("c", "t", '{"n":"x"}'))).rejects.toThrow(/n: .*number/);
    await expect(checkCall(definition, call("c", "t", '{"n":'))).rejects.toThrow(/not valid JSON/);
    await expect(checkCall(undefined, call("c", "t"))).rejects.toMatchObject({ code: "unknown_tool" });
  });
});
