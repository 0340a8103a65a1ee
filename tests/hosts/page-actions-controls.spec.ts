import { expect } from "@playwright/test";
import { attach, PRICE_LIST, sendFile } from "#support/browser/attachments";
import { choose, runPlan, sendPlan } from "#support/browser/page-actions";
import { ALL_DONE, stepThat } from "#support/browser/report";
import { test } from "#support/browser/widget";
import { REFUSED, settingsOf, tick, WORKING } from "./support/control-cases.js";

test.describe.configure({ mode: "parallel" });

const stateOf = (page) => page.evaluate(() => window.state);

/** `QUIET_PAGE=1` turns off the page's polling and clock, to tell whether they cause a failure. */
async function open(chat, page, one) {
  const settings = { ...settingsOf(one), isQuiet: Boolean(process.env.QUIET_PAGE) };
  await chat.visit(settings, { name: "../../hosts/pages/controls", csp: "" });
  await page.waitForFunction(() => "state" in window);
}

for (const one of WORKING) {
  test(`works ${one.control}: ${one.title}`, async ({ chat, page }) => {
    await open(chat, page, one);
    const before = await stateOf(page);
    const result = await runPlan(chat, one.steps);
    expect(result).toMatch(ALL_DONE);
    expect(await stateOf(page), result).toEqual(one.state);
    if (!one.undoes) return;
    await chat.button("Undo").click();
    await expect(chat.log.getByText(/back as they were|put back/)).toHaveText("The fields are back as they were.");
    expect(await stateOf(page)).toEqual(before);
  });
}

for (const one of REFUSED) {
  test(`says ${one.outcome} for ${one.control}: ${one.title}`, async ({ chat, page }) => {
    await open(chat, page, one);
    const result = await runPlan(chat, one.steps);
    expect(result).toMatch(stepThat(one.outcome, 1));
    expect(result).toContain(one.says);
  });
}

test("tells the model of a list's offer to create what it lacks, and creates nothing", async ({ chat, page }) => {
  await open(chat, page, { control: "shadcn/Combobox" });
  const result = await runPlan(chat, [choose("Supplier", "Oak Supplies")]);
  expect(result).toMatch(stepThat("failed", 1));
  expect(result).toMatch(/Create \W+Oak Supplies/);
  expect(await stateOf(page)).toEqual({ chosen: null, created: [] });
});

test("calls a checkbox with no name by its row on the card, and not by its class", async ({ chat, page }) => {
  await open(chat, page, { control: "shadcn/Rows" });
  await sendPlan(chat, [tick("Okafor")]);
  await expect(chat.button("Approve")).toBeVisible();
  await expect(chat.log).toContainText("Ben Okafor");
  await expect(chat.log).not.toContainText("peer");
});

test("gives react-dropzone the bytes that the person attached, once", async ({ chat, page }) => {
  await open(chat, page, { control: "dropzone/Importer" });
  const id = await sendFile(chat, page, PRICE_LIST);
  expect(await runPlan(chat, [attach("Drop a price list here", id)])).toMatch(ALL_DONE);
  expect(await stateOf(page)).toEqual([{ name: "prices.csv", type: "text/csv", bytes: [...PRICE_LIST.buffer] }]);
});
