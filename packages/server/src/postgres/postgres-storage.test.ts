import fc from "fast-check";
import { postgresStorage } from "sightline/postgres";
import { checkStorageAdapter, storageChecks } from "sightline/testing";
import { afterAll, describe, expect, it } from "vitest";
import { openPglite, openSchema, serverUrl } from "#support/runtime/database";
import { setUp, user } from "#support/runtime/harness";
import { sqlStorage, TABLES } from "../../../../docs/examples/sql-storage.js";
import { searchTextOf } from "../storage/storage-message.js";
import { createBench, message } from "../testing/conformance/bench.js";

const databases = { PGlite: await openPglite(), ...(serverUrl && { "a PostgreSQL server": await openSchema() }) };
const { db } = Object.values(databases).at(-1);
afterAll(() => Promise.all(Object.values(databases).map(({ close }) => close())));

describe.each(Object.keys(databases))("postgresStorage on %s", (name) => {
  const storage = postgresStorage(databases[name].db);
  for (const { name, run } of storageChecks) it(name, () => run(storage));
});

describe("the search index", () => {
  const storage = postgresStorage(db);
  const text = fc.string({ unit: fc.constantFrom(..."abé中 %🙂"), minLength: 1, maxLength: 12 });

  it("finds what a scan finds, also in rows from before it", async () => {
    const searches = fc.array(
      text.map((query) => Array.from(query).slice(0, 4).join("")),
      { minLength: 6 },
    );
    async function check(texts, queries) {
      const { addThread, list, userId } = createBench(storage, crypto.randomUUID());
      for (const [at, searchText] of texts.entries()) {
        await storage.addMessage(await addThread(`t${at}`, { title: "" }), message("m", { searchText }));
      }
      await db.query("update sightline_messages set search_terms = null where user_id = $1 and thread_id < 't3'", [
        userId,
      ]);
      const searched = texts.map((one, at) => (at < 3 ? searchTextOf(one) : one));
      for (const search of queries) {
        expect((await list({ search })).sort()).toEqual(
          searched.flatMap((one, at) => (one.includes(search) ? `t${at}` : [])),
        );
      }
    }
    await fc.assert(fc.asyncProperty(fc.array(text, { minLength: 6, maxLength: 10 }), searches, check), {
      seed: 1,
      numRuns: 8,
    });
  });

  it("leaves a text that very many messages hold to a scan, which finds the same", async () => {
    const { addThread, list, userId } = createBench(storage, crypto.randomUUID());
    for (const id of ["many", "none"]) await addThread(id);
    await storage.addMessage(await addThread("one"), message("m", { searchText: "order" }));
    const sql = `insert into sightline_messages (user_id, thread_id, id, created_at, role, search_text, metadata)
                 select $1, 'many', n, 1, 'user', 'order', '{}' from generate_series(1, 20001) n`;
    await db.query(sql, [userId]);
    expect(await list({ search: "order" })).toEqual(["one", "many"]);
  });
});

describe("migrations", () => {
  it("are tried again after a failure", async () => {
    let down = true;
    const storage = postgresStorage({
      query: (...args) => (down ? Promise.reject(new Error("down")) : db.query(...args)),
    });
    await expect(storage.listThreads("nobody", { limit: 1 })).rejects.toThrow("down");
    down = false;
    expect(await storage.listThreads("nobody", { limit: 1 })).toEqual([]);
  });
});

it("the adapter in the docs passes the suite and serves a Runtime", async () => {
  for (const statement of TABLES) await db.query(statement);
  const storage = sqlStorage(async (sql, values) => (await db.query(sql, values)).rows);
  await checkStorageAdapter(storage);

  const { run, mock } = setUp({ storage });
  mock.reply("One", "Two");
  for (const text of ["First", "Second"]) await run({ messages: [user(text)] });
  expect(mock.requests[1].texts).toEqual(["First", "One", "Second"]);
});

describe("the conformance suite", () => {
  const rewriting = (from, to) =>
    postgresStorage({ query: (sql, values) => db.query(sql.replaceAll(from, to), values) });
  const real = postgresStorage(db);

  it.each([
    [
      "reorders keys",
      rewriting(
        "search_text, metadata from",
        "search_text, replace(metadata, '\\u', 'u')::jsonb::text as metadata from",
      ),
      "byte for byte",
    ],
    [
      "forgets the owner of a file",
      rewriting("sightline_files where user_id = $1", "sightline_files where lower(user_id) = lower($1)"),
      "keeps users apart",
    ],
    [
      "searches with LIKE",
      rewriting("strpos(t.search_text, $4) > 0", "t.search_text like '%' || $4 || '%'"),
      "literally",
    ],
    [
      "forgets deletions",
      rewriting(
        "where not exists (select from sightline_deleted_threads",
        "where true or exists (select from sightline_deleted_threads",
      ),
      "for good",
    ],
    [
      "reads and then writes to swap",
      {
        ...real,
        async swapState(key, version, state) {
          if ((await real.getThread(key))?.version !== version) return false;
          await real.swapState(key, version, state);
          return true;
        },
      },
      "simultaneous swaps",
    ],
  ])("fails an adapter that %s", (_, adapter, check) => expect(checkStorageAdapter(adapter)).rejects.toThrow(check));
});
