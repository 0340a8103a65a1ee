// Prints how long one plan takes to fill a form of twenty fields, from Approve until the app's state holds them all.
// Playwright's real input on the same form stands for the app's own time.
import { expect } from "@playwright/test";
import { choose, fill, sendPlan } from "#support/browser/page-actions";
import { ALL_DONE } from "#support/browser/report";
import { test } from "#support/browser/widget";
import { FIELDS } from "../../../tests/hosts/pages/long-form/fields.js";
import { format, median, table } from "../src/results.js";

const RUNS = 5;
const FORMS = { plain: "Plain React", mui: "MUI" };
const STEPS = FIELDS.map(({ label, value, options }) => (options ? choose : fill)(label, value));

async function byPlan(chat) {
  const plan = await sendPlan(chat, STEPS);
  await chat.button("Approve").evaluate((button) => {
    button.addEventListener("click", ({ timeStamp }) => (window.approvedAt = timeStamp));
  });
  await chat.button("Approve").click();
  expect(await plan.result()).toMatch(ALL_DONE);
}

async function byRealInput(_, page, kit) {
  await page.getByLabel("Company").evaluate(() => (window.approvedAt = performance.now()));
  for (const { label, value, type, options } of FIELDS) {
    const field = options ? page.getByRole("combobox", { name: label }) : page.getByLabel(label, { exact: true });
    if (options && kit === "mui") {
      await field.click();
      await page.getByRole("option", { name: value }).click();
      await page.locator("[role=listbox]").waitFor({ state: "detached" });
    } else await (options ? field.selectOption(value) : type === "checkbox" ? field.check() : field.fill(value));
  }
}

test("a form of twenty fields", async ({ chat, page }) => {
  async function medianOf(work, kit) {
    const times = [];
    for (let run = 0; run < RUNS; run++) {
      await chat.visit({ kit }, { name: "../../hosts/pages/long-form", csp: "" });
      await work(chat, page, kit);
      times.push(await page.evaluate(() => window.completeAt - window.approvedAt));
      expect(times.at(-1), "The app's state lacks a value").not.toBeNaN();
    }
    return format(median(times));
  }
  const rows = [];
  for (const [kit, name] of Object.entries(FORMS))
    rows.push([name, await medianOf(byPlan, kit), await medianOf(byRealInput, kit)]);
  console.log(table([[`Median of ${RUNS}, ms`, "A plan", "Real input"], ...rows]));
});
