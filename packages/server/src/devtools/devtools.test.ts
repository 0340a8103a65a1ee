import "fake-indexeddb/auto";
import fc from "fast-check";
import { browserStorage, createCopilot } from "sightline/client";
import { expect, onTestFinished, test, vi } from "vitest";
import { transports } from "#support/provider/models";
import { mockRuntime } from "#support/runtime/mock-runtime";
import { createRequestLog } from "./request-log.js";

const URL = "http://127.0.0.1/api/copilot";

function setUp(options = {}) {
  const errors = [];
  const { mock, fetch } = mockRuntime({
    system: "THE SYSTEM PROMPT",
    authenticate: (request) => request.headers.get("x-user"),
    devtools: ({ userId }) => userId !== "eve",
    onError: (error) => errors.push(error),
    ...options,
  });
  const get = (user, path) => fetch(`${URL}/devtools/${path}`, { headers: user ? { "x-user": user } : {} });
  function chatOf(user, storage) {
    const copilot = createCopilot({ runtimeUrl: URL, fetch, storage, headers: { "x-user": user }, onError() {} });
    onTestFinished(copilot.dispose);
    return copilot;
  }
  const list = async (user) => (await get(user, "requests")).json();
  return { mock, errors, get, list, chatOf };
}

test.each(transports)(
  "%s: the body is the one that the provider got, refused or not, with no key",
  async (transport) => {
    const { mock, get, list, chatOf } = setUp({ transport });
    mock.reply("Hello.", { error: { status: 400, message: "No." } });
    const chat = chatOf("ada");
    await chat.send("Hi");
    await chat.send("Again");

    const requests = (await list("ada")).reverse();
    const { threadId, messages } = chat.store.getState();
    expect(requests).toMatchObject([{ threadId, stepId: messages[1].id, purpose: "reply" }, { refusedWith: 400 }]);
    for (const [at, { id }] of requests.entries()) {
      const body = await (await get("ada", `request-body?id=${id}`)).text();
      expect(body).toBe(JSON.stringify(mock.requests[at].body));
      expect(body + JSON.stringify(requests)).not.toContain("sk-test-key");
    }
  },
);

test("a user sees only their own requests, and only while the function allows them", async () => {
  const allowed = new Set(["ada", "bob"]);
  const { mock, get, list, chatOf } = setUp({ devtools: async ({ userId }) => allowed.has(userId) });
  mock.reply("One.", "Two.");
  await chatOf("ada").send("Hi");
  await chatOf("eve").send("Hi");
  const [{ id }, ...more] = await list("ada");
  expect(more).toEqual([]);
  expect(await list("bob")).toEqual([]);
  const statusFor = async (user) => (await get(user, `request-body?id=${id}`)).status;
  expect(await Promise.all(["ada", "bob", "eve", undefined].map(statusFor))).toEqual([200, 404, 403, 401]);

  allowed.delete("ada");
  allowed.add("eve");
  expect(await statusFor("ada")).toBe(403);
  // Nothing was kept while she was not allowed.
  expect(await list("eve")).toEqual([]);
});

test("a chat's requests go when it is deleted, and all go when the device is erased", async () => {
  const { mock, list, chatOf } = setUp();
  mock.reply("One.", "Two.");
  const storage = browserStorage({ scope: "ada" });
  const chat = chatOf("ada", storage);
  await chat.send("Hi");
  const { threadId } = chat.store.getState();
  await chat.newThread();
  await chat.send("Again");
  await chat.deleteThread(chat.store.getState().threadId);
  await expect.poll(() => list("ada")).toMatchObject([{ threadId }]);
  await storage.erase();
  await expect.poll(() => list("ada")).toEqual([]);
});

test.each([
  ["is not given", undefined, 0],
  ["gives anything but true", () => "false", 0],
  ["throws", () => JSON.parse("{"), 3],
])("nothing is shown if the function %s, and the chat works", async (_, devtools, reported) => {
  const { mock, get, chatOf, errors } = setUp({ devtools });
  mock.reply("Hello.");
  const chat = chatOf("ada");
  await chat.send("Hi");
  expect(chat.store.getState().messages).toHaveLength(2);
  for (const path of ["requests", "tools"]) expect((await get("ada", path)).status).toBe(403);
  expect(errors).toHaveLength(reported);
});

test("`devtools: true` is refused, since it names nobody", () => {
  expect(() => mockRuntime({ devtools: true })).toThrow("a function as `devtools`");
});

test("the request for a summary is listed too", async () => {
  const { mock, list, chatOf } = setUp({ modelOptions: { contextTokens: 4000 } });
  mock.reply(...Array(20).fill("Noted."));
  const chat = chatOf("ada");
  for (let turn = 0; turn < 6; turn++) await chat.send("word ".repeat(700));
  const requests = await list("ada");
  expect(requests).toHaveLength(mock.requests.length);
  expect(requests.map(({ purpose }) => purpose)).toContain("summary");
});

const sent = (body) => ({ purpose: "reply", stepId: "s", model: { provider: "p", id: "m" }, sentAt: Date.now(), body });

test("the credentials of an MCP server that the provider calls are left out", () => {
  const log = createRequestLog();
  const tools = [{ type: "mcp", headers: { key: "SECRET" }, authorization: "SECRET" }, { parameters: { headers: 1 } }];
  log.add(
    { userId: "ada", threadId: "t" },
    sent(JSON.stringify({ tools, mcp_servers: [{ authorization_token: "SECRET" }] })),
  );
  const [{ body }] = log.of("ada");
  expect(body).not.toContain("SECRET");
  expect(JSON.parse(body).tools[1]).toEqual(tools[1]);
});

test("a request that was under way when its chat was deleted is not kept", () => {
  const log = createRequestLog();
  const request = sent({});
  log.forget("ada", "t");
  for (const threadId of ["t", "u"]) log.add({ userId: "ada", threadId }, request);
  expect(log.of("ada")).toMatchObject([{ threadId: "u" }]);
});

test("the log stays within its limits, and always lists the newest request", () => {
  const limits = { perUser: 3, requests: 5, characters: 100, ms: 1000 };
  const users = ["ada", "bob", "cy"];
  const additions = fc.array(fc.tuple(fc.constantFrom(...users), fc.nat(130)), { size: "medium" });
  fc.assert(
    fc.property(additions, (all) => {
      const log = createRequestLog({ ...limits, ms: Infinity });
      for (const [at, [userId, size]] of all.entries()) {
        log.add({ userId, threadId: `${at}` }, sent(["x".repeat(size)]));
        const kept = users.flatMap((user) => log.of(user));
        expect(log.of(userId)[0].summary.threadId).toBe(`${at}`);
        expect(log.of(userId).length).toBeLessThanOrEqual(limits.perUser);
        expect(kept.length).toBeLessThanOrEqual(limits.requests);
        expect(kept.map(({ body }) => body).join("").length).toBeLessThanOrEqual(limits.characters);
      }
    }),
    { seed: 26, numRuns: 30 },
  );

  const log = createRequestLog(limits);
  log.add({ userId: "ada", threadId: "t" }, sent({}));
  vi.useFakeTimers({ now: Date.now() + 1001 });
  onTestFinished(() => vi.useRealTimers());
  expect(log.of("ada")).toEqual([]);
});
