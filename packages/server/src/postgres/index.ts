export type { Database } from "./database.js";
export { type PostgresStorage, postgresStorage } from "./postgres-storage.js";
