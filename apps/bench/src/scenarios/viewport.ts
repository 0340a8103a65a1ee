import { setTimeout as sleep } from "node:timers/promises";
import type { Layout, Reading } from "../../pages/long-page.js";
import { median } from "../results.js";
import { type Bench, type Figures, inTab } from "../tab.js";

export const LAYOUTS: Layout[] = ["table", "cards", "feed"];
export const READINGS: Reading[] = ["outline", "picture"];
const REPEATS = 5;

/** Main-thread CPU for the outline and the picture of one viewport, in the middle of a short page and of a long one. */
export async function measureViewport(bench: Bench, layout: Layout): Promise<Figures> {
  return { ...(await measurePage(bench, layout, 5000)), ...(await measurePage(bench, layout, 50_000)) };
}

function measurePage(bench: Bench, layout: Layout, elements: number): Promise<Figures> {
  return inTab(bench, "long-page.ts", "", async ({ page, cdp, measure }) => {
    await page.evaluate(([layout, elements]) => window.longPage.build(layout, elements), [layout, elements] as const);
    await cdp.send("Performance.enable", { timeDomain: "threadTicks" });

    async function cpuSoFar(): Promise<number> {
      const { metrics } = await cdp.send("Performance.getMetrics");
      return 1000 * (metrics.find(({ name }) => name === "TaskDuration")?.value ?? Number.NaN);
    }

    async function cpuOf(reading: Reading): Promise<number> {
      await page.evaluate(() => window.longPage.change());
      await sleep(200);
      const before = await cpuSoFar();
      await page.evaluate((reading) => window.longPage.read(reading), reading);
      return (await cpuSoFar()) - before;
    }

    const figures: Figures = {};
    for (const reading of READINGS) {
      figures[`first ${reading} ${elements}`] = await cpuOf(reading);
      const times: number[] = [];
      await measure(`${reading}-${layout}-${elements}`, async () => {
        while (times.length < REPEATS) times.push(await cpuOf(reading));
      });
      figures[`${reading} ${elements}`] = median(times);
    }
    return figures;
  });
}
