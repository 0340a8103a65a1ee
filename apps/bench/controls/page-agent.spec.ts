// Runs the cases of tests/hosts/page-actions-controls.spec.ts with page-agent's controller, and prints its score.
import { isDeepStrictEqual } from "node:util";
import { test } from "@playwright/test";
import { withReferences } from "#support/browser/page-actions";
import { servePage } from "#support/browser/site";
import { REFUSED, settingsOf, WORKING } from "../../../tests/hosts/support/control-cases.js";
import { buildPage } from "../src/build.js";
import { table } from "../src/results.js";

/** page-agent is handed one element for each step, so it cannot be given a row's text, a point or a selection. */
const canExpress = ({ steps }) =>
  steps.every((step) => !step.in && !step.at && !step.toAt && step.action !== "select_text");
const TASKS = WORKING.filter(canExpress);

test("page-agent on the suite of controls", async ({ page }) => {
  const site = await servePage("../../hosts/pages/controls");
  const files = await buildPage("page-agent.ts", { minify: true });
  await page.route(`${site.url}/page-agent.ts/**`, (route) => {
    const file = files.find(({ fileName }) => route.request().url().endsWith(fileName));
    return route.fulfill({ contentType: "text/javascript", body: file.code });
  });

  const rows = [];
  for (const one of [...TASKS, ...REFUSED]) {
    // A quiet page, since the script that drives page-agent waits for all changes to end.
    const settings = { ...settingsOf(one), isQuiet: true };
    await page.goto(`${site.url}/?set=${encodeURIComponent(JSON.stringify(settings))}`);
    await page.waitForFunction(() => "state" in window);
    await page.evaluate(async (path) => {
      for (const chat of document.querySelectorAll("[data-sightline]")) chat.remove();
      await import(path);
    }, `/page-agent.ts/${files[0].fileName}`);
    const steps = withReferences(one.steps, await page.evaluate(() => pageAgent.outline()));
    const failure = await page.evaluate((steps) => pageAgent.run(steps), steps);
    const isDone = "state" in one && isDeepStrictEqual(await page.evaluate(() => window.state), one.state);
    const outcome = isDone ? "done" : failure ? "said that it failed" : "false success";
    rows.push({ one, outcome, cells: [one.control, one.title, outcome, failure.slice(0, 60)] });
  }
  site.close();

  console.log(table([["Control", "Case", "Outcome", "Its reason"], ...rows.map(({ cells }) => cells)]));
  for (const [name, cases] of Object.entries({
    "Tasks that can be done": TASKS,
    "Tasks that the app refuses": REFUSED,
  })) {
    const count = (outcome) => rows.filter((row) => cases.includes(row.one) && row.outcome === outcome).length;
    console.log(`${name}: ${cases.length}. Done: ${count("done")}. False successes: ${count("false success")}.`);
  }
});
