import type { Path } from "./format.js";
import type { IndexedDb } from "./indexed-db.js";

/** IndexedDB, as one scope may use it. */
export interface ScopedDb {
  db: IndexedDb;
  /** When this session began, or began again after an erase. */
  since: number;
  key(...path: Path): string;
  prefix(...path: Path): string;
  /** A write to IndexedDB, which is skipped if it comes too late. */
  change(key: string, since: number, body: (table: IDBObjectStore) => unknown): Promise<void>;
}
