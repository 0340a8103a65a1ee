// The process under test: one Runtime with a database and one without, behind a real HTTP server.
import { setTimeout as sleep } from "node:timers/promises";
import { serve } from "@hono/node-server";
import { postgresStorage } from "sightline/postgres";
import { tool } from "sightline/server";
import { createMockProvider } from "sightline/testing";
import { z } from "zod";
import { calls } from "#support/provider/tool-calls";
import { openSchema } from "#support/runtime/database";
import { mockRuntime } from "#support/runtime/mock-runtime";

async function* slowly(signal) {
  for (let count = 0; count < 10 && !signal.aborted; count++) {
    yield { type: "text", delta: "And so on. " };
    await sleep(40);
  }
}

/** The person's last message names the reply. */
function respond({ messages, texts }, signal) {
  if (messages.at(-1).role === "tool") return "Done.";
  const asked = [...texts.join().matchAll(/Do: (\w+)/g)].at(-1)?.[1] ?? "text";
  if (asked === "tell") return texts.map((text) => text.slice(0, 200)).join("\n");
  if (asked === "slow") return slowly(signal);
  if (asked === "error") return { error: { status: 500 } };
  if (asked === "break") return { text: "Half", finish: "cut" };
  return asked === "text" ? { text: ["Well, ", "yes."] } : calls(asked);
}

const define = (execute, needsApproval) =>
  tool({ description: "A tool", parameters: z.object({}), execute, needsApproval });
const { db, url, close } = await openSchema();
const outcomes = {};
const options = {
  mock: createMockProvider({ respond, keepRequests: false }),
  modelOptions: { maxRetries: 0 },
  authenticate: (request) => request.headers.get("x-user"),
  // New text for each run, so that a run which stays in memory shows, even among few.
  system: () => crypto.randomUUID().repeat(process.env.SOAK_RUNS ? 50 : 1000),
  approvalTimeout: Number(process.argv[2]),
  tools: {
    lookup: define(() => "Found."),
    fail: define(() => Promise.reject(new Error("Broken"))),
    refund: define(() => sleep(30, "Sent."), true),
  },
  onError() {},
  onWarning() {},
  onFinish({ outcome }) {
    outcomes[outcome] = (outcomes[outcome] ?? 0) + 1;
  },
};
const saving = mockRuntime({ ...options, basePath: "/saving", storage: postgresStorage(db) }).runtime;
const plain = mockRuntime({ ...options, basePath: "/plain" }).runtime;

process.on("message", async () => {
  const sql = "select count(*)::int from sightline_threads where user_id like 'sightline-tickets:%'";
  const ticketRows = (await db.query(sql)).rows[0].count;
  // Some things are freed only by the finalizers of an earlier collection.
  for (let round = 0; round < 3; round++) await sleep(20, globalThis.gc());
  process.send({ heap: process.memoryUsage().heapUsed, ticketRows, outcomes });
});
process.on("disconnect", () => close().finally(() => process.exit()));
const fetch = (request) => (request.url.includes("/saving") ? saving : plain).fetch(request);
serve({ fetch, hostname: "127.0.0.1", port: 0 }, ({ port }) => process.send({ port, url }));
