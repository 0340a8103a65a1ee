import { randomBytes } from "node:crypto";
import pg from "pg";

export const serverUrl = process.env.DATABASE_URL;

/** A schema of its own on the server at DATABASE_URL, or else a PGlite. One serves a whole test file. */
export async function openDatabase() {
  return serverUrl ? openSchema() : openPglite();
}

export async function openPglite() {
  const { PGlite } = await import("@electric-sql/pglite");
  const db = await PGlite.create();
  return { db, close: () => db.close() };
}

export async function openSchema() {
  const schema = `test_${randomBytes(8).toString("hex")}`;
  const url = new URL(serverUrl ?? "");
  url.searchParams.set("options", `-c search_path=${schema}`);
  const db = new pg.Pool({ connectionString: url.href, max: 8 });
  await db.query(`create schema ${schema}`);
  return {
    db,
    url: url.href,
    async close() {
      await db.query(`drop schema ${schema} cascade`);
      await db.end();
    },
  };
}
