// The longest task while a plan looks for a name among 50,000 elements.
import { call, click, LARGE_PAGE, openApp } from "../../../tests/browser/support/page-actions.js";
import { test } from "../../../tests/browser/support/widget.js";

const [html, script] = LARGE_PAGE;
const STEPS = {
  "a name in every row": click("Edit"),
  "a name that is missing": click("Exports"),
  "a name in one row": { ...click("Edit"), in: "Customer 4321" },
};

for (const [title, step] of Object.entries(STEPS)) {
  test(`looks for ${title}`, async ({ chat, page }) => {
    await openApp(chat, html, { script, approval: false });
    await chat.input.waitFor();
    const finished = new Promise((finish) => {
      chat.mock.reply(call("act_on_page", { steps: [step] }), () => {
        finish();
        return "Finished.";
      });
    });
    // Playwright's own look-ups would be long tasks on this page, so none is made until the plan has ended.
    await chat.input.fill("Do it");
    await page.evaluate(() => {
      window.tasks = [];
      new PerformanceObserver((list) => tasks.push(...list.getEntries().map(({ duration }) => duration))).observe({
        type: "longtask",
      });
    });
    const start = performance.now();
    await page.keyboard.press("Enter");
    await finished;
    const seconds = ((performance.now() - start) / 1000).toFixed(1);
    const tasks = await page.evaluate(() => window.tasks);
    console.log(`${title}: ${seconds} s in all; tasks over 50 ms: ${tasks.join(", ") || "none"}`);
  });
}
