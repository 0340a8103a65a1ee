// A whole StorageAdapter on plain SQL, to copy and adapt. See server-storage.md.
import type { StorageAdapter, StorageThread, ThreadKey } from "sightline/server";

export const TABLES: string[] = [
  `create table chats (owner text, id text, title text, "createdAt" float8, "updatedAt" float8, state text, version int, primary key (owner, id))`,
  `create table deleted_chats (owner text, id text)`,
  `create table chat_messages (owner text, chat text, id text, search text, json text, primary key (owner, chat, id), foreign key (owner, chat) references chats on delete cascade)`,
  `create table chat_files (owner text, chat text, ref text, bytes bytea, primary key (owner, chat, ref), foreign key (owner, chat) references chats on delete cascade)`,
];

type Query = <Row>(sql: string, values: unknown[]) => Promise<Row[]>;

export function sqlStorage(query: Query): StorageAdapter {
  const run = <Row>(key: ThreadKey, sql: string, ...values: unknown[]) =>
    query<Row>(sql, [key.userId, key.threadId, ...values]);
  const thread = "owner = $1 and id = $2";
  const inThread = "owner = $1 and chat = $2";
  return {
    async addThread(userId, { id, title, createdAt, updatedAt, state, version }) {
      const sql = `insert into chats select $1, $2, $3, $4, $5, $6, $7
        where not exists (select from deleted_chats where ${thread}) on conflict do nothing`;
      await query(sql, [userId, id, title, createdAt, updatedAt, state, version]);
    },
    getThread: async (key) => (await run<StorageThread>(key, `select * from chats where ${thread}`))[0],
    listThreads(userId, { search = "", after = { updatedAt: 1e15, id: "" }, limit }) {
      const sql = `select id, title, "createdAt", "updatedAt" from chats
        where owner = $1 and ("updatedAt", id) < ($2, $3) and (strpos(lower(title), $4) > 0
          or id in (select chat from chat_messages where owner = $1 and strpos(search, $4) > 0))
        order by "updatedAt" desc, id desc limit $5`;
      return query(sql, [userId, after.updatedAt, after.id, search, limit]);
    },
    async renameThread(key, title) {
      await run(key, `update chats set title = $3 where ${thread}`, title);
    },
    async swapState(key, version, state) {
      const sql = `update chats set state = $4, version = version + 1 where ${thread} and version = $3 returning id`;
      return (await run(key, sql, version, state)).length > 0;
    },
    async deleteThread(key) {
      await run(key, "insert into deleted_chats values ($1, $2)");
      await run(key, `delete from chats where ${thread}`);
    },
    async addMessage(key, message) {
      const sql = "insert into chat_messages values ($1, $2, $3, $4, $5) on conflict do nothing";
      await run(key, sql, message.id, message.searchText, JSON.stringify(message));
      await run(key, `update chats set "updatedAt" = greatest("updatedAt", $3) where ${thread}`, message.createdAt);
    },
    async getMessages(key) {
      const rows = await run<{ json: string }>(key, `select json from chat_messages where ${inThread}`);
      return rows.map(({ json }) => JSON.parse(json));
    },
    async addFile(key, ref, bytes) {
      await run(key, "insert into chat_files values ($1, $2, $3, $4) on conflict do nothing", ref, bytes);
    },
    async getFile(key, ref) {
      const sql = `select bytes from chat_files where ${inThread} and ref = $3`;
      return (await run<{ bytes: Uint8Array }>(key, sql, ref))[0]?.bytes;
    },
  };
}
