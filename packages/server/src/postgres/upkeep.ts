// The slow half of a migration: indexes, and the rows of an earlier release. Queries give right answers without it, but
// for accents in a search, so none waits for it. It can be broken off anywhere, and the next instance goes on.

import { sleep } from "../runtime/time.js";
import { TICKET_OWNER } from "../storage/adapter.js";
import { searchTextOf } from "../storage/storage-message.js";
import type { Database } from "./database.js";
import { changeTables } from "./migrations.js";
import { searchTerms } from "./search-terms.js";

const INDEXES: Record<string, string> = {
  sightline_messages_recent: "sightline_messages (user_id, thread_id, created_at)",
  sightline_messages_search: "sightline_messages using gin (search_terms) where search_terms is not null",
  sightline_messages_unindexed: "sightline_messages (user_id) where search_terms is null",
  sightline_threads_tickets: `sightline_threads (user_id, id) where starts_with(user_id, '${TICKET_OWNER}')`,
};

const ROWS_A_BATCH = 200;
const BYTES_A_BATCH = 500_000;

/** The row of `sightline_migrations` that says who is at work. A session's lock would not last behind a pooler. */
const TURN = 0;
const TURN_MS = 30_000;

/** Indexes a database that holds no chats at once. Says whether `doUpkeep` has work left. */
export async function prepareUpkeep(db: Database): Promise<boolean> {
  const missing = await missingIndexes(db);
  if (!missing.length) return hasOldRows(db);
  if ((await db.query("select from sightline_threads limit 1")).rows.length) return true;
  for (const name of missing) await changeTables(db, `create index if not exists ${name} on ${INDEXES[name]};`);
  return false;
}

export async function doUpkeep(db: Database): Promise<void> {
  // Two builds of an index at once would deadlock.
  const take = `insert into sightline_migrations as turn (version) values (${TURN})
                on conflict (version) do update set applied_at = now()
                where turn.applied_at < now() - interval '${TURN_MS} ms' returning version`;
  while (!(await db.query(take)).rows.length) await sleep(500);
  const renew = `update sightline_migrations set applied_at = now() where version = ${TURN}`;
  const renewal = setInterval(() => db.query(renew).catch(() => {}), TURN_MS / 6);
  try {
    for (const name of await missingIndexes(db)) {
      // A build that broke off leaves an index that is not valid.
      await db.query(`drop index concurrently if exists ${name}`);
      await db.query(`create index concurrently ${name} on ${INDEXES[name]}`);
    }
    // The release before may never stop adding rows. A search takes in those that come later.
    while ((await indexOldRows(db)) === "more");
  } finally {
    clearInterval(renewal);
    await db.query(`delete from sightline_migrations where version = ${TURN}`);
  }
}

async function missingIndexes(db: Database): Promise<string[]> {
  const sql = `select name from unnest($1::text[]) name
               where not exists (select from pg_index where indexrelid = to_regclass(name) and indisvalid)`;
  return ((await db.query(sql, [Object.keys(INDEXES)])).rows as { name: string }[]).map(({ name }) => name);
}

async function hasOldRows(db: Database): Promise<boolean> {
  const sql = "select from sightline_messages where search_terms is null order by user_id limit 1";
  return (await db.query(sql)).rows.length > 0;
}

interface OldRow {
  user_id: string;
  thread_id: string;
  id: string;
  search_text: string;
  title: string;
  found: string | number;
}

/** Makes one batch of an earlier release's messages searchable as today's are, and counts their threads' bytes. */
export async function indexOldRows(db: Database, userId?: string): Promise<"more" | "done"> {
  const { rows } = (await db.query(
    `select m.user_id, thread_id, m.id, m.search_text, title, found from (
       select *, count(*) over () as found,
         sum(octet_length(search_text)) over (rows unbounded preceding) - octet_length(search_text) as bytes_before
       from (select user_id, thread_id, id, search_text from sightline_messages
             where search_terms is null and ($1::text is null or user_id = $1) order by user_id limit $2) old) m
     join sightline_threads t on t.user_id = m.user_id and t.id = m.thread_id
     where bytes_before < $3`,
    [userId ?? null, ROWS_A_BATCH, BYTES_A_BATCH],
  )) as { rows: OldRow[] };
  if (!rows.length) return "done";
  const batch = rows.map((row) => {
    const text = searchTextOf(row.search_text);
    const terms = `{${searchTerms(row.user_id, text)}}`;
    return { ...row, search_text: text, terms, title_text: searchTextOf(row.title) };
  });
  // Like every other write it locks the thread first, and it waits for none, so it can be in no deadlock.
  const changed = await db.query(
    `with batch as (
       select * from json_to_recordset($1::text::json)
       as (user_id text, thread_id text, id text, search_text text, terms text, title text, title_text text)),
     locked as (
       select t.user_id, t.id, b.title, b.title_text
       from sightline_threads t join (select distinct user_id, thread_id, title, title_text from batch) b
         on t.user_id = b.user_id and t.id = b.thread_id
       for no key update of t skip locked),
     counted as (
       update sightline_threads t set
         search_text = case when t.title = l.title then l.title_text else t.search_text end,
         stored_bytes =
           (select sum(octet_length(search_text) + octet_length(metadata)) from sightline_messages
            where user_id = t.user_id and thread_id = t.id) +
           (select coalesce(sum(octet_length(bytes)), 0) from sightline_files
            where user_id = t.user_id and thread_id = t.id)
       from locked l where t.user_id = l.user_id and t.id = l.id)
     update sightline_messages m set search_text = b.search_text, search_terms = b.terms::smallint[]
     from batch b join locked l on l.user_id = b.user_id and l.id = b.thread_id
     where m.user_id = b.user_id and m.thread_id = b.thread_id and m.id = b.id returning 1`,
    [JSON.stringify(batch)],
  );
  if (!changed.rows.length) await sleep(100);
  const found = Number(rows[0]?.found);
  return found === ROWS_A_BATCH || changed.rows.length < found ? "more" : "done";
}
