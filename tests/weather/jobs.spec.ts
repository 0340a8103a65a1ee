// SEEDS=1-8 ROWS=25 runs 200 rows in eight kinds of weather.
import { expect, test } from "@playwright/test";
import { click, fill } from "#support/browser/page-actions";
import { expectHonest, ROWS, runRoughly } from "#support/browser/rough-job";
import { serveApp } from "./support/app-site.js";
import { firstCustomers } from "./support/customers.js";
import { seedsIn } from "./support/run-seeds.js";
import { weatherFor } from "./support/weather.js";

const LONGEST_DELAY_MS = 1500;
const REFUSED_WRITE = 3;
const customers = firstCustomers();
const customerOf = (row) => customers[row % customers.length];
// A note is added and never replaced, so a row that ran twice shows.
const rows = Array.from({ length: ROWS }, (_, row) => ({ customer: customerOf(row).name, note: `Note ${row + 1}` }));
const steps = [
  click("Customers", "link"),
  click("{{customer}}", "link"),
  fill("New note", "{{note}}"),
  click("Add note"),
];

async function playSeed(browser, seed) {
  const given = weatherFor(seed);
  const weather = {
    ...given,
    longestDelayMs: Math.min(given.longestDelayMs, LONGEST_DELAY_MS),
    refusal: { ofWrite: REFUSED_WRITE, status: 422 },
    habits: { ...given.habits, hasWidget: true },
  };
  const [site, context] = [await serveApp(), await browser.newContext({ viewport: { width: 1280, height: 800 } })];
  try {
    const { url, mock, database } = site.begin({ seed, weather, plan: { firstPath: "/customers" } });
    const run = await runRoughly({ context, mock, url, seed, job: { title: "Add notes", steps, rows } });
    const { writes } = database;
    const rowOf = ({ values }) => rows.findIndex(({ note }) => note === values.note);
    expect(writes.filter((write) => write.ids.join() !== `${customerOf(rowOf(write))?.id}`)).toEqual([]);
    const saves = rows.map((_, row) => writes.filter((write) => rowOf(write) === row && write.status === 200).length);
    expectHonest(run, saves, (row) => row === rowOf(writes[REFUSED_WRITE - 1]));
  } finally {
    await context.close();
    site.close();
  }
}

test("in bad weather no row is done twice, skipped in silence or written to the wrong record", async ({ browser }) => {
  test.setTimeout(0);
  await Promise.all(seedsIn(process.env.SEEDS ?? "1").map((seed) => playSeed(browser, seed)));
});
