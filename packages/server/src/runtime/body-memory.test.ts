import { fork } from "node:child_process";
import { once } from "node:events";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { png } from "#support/runtime/loop";

const instance = fork("tests/support/runtime/capped-instance.ts", {
  execArgv: ["--import=tsx", "--max-old-space-size=256"],
});
const [port] = await once(instance, "message");
afterAll(() => instance.kill());

const MANY = "<many>";
const user = (content, sightline) => ({ id: "u", role: "user", content, metadata: { sightline } });
const step = (toolCalls, sightline) => ({ id: "a", role: "assistant", toolCalls, metadata: { sightline } });
const call = (id, json) => ({ id: `c${id}`, function: { name: "t", arguments: json } });
const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const list = (count, item) => `[${`${item},`.repeat(count - 1)}${item}]`;

/** `MANY` in the input stands for the JSON text `many`, which this process then need not hold as values. */
async function send(input, many = "") {
  const body = JSON.stringify({ threadId: "t", runId: "r", messages: [user("Hi")], ...input });
  const response = await fetch(`http://127.0.0.1:${port}/api/copilot`, {
    method: "POST",
    headers: { "content-type": "application/json", connection: "close" },
    body: body.replace(`"${MANY}"`, () => many),
  });
  const text = await response.text();
  return response.ok ? /RUN_(FINISHED|ERROR)/.exec(text)[0] : response.status;
}

test.each([
  ["990,000 numbers as content", () => [{ messages: [user(MANY)] }, list(990_000, "1")]],
  ["490,000 numbers as content", () => [{ messages: [user(MANY)] }, list(490_000, "1")]],
  ["490,000 empty tools", () => [{ tools: MANY }, list(490_000, "{}")]],
  ["240,000 empty context entries", () => [{ context: MANY }, list(240_000, "{}")]],
  ["22 calls of 490,000 values", () => [{ messages: [step(times(22, (at) => call(at, list(490_000, "1"))))] }]],
])(
  "%s is refused",
  async (_, make) => {
    expect(await send(...make())).toBe(413);
  },
  120_000,
);

test.each([
  ["30 million characters, one of them wide", () => [{ messages: [user(`中${"x".repeat(30e6)}`)] }]],
  [
    "an image of 20 MiB",
    () => {
      const source = { type: "data", value: png(4, 4, 20 * 2 ** 20 - 200).toString("base64") };
      return [
        {
          messages: [
            user([
              { type: "text", text: "中" },
              { type: "image", source },
            ]),
          ],
        },
      ];
    },
  ],
  [
    "a text file of 23 MB",
    () => {
      const source = {
        type: "data",
        mimeType: "text/plain",
        value: Buffer.from(`中${"x\r\n".repeat(7.6e6)}`).toString("base64"),
      };
      return [{ messages: [user([{ type: "document", source }])] }];
    },
  ],
  ["240,000 objects in arguments", () => [{ messages: [step([call(0, `{"a":${list(240_000, "{}")}}`)])] }]],
  ["240,000 objects in a schema", () => [{ tools: [{ name: "t", parameters: { anyOf: MANY } }] }, list(240_000, "{}")]],
  ["160,000 parts", () => [{ messages: times(30, () => user(Array(5400).fill({ type: "text", text: "x" }))) }]],
  [
    "75,000 calls",
    () => [{ messages: times(25, (id) => ({ ...step(times(3000, () => call(0, ""))), id: `a${id}` })) }],
  ],
])(
  "%s is served",
  async (_, make) => {
    expect(await send(...make())).toBe("RUN_FINISHED");
  },
  120_000,
);

test("a long list of anything, anywhere, is served or refused", async () => {
  const places = [
    ...["tools", "context", "resume", "state", "messages"].map((field) => ({ [field]: MANY })),
    { forwardedProps: { sightline: { context: MANY } } },
    { tools: [{ name: "t", parameters: { type: "array", items: MANY } }] },
    { messages: [user(MANY)] },
    { messages: [user("Hi", { context: MANY })] },
    { messages: [user("Hi", { summary: { text: "", through: "", files: MANY } })] },
    { messages: [step(MANY)] },
    { messages: [step([], { layout: MANY })] },
    { messages: [step([], { leftOut: { cuts: MANY } })] },
    { messages: [step([], { layout: [{ type: "tool-call", providerMetadata: { result: MANY, state: MANY } }] })] },
  ];
  const valid = [
    user("x"),
    call(0, "{}"),
    { type: "text", text: "x", length: 1 },
    { description: "d", value: "v" },
    { id: "u", keep: -1 },
  ];
  const item = fc.oneof(fc.json({ maxDepth: 2 }), fc.constantFrom(...valid.map((each) => JSON.stringify(each))));
  const count = fc.constantFrom(100, 3000, 9000, 19_000, 100_000, 490_000);

  async function check(input, text, wanted) {
    const many = list(Math.min(wanted, Math.floor(5e6 / text.length)), text);
    expect([400, 409, 413, "RUN_FINISHED"]).toContain(await send(input, many));
  }
  const numRuns = Number(process.env.BODY_RUNS ?? 60);
  await fc.assert(fc.asyncProperty(fc.constantFrom(...places), item, count, check), {
    seed: 1230,
    numRuns,
    endOnFailure: true,
  });
}, 600_000);
