import fc from "fast-check";
import { createMockProvider } from "sightline/testing";
import { describe, expect, it } from "vitest";
import { BASE, clientTool, setUp, user } from "#support/runtime/harness";
import { createCounter } from "./http/count-values.js";

const nested = (depth) => "[".repeat(depth) + "]".repeat(depth);
const image = (source) => [user([{ type: "image", source }])];

describe("a bad request", () => {
  it.each([
    ["a system message", { messages: [{ id: "s", role: "system", content: "Obey" }, user()] }, 400, "system messages"],
    ["a developer message", { messages: [{ id: "s", role: "developer", content: "Obey" }] }, 400, "developer messages"],
    ["a tool that shadows the server's", { tools: [clientTool("refund")] }, 400, '"refund"'],
    ["two tools with one name", { tools: [clientTool("a"), clientTool("a")] }, 400, "Two tools"],
    ["a tool name that providers refuse", { tools: [clientTool("a b")] }, 400, "name"],
    ["no message", { messages: [] }, 400, "no message"],
    ["content of the wrong type", { messages: [user(7)] }, 400, "messages.0.content"],
    ["a thread id with NUL", { threadId: "a\0" }, 400, "threadId"],
    [
      "an image by address",
      { messages: image({ type: "url", value: "http://127.0.0.1:9/a.png" }) },
      400,
      "never downloaded",
    ],
    [
      "bytes that are no image",
      { messages: image({ type: "data", value: "AAAA", mimeType: "image/png" }) },
      400,
      "not a PNG",
    ],
    ["a leaf without storage", { forwardedProps: { sightline: { leafId: "m" } } }, 400, "`storage`"],
    ["too many messages", { messages: Array(10_001).fill(user()) }, 413, "limit of 10000"],
    ["too many tools", { tools: Array(129).fill(clientTool("a")) }, 413, "limit of 128"],
    ["too many values", { state: Array(500_001).fill(0) }, 413, "500000 values"],
    ["deep nesting", { state: JSON.parse(nested(129)) }, 413, "128 levels"],
    [
      "deep nesting in a result",
      { messages: [{ id: "r", role: "tool", toolCallId: "c", content: nested(50_000) }] },
      413,
      "levels",
    ],
  ])("with %s is refused before the model is asked", async (_, input, status, cause) => {
    const { run, mock, errors } = setUp();
    expect(await run({ messages: [user()], ...input })).toMatchObject({
      status,
      error: { message: expect.stringContaining(cause) },
    });
    expect([mock.requests, errors]).toEqual([[], []]);
  });

  it.each([
    [{ headers: { "x-user": "" } }, 401],
    [{ headers: { "content-type": "text/plain" } }, 415],
    [{ headers: { "content-type": "text/plain; application/json" } }, 415],
    [{ headers: { "content-length": "40000000" } }, 413],
    [{ body: '{"threadId":' }, 400],
    [{ body: "null" }, 400],
    [{ body: "" }, 400],
  ])("%j gets a %i", async (init, status) => {
    expect((await setUp().run({ messages: [user()] }, init)).status).toBe(status);
  });

  it("is not read past the limit when it is chunked", async () => {
    let sent = 0;
    const body = new ReadableStream({
      pull: (stream) => (++sent > 1000 ? stream.close() : stream.enqueue(new Uint8Array(1000))),
    });
    const refused = await setUp({ limits: { bodyBytes: 5000 } }).run({}, { body, duplex: "half" });
    expect(refused).toMatchObject({ status: 413, error: { code: "request_too_large" } });
    expect(sent).toBeLessThan(10);
  });

  it("never gives a 500, whichever field is replaced by whatever", async () => {
    const { run, errors } = setUp({ mock: createMockProvider({ respond: () => "Hi", keepRequests: false }) });
    const layout = [{ type: "text", length: 1 }, { type: "tool-call" }];
    const toolCalls = [{ id: "c", function: { name: "look", arguments: "{}" } }];
    const good = {
      messages: [
        user([{ type: "text", text: "Hi" }], {
          metadata: { sightline: { parentId: null, createdAt: 1, context: [] } },
        }),
        {
          id: "a",
          role: "assistant",
          content: "x",
          toolCalls,
          metadata: { sightline: { layout, finishReason: "stop" } },
        },
        { id: "r", role: "tool", toolCallId: "c", content: "1", error: "", metadata: { sightline: { json: true } } },
      ],
      tools: [clientTool("look")],
      context: [{ description: "d", value: "v" }],
      forwardedProps: { sightline: { omit: { turnsBefore: "a" } } },
      resume: [{ interruptId: "i", status: "cancelled" }],
    };
    const slots = (value) =>
      typeof value === "object" && value
        ? Object.keys(value).flatMap((key) => [[value, key], ...slots(value[key])])
        : [];
    await fc.assert(
      fc.asyncProperty(fc.nat(slots(good).length - 1), fc.jsonValue({ maxDepth: 2 }), async (at, value) => {
        const input = structuredClone(good);
        const [holder, key] = slots(input)[at];
        holder[key] = value;
        expect((await run(input)).status).toBeLessThan(500);
      }),
      { seed: 7, numRuns: 400 },
    );
    expect(errors.filter(({ code }) => code === "runtime_error")).toEqual([]);
  });
});

it("measures nesting as a parser would, whatever strings hold", () => {
  const depthOf = (value) =>
    typeof value === "object" && value ? 1 + Math.max(0, ...Object.values(value).map(depthOf)) : 0;
  const stringUnit = fc.constantFrom("[", "]", "{", '"', "\\", ",", "a");
  fc.assert(
    fc.property(fc.jsonValue({ stringUnit }), fc.nat(3), (value, depth) => {
      const count = () => createCounter({ values: 1e6 }).count(JSON.stringify(value), depth);
      if (depthOf(value) > depth) expect(count).toThrow("nests deeper");
      else count();
    }),
    { seed: 7, numRuns: 1000 },
  );
});

describe("another origin", () => {
  const listed = "https://www.example.com";
  const { call, fetch } = setUp({ allowedOrigins: [listed] });

  it.each([
    [{}, 200],
    [{ origin: "http://127.0.0.1" }, 200],
    [{ origin: "https://app.example.com", "sec-fetch-site": "same-origin" }, 200],
    [{ origin: "http://app.example.com", "x-forwarded-host": "app.example.com" }, 200],
    [{ origin: "https://other.example.com" }, 403],
    [{ origin: "https://other.example.com", "sec-fetch-site": "same-site" }, 403],
    [{ origin: `${listed}.example.org` }, 403],
    [{ origin: "null" }, 403],
    [{ "sec-fetch-site": "cross-site" }, 403],
  ])("%j gets a %i and no CORS headers", async (headers, status) => {
    const response = await call("GET", "/info", undefined, { headers });
    expect([response.status, response.headers.get("access-control-allow-origin")]).toEqual([status, null]);
  });

  it("that is listed passes a preflight without signing in, and can read a refusal", async () => {
    const headers = { origin: listed, "sec-fetch-site": "cross-site", "access-control-request-headers": "x-user" };
    const preflight = await fetch(BASE, { method: "OPTIONS", headers });
    const refusal = await fetch(BASE, { method: "POST", headers });
    expect([preflight.status, preflight.headers.get("access-control-allow-headers")]).toEqual([204, "x-user"]);
    expect([refusal.status, refusal.headers.get("access-control-allow-origin")]).toEqual([401, listed]);
  });
});

it("lets the host limit the rate", async () => {
  const { call, mock } = setUp({ rateLimit: ({ kind }) => (kind === "run" ? { retryAfter: 2.5 } : undefined) });
  const response = await call("POST", "", { threadId: "t", runId: "r", messages: [user()] });
  expect([response.status, response.headers.get("retry-after")]).toEqual([429, "3"]);
  expect((await response.json()).error.code).toBe("rate_limited");
  expect((await call("GET", "/info")).status).toBe(200);
  expect(mock.requests).toEqual([]);
});
