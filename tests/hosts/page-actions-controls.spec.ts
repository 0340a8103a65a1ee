import { expect } from "@playwright/test";
import { runPlan } from "../browser/support/page-actions.js";
import { test } from "../browser/support/widget.js";
import { REFUSED, settingsOf, WORKING } from "./support/control-cases.js";

const stateOf = (page) => page.evaluate(() => window.state);

async function open(chat, page, one) {
  await chat.visit(settingsOf(one), { name: "../../hosts/pages/controls", csp: "" });
  await page.waitForFunction(() => "state" in window);
}

for (const one of WORKING) {
  test(`works ${one.control}: ${one.title}`, async ({ chat, page }) => {
    await open(chat, page, one);
    const before = await stateOf(page);
    const result = await runPlan(chat, one.steps);
    expect(result).toMatch(/^(The step is|All \d steps are) done/);
    expect(await stateOf(page), result).toEqual(one.state);
    if (!one.undoes) return;
    await chat.button("Undo").click();
    await expect(chat.log.getByText(/back as they were|put back/)).toHaveText("The fields are back as they were.");
    expect(await stateOf(page)).toEqual(before);
  });
}

for (const one of REFUSED) {
  test(`says that it failed ${one.control}: ${one.title}`, async ({ chat, page }) => {
    await open(chat, page, one);
    const result = await runPlan(chat, one.steps);
    expect(result).toMatch(/^Step 1 .*: failed/);
    expect(result).toContain(one.says);
  });
}
