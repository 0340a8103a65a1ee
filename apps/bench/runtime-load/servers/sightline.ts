import pg from "pg";
import { openai } from "sightline/openai";
import { postgresStorage } from "sightline/postgres";
import { createRuntime } from "sightline/server";
import { MODEL } from "../workload.js";
import { connection, listen } from "./listen.js";

const connectionString = process.argv[3];
const runtime = createRuntime({
  model: openai(MODEL, { ...connection, maxRetries: 0 }),
  authenticate: (request) => request.headers.get("x-user"),
  storage: connectionString ? postgresStorage(new pg.Pool({ connectionString })) : undefined,
});
listen(runtime.fetch);
