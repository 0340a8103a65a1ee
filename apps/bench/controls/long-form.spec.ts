// Prints how long one plan takes to fill a form of twenty fields, from Approve until the app's state holds them all.
import { expect } from "@playwright/test";
import { choose, fill, sendPlan } from "../../../tests/browser/support/page-actions.js";
import { ALL_DONE } from "../../../tests/browser/support/report.js";
import { test } from "../../../tests/browser/support/widget.js";
import { FIELDS } from "../../../tests/hosts/pages/long-form/fields.js";
import { format, median, table } from "../src/results.js";

const RUNS = 5;
const FORMS = { plain: "Plain React", mui: "MUI" };
const STEPS = FIELDS.map(({ label, value, options }) => (options ? choose : fill)(label, value));

async function measure(chat, page, kit) {
  await chat.visit({ kit }, { name: "../../hosts/pages/long-form", csp: "" });
  const plan = await sendPlan(chat, STEPS);
  await chat.button("Approve").evaluate((button) => {
    button.addEventListener("click", ({ timeStamp }) => (window.approvedAt = timeStamp));
  });
  await chat.button("Approve").click();
  expect(await plan.result()).toMatch(ALL_DONE);
  const time = await page.evaluate(() => window.completeAt - window.approvedAt);
  expect(time, "The app's state lacks a value").not.toBeNaN();
  return time;
}

test("a form of twenty fields", async ({ chat, page }) => {
  const rows = [];
  for (const [kit, name] of Object.entries(FORMS)) {
    const times = [];
    for (let run = 0; run < RUNS; run++) times.push(await measure(chat, page, kit));
    rows.push([name, ...[median(times), Math.min(...times), Math.max(...times)].map(format)]);
  }
  console.log(table([["Form", `Median of ${RUNS}, ms`, "Fastest", "Slowest"], ...rows]));
});
