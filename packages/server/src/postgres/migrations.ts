import { sleep } from "../runtime/time.js";
import type { Database } from "./database.js";

/**
 * Append only. The release before runs beside a migration, so it must leave the tables usable by that one, and hold up
 * none of its queries: each part is a transaction that locks one table in use, reads no rows, and can run twice.
 * Indexes of existing tables and changes to rows belong in upkeep.ts.
 */
const MIGRATIONS: (string | string[])[] = [
  `create table sightline_threads (
     user_id text not null,
     id text collate "C" not null,
     title text not null,
     search_text text not null,
     created_at bigint not null,
     updated_at bigint not null,
     state text not null,
     version bigint not null,
     primary key (user_id, id)
   ) with (fillfactor = 70);
   create index sightline_threads_recent on sightline_threads (user_id, updated_at desc, id desc);
   create table sightline_deleted_threads (
     user_id text not null,
     id text collate "C" not null,
     primary key (user_id, id)
   );
   create table sightline_messages (
     user_id text not null,
     thread_id text collate "C" not null,
     id text not null,
     parent_id text,
     created_at bigint not null,
     role text not null,
     search_text text not null,
     metadata text not null,
     primary key (user_id, thread_id, id),
     foreign key (user_id, thread_id) references sightline_threads on delete cascade
   );
   create table sightline_files (
     user_id text not null,
     thread_id text collate "C" not null,
     ref text not null,
     bytes bytea not null,
     primary key (user_id, thread_id, ref),
     foreign key (user_id, thread_id) references sightline_threads on delete cascade
   );
   alter table sightline_files alter bytes set storage external;`,
  [
    "alter table sightline_threads add if not exists stored_bytes bigint not null default 0;",
    "alter table sightline_messages add if not exists search_terms smallint[];",
  ],
  `create table sightline_records (
     user_id text not null,
     kind text not null,
     id text not null,
     json text not null,
     primary key (user_id, kind, id)
   );`,
];

const LOCK_NOT_AVAILABLE = "55P03";
const MOST_ATTEMPTS = 20;

/** With nothing to do it creates nothing, so the application's role needs no right to. */
export async function migrateTables(db: Database): Promise<void> {
  await changeTables(
    db,
    `if to_regclass('sightline_migrations') is null then
       create table if not exists sightline_migrations (
         version integer primary key,
         applied_at timestamptz not null default now()
       );
     end if;`,
  );
  const applied = (await db.query("select version from sightline_migrations")).rows as { version: number }[];
  for (const [index, migration] of MIGRATIONS.entries()) {
    const version = index + 1;
    if (applied.some((row) => row.version === version)) continue;
    const parts = [migration].flat();
    parts.push(`${parts.pop()} insert into sightline_migrations (version) values (${version});`);
    for (const sql of parts) {
      await changeTables(
        db,
        `if not exists (select from sightline_migrations where version = ${version}) then ${sql} end if;`,
      );
    }
  }
}

/**
 * One statement, and so one transaction on one connection of any pool. Instances that start together take turns.
 * Queries queue up behind whoever waits for a table's lock, so it soon gives way and tries again. The longest wait is
 * over a second, after which PostgreSQL moves an autovacuum aside.
 */
export async function changeTables(db: Database, sql: string): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    const wait = Math.min(50 * 2 ** attempt, 1500);
    try {
      await db.query(`do $$ begin
        perform pg_advisory_xact_lock(hashtext('sightline_migrations'));
        perform set_config('lock_timeout', '${wait}ms', true);
        ${sql}
      end $$`);
      return;
    } catch (thrown) {
      if (Object(thrown).code !== LOCK_NOT_AVAILABLE || attempt === MOST_ATTEMPTS) throw thrown;
    }
    await sleep(2 * wait);
  }
}
