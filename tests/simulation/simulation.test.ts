import { postgresStorage } from "sightline/postgres";
import { checkStorageAdapter } from "sightline/testing";
import { expect, onTestFinished, test } from "vitest";
import { openDatabase } from "#support/runtime/database";
import { memoryStorage } from "./support/memory-storage.js";
import { runSchedule } from "./support/schedule.js";

const [first, last = first] = (process.env.SEEDS ?? "1-240").split("-").map(Number);

async function failuresOf(from, to, adapter) {
  const failures = [];
  const tally = {};
  for (let seed = from; seed <= to && failures.length < 5; seed++)
    failures.push(...[await runSchedule(seed, { adapter, tally })].filter(Boolean));
  if (process.env.SEEDS) console.log(`Seeds ${from} to ${to}:`, tally);
  // A simulation in which nothing happens proves nothing.
  if (to - from > 10) expect(tally.runs).toBeGreaterThan(to - from);
  return failures.join("\n\n");
}

test("the database in memory behaves like a real one", () => checkStorageAdapter(memoryStorage()));

test("no schedule runs a tool twice or unapproved, loses anything, or shows a false outcome", {
  timeout: 0,
}, async () => {
  expect(await failuresOf(first, last)).toBe("");
});

test("nor does one on PostgreSQL", { timeout: 0 }, async () => {
  const { db, close } = await openDatabase();
  onTestFinished(close);
  const storage = postgresStorage(db);
  await storage.migrate();
  expect(await failuresOf(last + 1, last + Math.ceil((last - first + 1) / 12), storage)).toBe("");
});
