import { postgresStorage } from "sightline/postgres";
import { afterAll, expect, test, vi } from "vitest";
import { openDatabase } from "#support/runtime/database";
import { setUp, user } from "#support/runtime/harness";
import { simpleTool } from "#support/runtime/loop";

const { db, close } = await openDatabase();
const storage = postgresStorage(db);
afterAll(close);

test("of 50 runs at once 20 start, another user's is not held up, and an ended run frees its place", async () => {
  const app = setUp();
  const replies = Array.from({ length: 20 }, () => app.mock.stream());
  const runs = await Promise.all(Array.from({ length: 50 }, () => app.start({ messages: [user()] })));
  expect(runs.filter(({ status }) => status === 429)).toHaveLength(30);
  await Promise.all(replies.map(({ requested }) => requested));

  app.mock.reply("Theirs", "Mine");
  expect((await app.as({ userId: "other" }).run({ messages: [user()] })).text).toBe("Theirs");
  for (const reply of replies) reply.finish();
  await Promise.all(runs.map((run) => run.until?.()));
  expect((await app.run({ messages: [user()] })).text).toBe("Mine");
});

test("a refused request holds no place, and the next run can follow an answer at once", async () => {
  const app = setUp({ limits: { runs: 1 }, onFinish: () => new Promise(() => {}) });
  app.mock.reply("One", "Two");
  expect((await app.run({ messages: "none" })).status).toBe(400);
  await (await app.start({ messages: [user()] })).until("RUN_FINISHED");
  expect((await app.start({ messages: [user()] })).status).toBe(200);
});

test("calls past a step's limit do not run, and the model is told", async () => {
  const execute = vi.fn();
  const app = setUp({ limits: { calls: 3 }, tools: { save: simpleTool(execute) } });
  app.mock.reply({ toolCalls: Array(5).fill({ name: "save" }) }, "Done");
  await app.run({ messages: [user()] });
  expect(execute).toHaveBeenCalledTimes(3);
  expect(app.mock.requests[1].texts.filter((text) => text.includes("may hold 3 calls"))).toHaveLength(2);
});

test("a user whose storage is full can read and delete, and then write again", async () => {
  const app = setUp({ storage, limits: { storedBytes: 20_000 } });
  const second = app.as({ threadId: "second" });
  app.mock.reply("One", "Theirs", "Two");
  await app.run({ messages: [user("x".repeat(20_000))] });

  const full = { status: 413, error: { code: "storage_full" } };
  for (const client of [app, second]) expect(await client.run({ messages: [user()] })).toMatchObject(full);
  expect((await app.call("PUT", "/threads/third", { title: "" })).status).toBe(413);
  expect((await app.thread()).messages).toHaveLength(2);
  expect((await app.as({ userId: "roomy" }).run({ messages: [user()] })).text).toBe("Theirs");
  await app.call("DELETE", `/threads/${app.threadId}`);
  expect((await second.run({ messages: [user()] })).text).toBe("Two");
});

test("of the searches that a user types during a slow one, only the last reaches the database", async () => {
  const asked = [];
  let finish;
  const slow = new Promise((resolve) => {
    finish = () => resolve([]);
  });
  const listThreads = (_, { search }) => (asked.push(search) === 1 ? slow : Promise.resolve([]));
  const app = setUp({ storage: { ...storage, listThreads } });
  const first = app.call("GET", "/threads?query=o");
  await vi.waitUntil(() => asked.length);
  const later = ["or", "ord", "orde"].map((query) => app.call("GET", `/threads?query=${query}`));
  await app.as({ userId: "other" }).call("GET", "/threads?query=theirs");
  finish();

  expect((await Promise.all([first, ...later])).map(({ status }) => status)).toEqual([200, 429, 429, 200]);
  expect(asked).toEqual(["o", "theirs", "orde"]);
});
