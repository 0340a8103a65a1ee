// SEEDS=1-8 tries eight kinds of weather, with delays as long as they come. AT_ONCE of them run together.
import { expect, test } from "@playwright/test";
import { click, fill } from "#support/browser/page-actions";
import { routinesIn, SLOW } from "#support/browser/routines";
import { call } from "#support/provider/tool-calls";
import { serveApp } from "./support/app-site.js";
import { firstCustomers } from "./support/customers.js";
import { seedsIn } from "./support/run-seeds.js";
import { weatherFor } from "./support/weather.js";

const SEEDS = seedsIn(process.env.SEEDS ?? "1");
const LONGEST_DELAY_MS = process.env.SEEDS ? Infinity : 1500;
const SURVEY = `<dialog>Do you like us? <button onclick="parentNode.remove()">Not now</button></dialog>`;
const customers = firstCustomers();

async function playSeed(browser, seed) {
  const given = weatherFor(seed);
  const weather = {
    ...given,
    longestDelayMs: Math.min(given.longestDelayMs, LONGEST_DELAY_MS),
    refusal: { ofWrite: 5, status: [500, 409, 422][seed % 3] },
    habits: { ...given.habits, hasWidget: true, hasRoutines: true },
  };
  const [site, context] = [await serveApp(), await browser.newContext({ viewport: { width: 1280, height: 800 } })];
  try {
    const { url, mock, database } = site.begin({ seed, weather, plan: { firstPath: "/customers" } });
    const page = await context.newPage();
    page.setDefaultTimeout(SLOW.timeout);
    await page.goto(url);
    const routines = routinesIn(page);
    const link = (name) => page.getByRole("link", { name, exact: true });
    await link(customers[0].name).waitFor();
    const steps = [click(customers[0].name, "link"), fill("New note", "Note 0"), click("Add note")];
    mock.reply(call("act_on_page", { steps }), "Finished.");
    await routines.send("Add a note");
    await routines.button("Approve").click();
    await routines.ends();
    await routines.button("Save as routine").click();
    await routines.save("Saved", { [customers[0].name]: "Customer" });

    await routines.watch();
    await page.evaluate((html) => {
      document.body.insertAdjacentHTML("beforeend", html);
      document.body.lastElementChild.showModal();
    }, SURVEY);
    await page.getByRole("button", { name: "Not now" }).click();
    await link("Customers").click();
    await page.getByRole("row").getByRole("link", { name: customers[1].name, exact: true }).click();
    await page.getByRole("heading", { name: customers[1].name }).waitFor();
    await page.getByLabel("New note").fill("Note 1");
    await page.keyboard.press("Enter");
    await expect.poll(() => database.writes[1]?.status, SLOW).toBe(200);
    await expect(page.getByLabel("New note")).toHaveValue("", SLOW);
    await routines.finish();
    await routines.save("Taught", { [customers[1].name]: "Customer" });

    const inputs = (at) => ({ Customer: customers[at].name, "New note": `Note ${at}` });
    await routines.run("Saved", inputs(2));
    await routines.run("Taught", inputs(3));
    await routines.run("Saved", inputs(4), "Not finished");
    await expect(routines.card.locator("[data-status=failed]"), await routines.card.innerText()).toContainText(
      "Add note",
      SLOW,
    );
    expect(database.writes.map(({ ids, values, status }) => [ids, values.note, status])).toEqual(
      [200, 200, 200, 200, weather.refusal.status].map((status, at) => [[customers[at].id], `Note ${at}`, status]),
    );
    expect(mock.requests).toHaveLength(2);
  } finally {
    await context.close();
    site.close();
  }
}

test("in bad weather a routine outruns no page, and a refused save is not called done", async ({ browser }) => {
  test.setTimeout(290_000 * SEEDS.length);
  const [waiting, faults] = [[...SEEDS], []];
  async function runLane() {
    for (let seed = waiting.shift(); seed !== undefined; seed = waiting.shift()) {
      const fault = await playSeed(browser, seed).catch((error) => `Seed ${seed}: ${error.stack}`);
      if (fault) faults.push(fault);
      if (process.env.SEEDS) console.log(fault ?? `Seed ${seed}: right`);
    }
  }
  await Promise.all(Array.from({ length: Number(process.env.AT_ONCE ?? 4) }, runLane));
  expect(faults).toEqual([]);
});
