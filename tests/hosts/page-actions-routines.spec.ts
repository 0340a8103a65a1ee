// Routines in apps that others wrote, judged by their databases. Each app has three releases: as it was, with its
// columns and fields reordered, and with "Credit limit" renamed to something that begins alike.
// Each answer takes up to twice DELAY milliseconds, as SEED has it.
import { expect, test } from "@playwright/test";
import { createMockProvider } from "sightline/testing";
import { goTo } from "#support/browser/jobs";
import { click, fill } from "#support/browser/page-actions";
import { routinesIn, SLOW } from "#support/browser/routines";
import { servePage } from "#support/browser/site";
import { call } from "#support/provider/tool-calls";
import { mockRuntime } from "#support/runtime/mock-runtime";
import { randomFor } from "../weather/support/random.js";
import { serveDjangoAdmin } from "./support/django-site.js";
import { serveRest } from "./support/rest-server.js";

test.describe.configure({ mode: "parallel", timeout: 290_000 + 400 * Number(process.env.DELAY ?? 0) });
test.use({ viewport: { width: 1500, height: 900 }, actionTimeout: 40_000 });

const DELAY = Number(process.env.DELAY ?? 100);
const { between } = randomFor(process.env.SEED ?? 1, "delays");
const delay = () => between(0, 2 * DELAY);
const NAMES = ["Client 1", "Client 2", "Client 3", "Client 4", "Client 10", "Client 11"];
const SET_LIMIT = [fill("Credit limit", "2001"), click("Save", "button")];

async function savePlan(routines, mock, steps) {
  mock.reply(call("act_on_page", { steps }), "Finished.");
  await routines.send("Set the limit");
  await routines.button("Approve").click();
  await routines.ends();
  await routines.button("Save as routine").click();
  await routines.save("Saved", { "Client 1": "Customer", 2001: "Limit" });
}

/** Both routines have run once by now, for the first two customers. */
async function runThroughReleases({ routines, mock, release, limits, more = {} }) {
  const requests = mock.requests.length;
  await routines.run("Saved", { Customer: "Client 3", Limit: "3003" });
  await routines.run("Taught", { Customer: "Client 1", Limit: "3001", ...more });
  expect(limits()).toEqual([3001, 2002, 3003, 1000, 1000, 1000]);

  await release("reordered");
  await routines.run("Saved", { Customer: "Client 10", Limit: "4010" });
  await routines.run("Taught", { Customer: "Client 4", Limit: "4004", ...more });
  expect(limits()).toEqual([3001, 2002, 3003, 4004, 4010, 1000]);

  await routines.run("Taught", { Customer: "Client 11", Limit: "60000", ...more }, "Not finished");
  await expect(routines.card.locator("[data-status=failed]")).toContainText("Save");

  await release("renamed");
  for (const [name, inputs] of [["Saved"], ["Taught", more]]) {
    await routines.run(name, { Customer: "Client 11", Limit: "5", ...inputs }, "Not finished");
    await expect(routines.card.locator("[data-status=failed]")).toContainText("Credit limit");
    await expect(routines.card.page().getByLabel("Credit limit in cents")).toHaveValue("1000");
  }
  expect(limits()).toEqual([3001, 2002, 3003, 4004, 4010, 1000]);
  expect(mock.requests).toHaveLength(requests);
}

test("in Django's admin, a saved and a taught routine outlast a new order, and stop at a new label", async ({
  page,
}) => {
  const mock = createMockProvider();
  const admin = await serveDjangoAdmin(mock, { delay: 0, wait: delay });
  try {
    const values = NAMES.map((name) => `('${name}', 'Ely', 1000, 0)`);
    admin.query(`insert into shop_customer (name, city, credit_limit, archived) values ${values}`);
    const steps = [goTo("/admin/shop/customer/"), click("{{who}}", "link"), fill("Credit limit", "0"), click("Save")];
    const shipped = { name: "Block", inputs: [{ name: "who", label: "Customer" }], steps };
    await page.addInitScript(
      (shipped) =>
        addEventListener("DOMContentLoaded", () => {
          const element = document.querySelector("sightline-copilot");
          element.configure({ page: { consent: false } });
          element.routines = [shipped];
        }),
      shipped,
    );
    await page.goto(`${admin.url}/admin/`);
    const routines = routinesIn(page);
    await routines.button("Open assistant").click();
    await savePlan(routines, mock, [goTo("/admin/shop/customer/?q=Client+1"), click("Client 1", "link"), ...SET_LIMIT]);

    await routines.watch();
    const link = (name) => page.getByRole("link", { name, exact: true }).last();
    await page.locator("#searchbar").fill("Client 2");
    await page.keyboard.press("Enter");
    await page.waitForURL(/q=Client\+2/);
    await routines.sign.waitFor({ state: "attached" });
    await link("Client 2").click();
    await page.waitForURL(/change/);
    await routines.sign.waitFor({ state: "attached" });
    await page.getByLabel("Credit limit").fill("2002");
    await page.locator("[name=_save]").click();
    await expect(page.getByText("was changed successfully")).toBeVisible(SLOW);
    await routines.finish();
    await routines.save("Taught", { "Client 2": "Customer", 2002: "Limit" });

    const rows = () => admin.query("select * from shop_customer where city = 'Ely'");
    async function release(value) {
      await page.context().addCookies([{ name: "release", value, url: admin.url }]);
      await page.goto(`${admin.url}/admin/`);
    }
    await runThroughReleases({ routines, mock, release, limits: () => rows().map((row) => row.credit_limit) });
    expect(rows().map(({ name, archived }) => [name, archived])).toEqual(NAMES.map((name) => [name, 0]));
    expect(admin.query("select id from django_admin_log")).toHaveLength(6);

    // A file of rows and a walk-through go on across page loads too.
    await release("reordered");
    await routines.run("Block", { Customer: "Client 11" });
    await routines.beginWithRows("Taught", "Limit,Customer\n7001,Client 1\n7002,Client 2\n");
    await routines.button("Approve").click();
    await routines.ends();
    await routines.begin("Saved", { Customer: "Client 3", Limit: "7003" }, "Show me how");
    await routines.button("Continue").click();
    const ring = page.locator("[data-sightline=highlight]");
    await expect(ring).toContainText("Click “Client 3”", SLOW);
    await link("Client 3").click();
    await expect(ring).toContainText("Set “Credit limit” to “7003”", SLOW);
    await page.getByLabel("Credit limit").fill("7003");
    await page.keyboard.press("Tab");
    await expect(ring).toContainText("Click “Save”");
    await page.locator("[name=_save]").click();
    await routines.ends();
    expect(rows().map((row) => row.credit_limit)).toEqual([7001, 7002, 7003, 4004, 4010, 0]);
    expect(mock.requests).toHaveLength(2);
  } finally {
    await admin.close();
  }
});

test("and so they do in react-admin, with a choice from a list that searches", async ({ page }) => {
  const mock = createMockProvider();
  const customers = NAMES.map((name, at) => ({ id: at + 1, name, city: "Ely", manager_id: 1, credit_limit: 1000 }));
  const server = await serveRest({ customers, delays: new Proxy({}, { get: delay }) });
  const site = await servePage("../../hosts/pages/admin-rest", { api: mockRuntime({ mock }).runtime.fetch });
  try {
    const settings = { apiUrl: server.url, mutationMode: "pessimistic", isSaved: true, hasRoutines: true };
    await page.goto(`${site.url}/?set=${encodeURIComponent(JSON.stringify(settings))}#/customers`);
    const routines = routinesIn(page);
    await savePlan(routines, mock, [fill("Search", "Client 1"), { ...click("Edit"), in: "Client 1" }, ...SET_LIMIT]);

    await routines.watch();
    await page.getByPlaceholder("Search").fill("Client 2");
    await expect(page.getByRole("row")).toHaveCount(2);
    await routines.button("Close").first().click();
    await page.getByRole("link", { name: "Edit" }).click();
    await page.getByRole("combobox", { name: "Manager" }).fill("Manager 5");
    await page.getByRole("option", { name: "Manager 55" }).click();
    await page.getByLabel("Credit limit").fill("2002");
    await page.getByRole("button", { name: "Save", exact: true }).click();
    await expect(page.getByText("updated")).toBeVisible(SLOW);
    await expect.poll(() => server.accepted).toEqual([1, 2]);
    await routines.finish();
    await routines.save("Taught", { "Client 2": "Customer", 2002: "Limit" });

    async function release(value) {
      await page.evaluate((value) => localStorage.setItem("release", value), value);
      await page.reload();
    }
    const limits = () => server.customers.map((row) => row.credit_limit);
    await runThroughReleases({ routines, mock, release, limits, more: { Manager: "Manager 48" } });
    expect(server.customers.map((row) => [row.name, row.city, row.manager_id])).toEqual(
      [48, 55, 1, 48, 1, 1].map((manager, at) => [NAMES[at], "Ely", manager]),
    );
    expect(server.writes).toHaveLength(7);
  } finally {
    site.close();
    server.close();
  }
});
