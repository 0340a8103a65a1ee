/** Adds to `search_text` what `searchable` in core gives for it. */
function addSearchableText(table: string): string {
  const stripped = String.raw`regexp_replace(normalize(search_text, nfkd), '\]\([^()\s]*\)|[\u0300-\u036f*_~\u0060[]', '', 'g')`;
  const searchable = String.raw`normalize(regexp_replace(${stripped}, '\s+', ' ', 'g'))`;
  return `update ${table} set search_text = search_text || chr(10) || ${searchable} where search_text <> ${searchable};`;
}

/** Append only. A migration must leave the tables usable by the release before it, which runs beside it for a while. */
const MIGRATIONS = [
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
  addSearchableText("sightline_threads") +
    addSearchableText("sightline_messages") +
    // Older rows get their search terms from the searches that meet them, and their bytes are not counted.
    `alter table sightline_threads add stored_bytes bigint not null default 0;
     alter table sightline_messages add search_terms smallint[];
     create index sightline_messages_recent on sightline_messages (user_id, thread_id, created_at);
     create index sightline_messages_search on sightline_messages using gin (search_terms) where search_terms is not null;
     create index sightline_messages_unindexed on sightline_messages (user_id) where search_terms is null;`,
  `create table sightline_records (
     user_id text not null,
     kind text not null,
     id text not null,
     json text not null,
     primary key (user_id, kind, id)
   );`,
];

const steps = MIGRATIONS.map(
  (sql, index) => `
  if not exists (select from sightline_migrations where version = ${index + 1}) then
    ${sql}
    insert into sightline_migrations (version) values (${index + 1});
  end if;`,
);

/**
 * One statement, and so one transaction on one connection of any pool. The lock makes instances that start together
 * take turns. With nothing to do it creates nothing, so the application's role needs no right to.
 */
export const MIGRATE = `do $$ begin
  perform pg_advisory_xact_lock(hashtext('sightline_migrations'));
  if to_regclass('sightline_migrations') is null then
    create table if not exists sightline_migrations (
      version integer primary key,
      applied_at timestamptz not null default now()
    );
  end if;
  ${steps.join("")}
end $$`;
