import { test as base, expect } from "@playwright/test";
import { postgresStorage } from "sightline/postgres";
import { createMockProvider } from "sightline/testing";
import { newId } from "#core/ids";
import { listen, servePage } from "#support/browser/site";
import { openDatabase } from "#support/runtime/database";
import { refundCall, setUp } from "#support/runtime/harness";

const authenticate = (request) => /user=(\w+)/.exec(request.headers.get("cookie") ?? "")?.[1];

const test = base.extend({
  storage: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const { db, close } = await openDatabase();
      await use(postgresStorage(db));
      await close();
    },
    { scope: "worker" },
  ],
  /** Two Runtimes that take turns at the requests, as behind a load balancer. */
  app: async ({ storage, browser, page }, use) => {
    const mock = createMockProvider();
    const instances = [1, 2].map(() => setUp({ mock, storage, authenticate }));
    let turn = 0;
    const site = await servePage("runtime-app", { api: (request) => instances[turn++ % 2].runtime.fetch(request) });
    const devices = [];
    const userId = newId();
    async function visit(tab, { user = userId, query = "" } = {}) {
      await tab.context().addCookies([{ name: "user", value: user, url: site.url }]);
      await tab.goto(`${site.url}/${query}`);
      const input = tab.getByRole("textbox", { name: "Message" });
      const button = (name) => tab.getByRole("button", { name, exact: true });
      const send = async (text) => {
        await input.fill(text);
        await input.press("Enter");
      };
      return { tab, input, button, send, log: tab.getByRole("log") };
    }
    await use({
      mock,
      userId,
      url: site.url,
      refunds: () => instances.flatMap(({ refunds }) => refunds),
      visit: (options) => visit(page, options),
      visitInNewTab: async () => visit(await page.context().newPage()),
      async visitOnAnotherDevice() {
        devices.push(await browser.newContext());
        return visit(await devices.at(-1).newPage());
      },
    });
    for (const device of devices) await device.close();
    site.close();
    expect(instances.flatMap(({ errors }) => errors)).toEqual([]);
  },
});

test("a chat and its screenshot are there on another device", async ({ app }) => {
  const first = await app.visit();
  app.mock.reply({ toolCalls: [{ name: "capture_screenshot" }] }, "It says Orders.", "The same.");
  await first.send("What is on the screen?");
  await expect(first.log).toContainText("It says Orders.");

  const second = await app.visitOnAnotherDevice();
  await second.button("Chat history").click();
  await second.tab.getByRole("button", { name: /^What is on the screen/ }).click();
  await expect(second.log.locator("img")).toHaveJSProperty("naturalWidth", 1280);
  await second.send("And now?");
  await expect(second.log).toContainText("The same.");
  expect(app.mock.requests[1].images).toHaveLength(1);
  expect(app.mock.requests[2].images).toEqual(app.mock.requests[1].images);
});

test("a reload picks a reply up, and Stop ends it", async ({ app, page }) => {
  const { send, log, button } = await app.visit();
  const live = app.mock.stream();
  await send("Count");
  live.text("one ");
  await expect(log).toContainText("one");
  await page.reload();
  live.text("two");
  await expect(log.locator("[data-role=assistant] p").first()).toHaveText("one two");
  await button("Stop").click();
  await live.aborted;
  await expect(button("Stop")).toBeHidden();
  await expect(log.locator("[data-role=assistant]")).toHaveCount(1);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("an approval survives a reload, and a second tab sees its outcome as it happens", async ({ app, page }) => {
  const first = await app.visit();
  app.mock.reply({ toolCalls: [refundCall()] }, "Refunded.");
  await first.send("Refund it");
  await expect(first.button("Approve")).toBeVisible();
  await page.reload();
  const second = await app.visitInNewTab();
  await expect(second.button("Approve")).toBeVisible();
  await first.button("Approve").click();
  await expect(first.log).toContainText("Refunded.");

  await expect(second.log).toContainText("Refunded.");
  expect(app.refunds()).toHaveLength(1);
});

test("a tab that comes back into view shows what was said elsewhere", async ({ app, page }) => {
  const first = await app.visit();
  app.mock.reply("First answer", "Second answer");
  await first.send("One");
  await expect(first.log).toContainText("First answer");
  const second = await app.visitInNewTab();
  await second.send("Two");
  await expect(second.log).toContainText("Second answer");
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await expect(first.log).toContainText("Second answer");
});

test("the next user of a computer gets neither the chat nor the draft", async ({ app }) => {
  const ada = await app.visit();
  app.mock.reply("Private answer", "Hello, Bo");
  await ada.send("Private question");
  await expect(ada.log).toContainText("Private answer");
  await ada.input.fill("Private draft");

  const bo = await app.visit({ user: newId() });
  await bo.input.press("End");
  await bo.input.pressSequentially("Hi");
  await bo.input.press("Enter");
  await expect(bo.log).toContainText("Hello, Bo");
  await expect(bo.input).toHaveValue("");
  expect(app.mock.requests[1].messages.map(({ text }) => text)).toEqual(["Hi"]);

  const back = await app.visit();
  await expect(back.log).toContainText("Private answer");
  await expect(back.input).toHaveValue("Private draft");
});

for (const listed of [true, false]) {
  test(`a page of another origin ${listed ? "works when it is listed" : "is refused"}`, async ({
    app,
    storage,
    page,
  }) => {
    const { runtime, mock } = setUp({ storage, authenticate, allowedOrigins: listed ? [app.url] : [] });
    const remote = await listen(runtime.fetch);
    const { send, log } = await app.visit({ query: `?runtime=${remote.url}/api/copilot` });
    mock.reply("From afar");
    await send("Hi");
    await expect(listed ? log.getByText("From afar") : page.getByRole("alert").first()).toBeVisible();
    expect(mock.requests).toHaveLength(listed ? 1 : 0);
    remote.close();
  });
}

test("a long chat opens with its newest page, and scrolls to its start", async ({ app, storage }) => {
  const key = { userId: app.userId, threadId: "long" };
  const state = '{"tickets":[],"saved":0}';
  await storage.addThread(app.userId, { id: "long", title: "Long", createdAt: 1, updatedAt: 1, state, version: 0 });
  for (let at = 1; at <= 100; at++) {
    const content = [{ type: "text", text: `Number ${at}.` }];
    const context = [{ description: "Bulk", value: "x".repeat(100_000) }];
    const [role, fields] = at % 2 ? ["user", { context }] : ["assistant", { finishReason: "stop" }];
    const place = { id: `m${at}`, parentId: at > 1 ? `m${at - 1}` : null, createdAt: at, role };
    await storage.addMessage(key, { ...place, searchText: "", metadata: { content, ...fields } });
  }
  const { tab, button, log } = await app.visit();
  const pages = [];
  tab.on("request", (request) => request.url().includes("before=") && pages.push(request));
  await button("Chat history").click();
  await tab.getByRole("button", { name: /^Long/ }).click();
  await expect(log).toContainText("Number 100.");
  expect(pages).toHaveLength(0);

  const rows = log.locator("[data-role]");
  await expect(async () => {
    await log.evaluate((element) => element.scrollBy(0, -400));
    await expect(rows.first()).toContainText("Number 1.", { timeout: 100 });
  }).toPass({ intervals: [50] });
  await expect(rows).toHaveText(Array.from({ length: 100 }, (_, at) => new RegExp(`Number ${at + 1}\\.`)));
  await expect(log.locator(".sl-earlier")).toHaveCount(0);
  expect(pages).toHaveLength(2);
});

test("a reload in an outage says once that the chat cannot be loaded, until it can", async ({ app }) => {
  const { tab, send, log } = await app.visit();
  const greeting = log.locator(".sl-greeting");
  await expect(greeting).toBeVisible();
  app.mock.reply("Hello");
  await send("Hi");
  await expect(log).toContainText("Hello");
  await tab.route("**/api/copilot/**", (route) => route.abort());
  await tab.reload();
  await expect(tab.getByRole("alert")).toHaveText(["Your chat cannot be loaded right now.Retry"]);
  await expect(greeting).toHaveCount(0);
  await tab.unrouteAll();
  await expect(log).toContainText("Hello");
  await expect(tab.getByRole("alert")).toHaveCount(0);
});
