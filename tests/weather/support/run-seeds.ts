// Runs mostly wait, so many go at once. Playwright launches Chromium with its throttling of background pages off.
import { setTimeout as sleep } from "node:timers/promises";
import { serveApp } from "./app-site.js";
import { planFor } from "./plan.js";
import { FAULTS, judge } from "./referee.js";
import { weatherFor } from "./weather.js";

const AT_ONCE = Number(process.env.AT_ONCE ?? 24);
/** Far more than ten steps of ten seconds. It keeps one run that hangs from hiding the results of the others. */
const GIVE_UP_MS = 180_000;

/** The seeds of "38", "1-1000" or "3,7,20-30". */
export function seedsIn(text) {
  return text.split(",").flatMap((range) => {
    const [first, last = first] = range.split("-").map(Number);
    if (!(last >= first)) throw new Error(`"${range}" is no seed or range of seeds.`);
    return Array.from({ length: last - first + 1 }, (_, at) => first + at);
  });
}

async function giveUp() {
  await sleep(GIVE_UP_MS, undefined, { ref: false });
  throw new Error("The run never ended.");
}

async function openTab(context) {
  const site = await serveApp();
  const page = await context.newPage();
  return { site, page, devtools: await context.newCDPSession(page), close: () => page.close().finally(site.close) };
}

async function play({ page, devtools }, visit, { plan, weather }, actor) {
  await page.goto(visit.url);
  const answers = [];
  const errors = [];
  page.on("request", (request) => {
    if (request.url().includes("/api/customers")) answers.push(request.response().catch(() => {}));
  });
  page.on("pageerror", (error) => errors.push(error));
  await page.waitForFunction(() => document.querySelector("h1"), undefined, { polling: 100 });
  await devtools.send("Emulation.setCPUThrottlingRate", { rate: weather.cpuSlowdown });
  const told = await actor({ page, mock: visit.mock, plan, weather });
  const toldAt = visit.now();
  await devtools.send("Emulation.setCPUThrottlingRate", { rate: 1 });
  // An answer may begin another request, which this loop then reaches too.
  for (const answer of answers) await answer;
  page.removeAllListeners("request");
  page.removeAllListeners("pageerror");
  if (errors.length > 0) throw errors[0];
  return { ...told, toldAt };
}

async function runSeed(tab, seed, actor) {
  const run = { seed, weather: weatherFor(seed), plan: planFor(seed) };
  const visit = tab.site.begin(run);
  Object.assign(run, visit.database);
  try {
    Object.assign(run, await Promise.race([play(tab, visit, run, actor), giveUp()]));
    return { ...run, ...judge(run) };
  } catch (error) {
    return { ...run, isBroken: true, faults: [{ kind: FAULTS.broken, text: error.message }] };
  }
}

/** Has the actor work each seed's plan in that seed's weather, and gives the judged runs. */
export async function runSeeds(context, seeds, actor) {
  const waiting = [...seeds];
  const runs = [];
  // A new tab or origin costs a new process, which is more than a run does. So each is used again.
  async function runLane() {
    let tab = await openTab(context);
    while (waiting.length > 0) {
      const run = await runSeed(tab, waiting.shift(), actor);
      runs.push(run);
      if (!run.isBroken) continue;
      await tab.close();
      tab = await openTab(context);
    }
    await tab.close();
  }
  await Promise.all(Array.from({ length: Math.min(AT_ONCE, seeds.length) }, runLane));
  return runs.sort((one, other) => one.seed - other.seed);
}
