import { CopilotError } from "#core/errors";
import { parseJson } from "#core/json";
import type { ThreadInfo } from "#core/messages";
import type { StorageAdapter, StorageMessage, ThreadKey } from "../storage/adapter.js";
import { searchTextOf } from "../storage/storage-message.js";
import type { Database } from "./database.js";
import { migrateTables } from "./migrations.js";
import { queryTerms, searchTerms } from "./search-terms.js";
import { doUpkeep, indexOldRows, prepareUpkeep } from "./upkeep.js";

export interface PostgresStorage extends Required<StorageAdapter> {
  /** Creates or updates the tables, indexes and rows. The first query begins that by itself; call it to fail at start instead. */
  migrate(): Promise<void>;
}

/** `pg` gives a bigint as text, and PGlite as a number. */
type Int = string | number;

interface ThreadRow {
  id: string;
  title: string;
  created_at: Int;
  updated_at: Int;
  state: string;
  version: Int;
}

interface MessageRow {
  id: string;
  parent_id: string | null;
  created_at: Int;
  role: StorageMessage["role"];
  search_text: string;
  metadata: string;
}

/** A text that more messages hold is found sooner by reading the newest threads. */
const MOST_HITS = 20_000;
const MOST_ROWS_A_PAGE = 5000;
const THREADS_A_DELETE = 20;
const UPKEEP_RETRY_MS = 60_000;
/** So that empty threads count too. */
const BYTES_A_THREAD = 1000;

/** Every write is one statement, so the adapter needs no connection of its own and works behind a transaction pooler. */
export function postgresStorage(db: Database): PostgresStorage {
  if (typeof db?.query !== "function") {
    throw new CopilotError("invalid_usage", "postgresStorage needs a `pg` Pool or a PGlite instance.");
  }
  let migrated: Promise<void> | undefined;
  let upkeep: Promise<void> | undefined;
  let upkeepDueAt = Number.POSITIVE_INFINITY;

  function prepare(): Promise<void> {
    migrated ??= migrateTables(db)
      .then(async () => {
        if (await prepareUpkeep(db)) upkeepDueAt = 0;
      })
      .catch((thrown) => {
        migrated = undefined;
        throw thrown;
      });
    return migrated;
  }

  function startUpkeep(): void {
    upkeepDueAt = Number.POSITIVE_INFINITY;
    upkeep = doUpkeep(db);
    upkeep.catch(() => {
      upkeepDueAt = Date.now() + UPKEEP_RETRY_MS;
    });
  }

  async function migrate(): Promise<void> {
    await prepare();
    if (Number.isFinite(upkeepDueAt)) startUpkeep();
    await upkeep;
  }

  async function query<Row>(sql: string, parameters: unknown[]): Promise<Row[]> {
    await prepare();
    if (upkeepDueAt <= Date.now()) startUpkeep();
    return (await db.query(sql, parameters)).rows as Row[];
  }

  /** $1 is the user and $2 the thread. */
  function inThread<Row>({ userId, threadId }: ThreadKey, sql: string, ...parameters: unknown[]): Promise<Row[]> {
    return query(sql, [userId, threadId, ...parameters]);
  }

  /** The threads with a message that holds the text. Undefined if very many messages do. */
  async function findInMessages(userId: string, search: string): Promise<string[] | undefined> {
    await prepare();
    await indexOldRows(db, userId);
    // `|| ''` keeps the planner from walking all the user's messages by the primary key.
    const rows = await query<{ thread_id: string; hits: Int }>(
      `select thread_id, count(*) as hits from (
         select thread_id from sightline_messages
         where search_terms @> $3::smallint[] and user_id || '' = $1 and strpos(search_text, $2) > 0
         union all
         select thread_id from sightline_messages
         where search_terms is null and user_id = $1 and strpos(search_text, $2) > 0
         limit $4) found
       group by thread_id`,
      [userId, search, queryTerms(userId, search), MOST_HITS],
    );
    const hits = rows.reduce((sum, row) => sum + Number(row.hits), 0);
    return hits < MOST_HITS ? rows.map((row) => row.thread_id) : undefined;
  }

  async function getMessagesSince(key: ThreadKey, createdAt: number): Promise<StorageMessage[]> {
    const sql = `select id, parent_id, created_at, role, search_text, metadata from sightline_messages
                 where user_id = $1 and thread_id = $2 and created_at >= $3`;
    return (await inThread<MessageRow>(key, sql, asBigint(createdAt))).map(messageFromRow);
  }

  return {
    migrate,
    // Titles are lower-cased here, because `lower()` depends on the database's locale.
    async addThread(userId, { id, title, createdAt, updatedAt, state, version }) {
      await query(
        `insert into sightline_threads (user_id, id, title, search_text, created_at, updated_at, state, version)
         select $1, $2, $3, $4, $5, $6, $7, $8
         where not exists (select from sightline_deleted_threads where user_id = $1 and id = $2)
         on conflict do nothing`,
        [userId, id, title, searchTextOf(title), createdAt, updatedAt, state, version],
      );
    },
    async getThread(key) {
      const [row] = await inThread<ThreadRow>(
        key,
        "select id, title, created_at, updated_at, state, version from sightline_threads where user_id = $1 and id = $2",
      );
      return row && { ...threadFromRow(row), state: row.state, version: Number(row.version) };
    },
    async listThreads(userId, { search, after, limit }) {
      const found = search ? await findInMessages(userId, search) : [];
      const inMessages = found
        ? "t.id = any($6::text[])"
        : "exists (select from sightline_messages m where m.user_id = $1 and m.thread_id = t.id and strpos(m.search_text, $4) > 0 offset 0)";
      const rows = await query<ThreadRow>(
        `select id, title, created_at, updated_at from sightline_threads t
         where user_id = $1 and (updated_at, id) < ($2, $3)
           and ($4::text is null or strpos(t.search_text, $4) > 0 or ${inMessages})
         order by updated_at desc, id desc limit $5`,
        [
          userId,
          after?.updatedAt ?? Number.MAX_SAFE_INTEGER,
          after?.id ?? "",
          search ?? null,
          limit,
          ...(found ? [found] : []),
        ],
      );
      return rows.map(threadFromRow);
    },
    async renameThread(key, title) {
      const sql = "update sightline_threads set title = $3, search_text = $4 where user_id = $1 and id = $2";
      await inThread(key, sql, title, searchTextOf(title));
    },
    async swapState(key, version, state) {
      const sql = `update sightline_threads set state = $4, version = version + 1
                   where user_id = $1 and id = $2 and version = $3 returning version`;
      return (await inThread(key, sql, version, state)).length > 0;
    },
    async deleteThread(key) {
      await inThread(
        key,
        `with gone as (delete from sightline_threads where user_id = $1 and id = $2 returning user_id, id)
         insert into sightline_deleted_threads (user_id, id) select user_id, id from gone on conflict do nothing`,
      );
    },
    async addMessage(key, { id, parentId, createdAt, role, searchText, metadata }) {
      const sql = `with thread as (
                     update sightline_threads set updated_at = greatest(updated_at, $5),
                       stored_bytes = stored_bytes + case
                         when exists (select from sightline_messages where user_id = $1 and thread_id = $2 and id = $3) then 0
                         else octet_length($7::text) + octet_length($8::text) end
                     where user_id = $1 and id = $2 returning user_id, id)
                   insert into sightline_messages
                     (user_id, thread_id, id, parent_id, created_at, role, search_text, metadata, search_terms)
                   select user_id, id, $3, $4, $5, $6, $7, $8, $9::smallint[] from thread on conflict do nothing`;
      const terms = searchTerms(key.userId, searchText);
      await inThread(key, sql, id, parentId, createdAt, role, searchText, JSON.stringify(metadata), terms);
    },
    getMessages: (key) => getMessagesSince(key, Number.MIN_SAFE_INTEGER),
    getMessagesSince,
    async getMessagePage(key, { since, before, bytes }) {
      const inRange = "user_id = $1 and thread_id = $2 and created_at >= $3 and created_at < $4";
      // `octet_length` reads a value's header, and not the value.
      const sql = `with page as (
                     select min(created_at) as start from (
                       select created_at, sum(size) over (order by created_at desc rows unbounded preceding) - size as newer
                       from (select created_at, octet_length(metadata) as size from sightline_messages
                             where ${inRange} order by created_at desc limit $6) newest) sized
                     where newer < $5)
                   select id, parent_id, created_at, role, search_text, metadata,
                     exists (select from sightline_messages
                             where ${inRange} and created_at < (select start from page)) as more
                   from sightline_messages where ${inRange} and created_at >= (select start from page)`;
      const range = [asBigint(since), asBigint(before)];
      const rows = await inThread<MessageRow & { more: boolean }>(key, sql, ...range, bytes, MOST_ROWS_A_PAGE);
      return { messages: rows.map(messageFromRow), more: rows[0]?.more ?? false };
    },
    async findOldThreads({ userIdPrefix, createdBefore, after, limit }) {
      const sql = `select user_id as "userId", id as "threadId" from sightline_threads
                   where starts_with(user_id, $1) and created_at < $2 and (user_id, id) > ($3, $4)
                   order by user_id, id limit $5`;
      return query(sql, [userIdPrefix, asBigint(createdBefore), after?.userId ?? "", after?.threadId ?? "", limit]);
    },
    async dropThread(key, version) {
      const sql = "delete from sightline_threads where user_id = $1 and id = $2 and version = $3 returning id";
      return (await inThread(key, sql, version)).length > 0;
    },
    async addFile(key, ref, bytes) {
      const sql = `with file as (
                     insert into sightline_files (user_id, thread_id, ref, bytes)
                     select user_id, id, $3, $4 from sightline_threads where user_id = $1 and id = $2
                     on conflict do nothing returning octet_length(bytes) as size)
                   update sightline_threads set stored_bytes = stored_bytes + size from file
                   where user_id = $1 and id = $2`;
      await inThread(key, sql, ref, bytes);
    },
    async storedBytes(userId) {
      const sql = "select sum(stored_bytes + $2) as bytes from sightline_threads where user_id = $1";
      return Number((await query<{ bytes: Int | null }>(sql, [userId, BYTES_A_THREAD]))[0]?.bytes);
    },
    getRecords: (userId) => query("select kind, id, json from sightline_records where user_id = $1", [userId]),
    async putRecord(userId, { kind, id, json }) {
      const sql = `insert into sightline_records (user_id, kind, id, json) values ($1, $2, $3, $4)
                   on conflict (user_id, kind, id) do update set json = $4`;
      await query(sql, [userId, kind, id, json]);
    },
    async deleteRecord(userId, kind, id) {
      await query("delete from sightline_records where user_id = $1 and kind = $2 and id = $3", [userId, kind, id]);
    },
    async deleteUser(userId) {
      // A few at a time, so that no statement meets a `statement_timeout`.
      const sql = `delete from sightline_threads where user_id = $1
                   and id in (select id from sightline_threads where user_id = $1 limit $2) returning id`;
      while ((await query(sql, [userId, THREADS_A_DELETE])).length);
      await query("delete from sightline_deleted_threads where user_id = $1", [userId]);
      await query("delete from sightline_records where user_id = $1", [userId]);
    },
    async getFile(key, ref) {
      const sql = "select bytes from sightline_files where user_id = $1 and thread_id = $2 and ref = $3";
      return (await inThread<{ bytes: Uint8Array }>(key, sql, ref))[0]?.bytes;
    },
  };
}

function asBigint(time: number): number {
  return Math.max(Math.min(Math.ceil(time), Number.MAX_SAFE_INTEGER), Number.MIN_SAFE_INTEGER);
}

function threadFromRow({ id, title, created_at, updated_at }: ThreadRow): ThreadInfo {
  return { id, title, createdAt: Number(created_at), updatedAt: Number(updated_at) };
}

function messageFromRow(row: MessageRow): StorageMessage {
  return {
    id: row.id,
    parentId: row.parent_id,
    createdAt: Number(row.created_at),
    role: row.role,
    searchText: row.search_text,
    // One damaged row must not make its whole thread unreadable.
    metadata: (parseJson(row.metadata) ?? {}) as StorageMessage["metadata"],
  };
}
