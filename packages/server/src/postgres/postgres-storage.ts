import { CopilotError } from "#core/errors";
import { parseJson } from "#core/json";
import type { ThreadInfo } from "#core/messages";
import type { StorageAdapter, StorageMessage, ThreadKey } from "../storage/adapter.js";
import { searchTextOf } from "../storage/storage-message.js";
import { MIGRATE } from "./migrations.js";

/** A `pg` pool or a PGlite instance. */
export interface Database {
  query(sql: string, parameters?: unknown[]): Promise<{ rows: unknown[] }>;
}

export interface PostgresStorage extends StorageAdapter {
  /** Creates or updates the tables. The first query does so by itself; call it to fail at start instead. */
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

/** Every operation is one statement, so it needs no connection of its own and works behind a transaction pooler. */
export function postgresStorage(db: Database): PostgresStorage {
  if (typeof db?.query !== "function") {
    throw new CopilotError("invalid_usage", "postgresStorage needs a `pg` Pool or a PGlite instance.");
  }
  let migrated: Promise<unknown> | undefined;

  async function migrate(): Promise<void> {
    migrated ??= db.query(MIGRATE).catch((thrown) => {
      migrated = undefined;
      throw thrown;
    });
    await migrated;
  }

  async function query<Row>(sql: string, parameters: unknown[]): Promise<Row[]> {
    await migrate();
    return (await db.query(sql, parameters)).rows as Row[];
  }

  /** $1 is the user and $2 the thread. */
  function inThread<Row>({ userId, threadId }: ThreadKey, sql: string, ...parameters: unknown[]): Promise<Row[]> {
    return query(sql, [userId, threadId, ...parameters]);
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
      return row && { ...infoOf(row), state: row.state, version: Number(row.version) };
    },
    async listThreads(userId, { search, after, limit }) {
      const rows = await query<ThreadRow>(
        `select id, title, created_at, updated_at from sightline_threads t
         where user_id = $1 and (updated_at, id) < ($2, $3)
           and ($4::text is null or strpos(t.search_text, $4) > 0 or exists (
             select from sightline_messages m
             where m.user_id = $1 and m.thread_id = t.id and strpos(m.search_text, $4) > 0))
         order by updated_at desc, id desc limit $5`,
        [userId, after?.updatedAt ?? Number.MAX_SAFE_INTEGER, after?.id ?? "", search ?? null, limit],
      );
      return rows.map(infoOf);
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
                     update sightline_threads set updated_at = greatest(updated_at, $5)
                     where user_id = $1 and id = $2 returning user_id, id)
                   insert into sightline_messages (user_id, thread_id, id, parent_id, created_at, role, search_text, metadata)
                   select user_id, id, $3, $4, $5, $6, $7, $8 from thread on conflict do nothing`;
      await inThread(key, sql, id, parentId, createdAt, role, searchText, JSON.stringify(metadata));
    },
    async getMessages(key) {
      const rows = await inThread<MessageRow>(
        key,
        `select id, parent_id, created_at, role, search_text, metadata from sightline_messages
         where user_id = $1 and thread_id = $2`,
      );
      return rows.map((row) => ({
        id: row.id,
        parentId: row.parent_id,
        createdAt: Number(row.created_at),
        role: row.role,
        searchText: row.search_text,
        // One damaged row must not make its whole thread unreadable.
        metadata: (parseJson(row.metadata) ?? {}) as StorageMessage["metadata"],
      }));
    },
    async addFile(key, ref, bytes) {
      const sql = `insert into sightline_files (user_id, thread_id, ref, bytes)
                   select user_id, id, $3, $4 from sightline_threads where user_id = $1 and id = $2
                   on conflict do nothing`;
      await inThread(key, sql, ref, bytes);
    },
    async getFile(key, ref) {
      const sql = "select bytes from sightline_files where user_id = $1 and thread_id = $2 and ref = $3";
      return (await inThread<{ bytes: Uint8Array }>(key, sql, ref))[0]?.bytes;
    },
  };
}

function infoOf({ id, title, created_at, updated_at }: ThreadRow): ThreadInfo {
  return { id, title, createdAt: Number(created_at), updatedAt: Number(updated_at) };
}
