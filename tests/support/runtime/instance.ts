// One Runtime process. Its provider is a mock that the test serves on loopback.
import { serve } from "@hono/node-server";
import pg from "pg";
import { openai } from "sightline/openai";
import { postgresStorage } from "sightline/postgres";
import { createRuntime, tool } from "sightline/server";
import { z } from "zod";

const [connectionString, baseURL] = process.argv.slice(2);
const pool = new pg.Pool({ connectionString, max: 4 });
const storage = postgresStorage(pool);
await storage.migrate();

const runtime = createRuntime({
  model: openai("gpt-6-luna", { baseURL, apiKey: "test", maxRetries: 0 }),
  authenticate: (request) => request.headers.get("x-user"),
  storage,
  instanceTimeout: 4000,
  tools: {
    refund: tool({
      description: "Refund an order",
      parameters: z.object({ amount: z.number() }),
      needsApproval: true,
      execute: async ({ amount }) => void (await pool.query("insert into refunds values ($1)", [amount])),
    }),
  },
});
serve({ fetch: runtime.fetch, hostname: "127.0.0.1", port: 0 }, ({ port }) => process.send(port));
process.on("disconnect", () => process.exit());
