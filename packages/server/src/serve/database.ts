import pg from "pg";
import { postgresStorage } from "../postgres/index.js";
import type { StorageAdapter } from "../storage/adapter.js";

export interface OpenDatabase {
  storage: StorageAdapter;
  isUp(): Promise<boolean>;
  close(): Promise<void>;
}

/** Connects, and creates or updates the tables. */
export async function openDatabase(connectionString: string, onError: (error: Error) => void): Promise<OpenDatabase> {
  const pool = new pg.Pool({ connectionString, connectionTimeoutMillis: 10_000 });
  pool.on("error", onError);
  const storage = postgresStorage(pool);
  await storage.migrate().catch(async (thrown) => {
    await pool.end();
    throw thrown;
  });

  const probe = { text: "select 1", query_timeout: 5000 };
  let asking: Promise<boolean> | undefined;
  return {
    storage,
    // Anyone may ask, so all who ask at once share one connection.
    isUp() {
      asking ??= pool
        .query(probe)
        .then(Boolean, () => false)
        .finally(() => (asking = undefined));
      return asking;
    },
    close: () => pool.end(),
  };
}
