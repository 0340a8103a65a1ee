import { setTimeout as sleep } from "node:timers/promises";
import { type Bench, type Figures, inTab } from "../tab.js";

/** A slow phone network, so that any code that opening still has to fetch shows in the time. */
const NETWORK = { offline: false, latency: 150, downloadThroughput: 200_000, uploadThroughput: 100_000 };

/** From a click on the launcher, three seconds after the page has loaded, until the text box is painted. */
export function measureOpen(bench: Bench): Promise<Figures> {
  return inTab(bench, "sightline-popup.tsx", "", async ({ page, cdp, measure }) => {
    await cdp.send("Network.enable");
    await cdp.send("Network.emulateNetworkConditions", NETWORK);
    await page.reload();
    await sleep(3000);
    return { ms: await measure("open", () => page.evaluate(() => window.probe.open())) };
  });
}
