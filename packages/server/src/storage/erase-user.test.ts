import { postgresStorage } from "sightline/postgres";
import { afterAll, expect, test } from "vitest";
import { openDatabase } from "#support/runtime/database";
import { approve, refundCall, setUp, user } from "#support/runtime/harness";

const { db, close } = await openDatabase();
afterAll(close);
const storage = postgresStorage(db);
const IN_BROWSER = { sightline: { keepsHistory: true } };

const requestsOf = async (client) => (await client.call("GET", "/devtools/requests")).json();

/** Also for a table that a later migration adds. */
async function tablesThatName(userId) {
  const { rows } = await db.query(
    "select table_name from information_schema.columns where column_name = 'user_id' and table_schema = current_schema()",
  );
  const found = [];
  for (const { table_name: table } of rows) {
    if ((await db.query(`select from ${table} where strpos(user_id, $1) > 0`, [userId])).rows.length) found.push(table);
  }
  return found;
}

test("eraseUser leaves no row and no request of that user, ends their reply, and spares others", async () => {
  const app = setUp({ storage, devtools: () => true });
  const bob = app.as({ userId: "bob" });
  const deleted = app.as({ threadId: "deleted" });
  app.mock.reply("One", "Two", { toolCalls: [refundCall()] });
  for (const client of [bob, deleted]) await client.run({ messages: [user()] });
  await deleted.call("DELETE", "/threads/deleted");
  await app.as({ threadId: "local" }).run({ messages: [user()], forwardedProps: IN_BROWSER });
  await app.call("PUT", "/records/note/a", { value: 1 });
  const live = app.mock.stream();
  const running = await app.start({ messages: [user()] });
  await live.requested;
  expect(await tablesThatName(app.userId)).toHaveLength(4);

  await app.runtime.eraseUser(app.userId);
  await running.until();
  expect(await tablesThatName(app.userId)).toEqual([]);
  expect(await requestsOf(app)).toEqual([]);
  expect([(await bob.thread()).messages.length, (await requestsOf(bob)).length]).toEqual([2, 1]);
});

test("without storage it drops the user's approvals", async () => {
  const app = setUp();
  const question = user();
  app.mock.reply({ toolCalls: [refundCall()] });
  const { messages, outcome } = await app.run({ messages: [question] });
  await app.runtime.eraseUser(app.userId);
  await app.run({ messages: [question, ...messages], resume: [approve(outcome.interrupts[0])] });
  expect(app.refunds).toEqual([]);
});

test("it names what is missing", async () => {
  const { runtime } = setUp({ storage: { ...storage, deleteUser: undefined } });
  await expect(runtime.eraseUser("ada")).rejects.toThrow("`deleteUser`");
  await expect(runtime.eraseUser(undefined)).rejects.toThrow("the user's id");
});

test("an instance no longer shows the requests of a chat that another has deleted", async () => {
  const [app, other] = [setUp({ storage, devtools: () => true }), setUp({ storage })];
  app.mock.reply("One");
  await app.run({ messages: [user()] });
  const [{ id }] = await requestsOf(app);
  await app.as({ via: other.fetch }).call("DELETE", `/threads/${app.threadId}`);
  expect((await app.call("GET", `/devtools/request-body?id=${id}`)).status).toBe(404);
  expect(await requestsOf(app)).toEqual([]);
});
