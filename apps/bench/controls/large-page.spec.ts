// The longest task while a plan looks for a name among 50,000 elements.
import { click, LARGE_PAGE, openApp, resultOnLargePage } from "#support/browser/page-actions";
import { test } from "#support/browser/widget";

const [html, script] = LARGE_PAGE;
const STEPS = {
  "a name in every row": click("Edit"),
  "a name that is missing": click("Exports"),
  "a name in one row": { ...click("Edit"), in: "Customer 4321" },
};

for (const [title, step] of Object.entries(STEPS)) {
  test(`looks for ${title}`, async ({ chat, page }) => {
    await openApp(chat, html, { script, approval: false });
    await page.locator(".sl-composer textarea").waitFor();
    // The page's own first layout is not ours.
    await page.waitForTimeout(2000);
    await page.evaluate(() => {
      window.tasks = [];
      new PerformanceObserver((list) => tasks.push(...list.getEntries().map(({ duration }) => duration))).observe({
        type: "longtask",
      });
    });
    const start = performance.now();
    await resultOnLargePage(chat, page, [step]);
    const seconds = ((performance.now() - start) / 1000).toFixed(1);
    const tasks = await page.evaluate(() => window.tasks);
    console.log(`${title}: ${seconds} s in all; tasks over 50 ms: ${tasks.join(", ") || "none"}`);
  });
}
