// What a whole job costs. EMBED=<another checkout>/dist/embed BY_PLANS=1 measures a release that has no rows.
import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "@playwright/test";
import { goTo, sendJob } from "#support/browser/jobs";
import { click, fill, openApp } from "#support/browser/page-actions";
import { test } from "#support/browser/widget";
import { call } from "#support/provider/tool-calls";
import { serveDjangoAdmin } from "../../../tests/hosts/support/django-site.js";

const SAVE = click("Save", "button");
/** Of the buttons on a card, the one that spares the person most. */
const ANSWERS = ["Allow for this chat", "Approve"];
const PAUSED_MS = 3000;
const STUCK_MS = 90_000;

test("one field on 21 customers in Django's admin", async ({ chat, page }) => {
  const rows = Array.from({ length: 21 }, (_, at) => ({ customer: `Client ${at + 101}`, limit: `${2000 + at}` }));
  const admin = await serveDjangoAdmin(chat.mock, { delay: 0, embed: process.env.EMBED });
  const values = rows.map(({ customer }) => `('${customer}', 'Ely', 1000, 0)`);
  admin.query(`insert into shop_customer (name, city, credit_limit, archived) values ${values}`);

  const steps = (customer, limit) => [click(customer, "link"), fill("Credit limit", limit), SAVE];
  const plans = process.env.BY_PLANS
    ? rows
        .map(({ customer, limit }) => steps(customer, limit))
        .flatMap(([open, ...rest]) => [{ steps: [open] }, { steps: rest }])
    : [{ title: "Set limits", rows, steps: [goTo("/admin/shop/customer/"), ...steps("{{customer}}", "{{limit}}")] }];
  chat.mock.reply(call("read_page"), ...plans.map((plan) => call("act_on_page", plan)), "All are set.");
  await page.goto(`${admin.url}/admin/shop/customer/`);
  await chat.button("Open assistant").click();
  const start = Date.now();
  await chat.send(`Set these credit limits:\n${rows.map(({ customer, limit }) => `${customer}: ${limit}`).join("\n")}`);

  let [cards, place, movedAt] = [0, "", start];
  const isShown = (locator) => locator.isVisible().catch(() => false);
  while (!(await isShown(chat.log.getByText("All are set.")))) {
    const now = `${chat.mock.requests.length} calls, at ${page.url()}`;
    if (now !== place) [place, movedAt] = [now, Date.now()];
    if (Date.now() - movedAt > STUCK_MS) throw new Error(`Stuck after ${place}: ${await chat.log.innerText()}`);
    // Continue also shows for a moment in each new page.
    for (const name of Date.now() - movedAt > PAUSED_MS ? [...ANSWERS, "Continue"] : ANSWERS) {
      if (!(await isShown(chat.button(name)))) continue;
      await chat.button(name).click({ noWaitAfter: true });
      cards++;
      movedAt = Date.now();
    }
    await sleep(200);
  }
  const seconds = Math.round((Date.now() - start) / 1000);
  const limits = admin.query("select credit_limit from shop_customer where id > 5").map((row) => `${row.credit_limit}`);
  await admin.close();
  expect(limits).toEqual(rows.map(({ limit }) => limit));
  // Four characters each, of the whole requests. The mock's own count leaves the tools out.
  const tokens = Math.round(JSON.stringify(chat.mock.requests.map(({ body }) => body)).length / 4);
  console.log(`${chat.mock.requests.length} model calls, ${tokens} tokens, ${cards} cards, ${seconds} s`);
});

test("memory and time over 1,000 rows", async ({ chat, context, page }) => {
  await openApp(chat, `<label>Note <input onchange="window.changes = (window.changes ?? 0) + 1"></label>`);
  const devtools = await context.newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  const rows = Array.from({ length: 1000 }, (_, at) => ({ field: "Note", note: `Note ${at}` }));
  const job = await sendJob(chat, { steps: [fill("{{field}}", "{{note}}")], rows });
  await chat.button("Approve").click();

  // Chromium keeps a text node for each of the last 1,000 edits that it can undo, with or without Sightline.
  let last;
  for (let row = 100; row <= 1000; row += 100) {
    // The test page keeps every event.
    await page.waitForFunction((count) => events.splice(0) && window.changes >= count, row, {
      polling: 200,
      timeout: 0,
    });
    await devtools.send("HeapProfiler.collectGarbage");
    const { metrics } = await devtools.send("Performance.getMetrics");
    const now = Object.fromEntries(metrics.map(({ name, value }) => [name, value]));
    const perRow = (name) => Math.round((now[name] - last[name]) * 10);
    const time = last ? `, ${perRow("Timestamp")} ms a row, ${perRow("TaskDuration")} of them CPU` : "";
    console.log(
      `Row ${row}: ${(now.JSHeapUsedSize / 1e6).toFixed(1)} MB, ${now.Nodes} nodes, ${now.JSEventListeners} listeners${time}`,
    );
    last = now;
  }
  expect(await job.result()).toBe("All 1000 rows are done.");
});
