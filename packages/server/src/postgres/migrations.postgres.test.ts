import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { postgresStorage } from "sightline/postgres";
import { expect, onTestFinished, test } from "vitest";
import { openSchema } from "#support/runtime/database";

/** `MIGRATION_ROWS=200000` measures it on a large table. */
const ROWS = Number(process.env.MIGRATION_ROWS ?? 2000);
const THREADS = ROWS / 20;

async function open() {
  const { db, close } = await openSchema();
  onTestFinished(close);
  return db;
}

async function openVersion1() {
  const db = await open();
  await db.query(JSON.parse(readFileSync("tests/fixtures/postgres-v1.json", "utf8")).schema);
  await db.query(`insert into sightline_threads select 'ada', n, 'Größe', 'größe', 1, 1, '{}', 0
                  from generate_series(1, ${THREADS}) n`);
  await db.query(`insert into sightline_messages select 'ada', n % ${THREADS} + 1, n, null, n, 'user', 'the **café** no. ' || n || '.', '{}'
                  from generate_series(1, ${ROWS}) n`);
  return db;
}

/** The statements of format version 1 that touch both tables, which they lock in either order. */
const OLD_RELEASE = [
  `with thread as (update sightline_threads set updated_at = updated_at + 1 where user_id = 'ada' and id = $1 returning user_id, id)
   insert into sightline_messages (user_id, thread_id, id, parent_id, created_at, role, search_text, metadata)
   select user_id, id, gen_random_uuid(), null, 1, 'user', 'late', '{}' from thread on conflict do nothing`,
  `select id from sightline_threads t where user_id = 'ada' and id = $1 and exists (
     select from sightline_messages m where m.user_id = 'ada' and m.thread_id = t.id and strpos(m.search_text, 'no') > 0)`,
  "update sightline_threads set version = version + 1 where user_id = 'ada' and id = $1",
  "delete from sightline_threads where user_id = 'ada' and id = $1 and id like '%7'",
];

const leftOver = async (db) =>
  (
    await db.query(`select (select count(*)::int from sightline_messages where search_terms is null and search_text <> 'late') as rows,
      count(*) filter (where not indisvalid)::int as invalid, bool_or(indexrelid = 'sightline_messages_search'::regclass) as indexed
      from pg_index where indrelid = 'sightline_messages'::regclass`)
  ).rows[0];

test("migrations run once when instances start together", async () => {
  for (let round = 0; round < 3; round++) {
    const db = await open();
    await Promise.all(Array.from({ length: 8 }, () => db.query("select pg_sleep(0.01)")));
    await Promise.all(Array.from({ length: 8 }, () => postgresStorage(db).migrate()));
    const versions = (await db.query("select version from sightline_migrations order by 1")).rows;
    expect(versions).toEqual([{ version: 1 }, { version: 2 }, { version: 3 }]);
  }
});

test("three instances migrate beside the release before, which loses no query", { timeout: 0 }, async () => {
  const db = await openVersion1();
  let isDone = false;
  const times = [];
  const traffic = OLD_RELEASE.map(async (sql) => {
    for (let count = 0; !isDone; count++) {
      const began = performance.now();
      await db.query(sql, [`${((count * 13) % THREADS) + 1}`]);
      times.push(performance.now() - began);
      await sleep(5);
    }
  });
  const began = performance.now();
  const migrating = Promise.all([1, 2, 3].map(() => postgresStorage(db).migrate())).finally(() => (isDone = true));
  await Promise.all([migrating, ...traffic]);
  if (process.env.MIGRATION_ROWS) {
    const slowestMs = times.reduce((a, b) => Math.max(a, b));
    console.log({ totalMs: performance.now() - began, queries: times.length, slowestMs });
  }

  expect(await leftOver(db)).toEqual({ rows: 0, invalid: 0, indexed: true });
  const storage = postgresStorage(db);
  expect(await storage.listThreads("ada", { search: "the cafe no. 1.", limit: 9 })).toMatchObject([{ id: "2" }]);
  expect(await storage.listThreads("ada", { search: "große", limit: 9 })).toHaveLength(9);
  expect((await db.query("select from sightline_threads where stored_bytes = 0")).rows).toEqual([]);
});

test("a long transaction holds up a migration, and not the queries behind it", async () => {
  const db = await openVersion1();
  const backup = await db.connect();
  await backup.query("begin; select from sightline_messages limit 1");
  const migrating = postgresStorage(db).migrate();
  const waiting = "select from pg_locks where relation = 'sightline_messages'::regclass and not granted";
  while (!(await db.query(waiting)).rows.length) await sleep(5);
  for (const sql of OLD_RELEASE) await db.query(sql, ["1"]);
  await backup.query("commit").finally(() => backup.release());
  await migrating;
  expect(await leftOver(db)).toEqual({ rows: 0, invalid: 0, indexed: true });
});

test("queries do not wait for indexes, and another instance finishes a build that broke off", async () => {
  const db = await openVersion1();
  let breakOff;
  const building = new Promise((resolve) => (breakOff = resolve));
  async function query(sql, values) {
    if (!sql.startsWith("create index concurrently sightline_messages_search")) return db.query(sql, values);
    await building;
    // It fails on the first duplicate, and leaves the index behind.
    return db.query("create unique index concurrently sightline_messages_search on sightline_messages (user_id)");
  }
  const first = postgresStorage({ query });
  expect(await first.getMessages({ userId: "ada", threadId: "1" })).toHaveLength(20);
  breakOff();
  await expect(first.migrate()).rejects.toThrow("unique index");
  expect(await leftOver(db)).toMatchObject({ invalid: 1 });
  await postgresStorage(db).migrate();
  expect(await leftOver(db)).toEqual({ rows: 0, invalid: 0, indexed: true });
});
