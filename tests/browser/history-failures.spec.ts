import { expect } from "@playwright/test";
import {
  ask,
  box,
  button,
  deleteThread,
  download,
  errors,
  expectImages,
  expectThreads,
  lastTexts,
  log,
  messages,
  picture,
  pictures,
  reload,
  send,
  startChat,
  switchTo,
  test,
} from "#support/browser/history-chat";
import {
  databaseRecords,
  fillLocalStorage,
  keysOf,
  localRecords,
  stallIndexedDB,
} from "#support/browser/history-storage";
import { call } from "#support/provider/tool-calls";

const alert = (page) => page.getByRole("alert");
const sentImages = (mock) => mock.requests.at(-1).images.map(({ data }) => data);

for (const fault of [
  "localStorage full",
  "localStorage blocked",
  "localStorage missing",
  "IndexedDB full",
  "IndexedDB blocked",
  "IndexedDB missing",
  "IndexedDB hanging",
]) {
  test(`with ${fault}, the other store takes over`, async ({ tab, mock, backend }) => {
    const page = await tab({ faults: [fault] });
    mock.reply(pictures(20_000, 1), call("pay"));
    await send(page, "Show me, then pay");
    await button(page, "Approve").click();
    await expect(log(page)).toContainText("Noted.");
    await ask(page, "Thanks");
    // The next load is only a fair test once the last timed write has gone through.
    if (fault.startsWith("local"))
      await expect.poll(async () => JSON.stringify(await databaseRecords(page))).toMatch(/Re: Thanks.*?finishReason/);
    expect(await errors(page)).toEqual([]);
    await reload(page);
    await expectImages(page, 1);
    await ask(page, "Again");
    await expect(messages(page)).toHaveCount(8);
    expect(sentImages(mock)).toEqual([picture(1, 20_000).toString("base64")]);
    expect(backend.runs).toHaveLength(1);
    await expect(alert(page)).toHaveCount(0);
  });
}

test("with localStorage nearly full, three 1 MB screenshots come back and the host can save", async ({ tab, mock }) => {
  const page = await tab();
  await fillLocalStorage(page, 5000);
  await reload(page);
  for (const seed of [1, 2, 3]) {
    mock.reply(pictures(1_000_000, seed), `Seen ${seed}`);
    await ask(page, `Look ${seed}`, `Seen ${seed}`);
  }
  await reload(page);
  await expect(messages(page)).toHaveCount(9);
  await expectImages(page, 3);
  await page.evaluate(() => localStorage.setItem("mine", "x".repeat(3000)));
  await expect(alert(page)).toHaveCount(0);
});

test("with both stores blocked, the chat goes on under a lasting alert and can be exported", async ({ tab, mock }) => {
  const page = await tab({ faults: ["localStorage blocked", "IndexedDB blocked"] });
  mock.reply(pictures(2000, 1));
  await ask(page, "Show me", "Noted.");
  await startChat(page, "Another");
  await button(alert(page), "Retry").click();
  await switchTo(page, "Show me");
  await expectImages(page, 1);
  expect(await errors(page)).toContain("storage_failed");
  const file = await download(page, alert(page));
  expect(JSON.parse(file).threads).toHaveLength(2);
  expect(file).toContain(picture(1).toString("base64"));
});

test("with both stores full nothing is evicted, and Retry saves what waited", async ({ tab, mock }) => {
  const page = await tab({ faults: ["IndexedDB full"] });
  await ask(page, "Before");
  const before = await localRecords(page);
  await fillLocalStorage(page);
  mock.reply(pictures(2000, 1));
  await ask(page, "During", "Noted.");
  await expect(alert(page)).toContainText("not being saved");
  expect(await errors(page)).toContain("storage_failed");
  expect(keysOf(await localRecords(page), "message")).toEqual(expect.arrayContaining(keysOf(before, "message")));
  await page.evaluate(() => (window.repaired = true));
  await button(alert(page), "Retry").click();
  await expect(alert(page)).toHaveCount(0);
  await reload(page);
  await expect(messages(page)).toHaveText([/Before/, /Re: Before/, /During/, /Done/, /Noted/]);
  await expectImages(page, 1);
});

// Chromium gives a private window's quota back at no certain time, and Playwright's own contexts are private.
const testOnDisk = test.extend({
  context: async ({ playwright, launchOptions }, use) => {
    const context = await playwright.chromium.launchPersistentContext("", launchOptions);
    await use(context);
    await context.close();
  },
});

testOnDisk(
  "at the browser's real quota an image waits under the alert, and deleting makes room",
  async ({ tab, mock, site, context }) => {
    const page = await tab();
    const devtools = await context.newCDPSession(page);
    await devtools.send("Storage.overrideQuotaForOrigin", { origin: site.url, quotaSize: 2_500_000 });
    for (const seed of [1, 2]) {
      await button(page, "New chat").click();
      mock.reply(pictures(1_900_000, seed), `Seen ${seed}`);
      await ask(page, `Look ${seed}`, `Seen ${seed}`);
    }
    await expect(alert(page)).toContainText("not being saved");
    await expectImages(page, 1);
    await deleteThread(page, "Look 1");
    await expect(alert(page)).toHaveCount(0);
    await reload(page);
    await expectImages(page, 1);
  },
);

for (const [damage, change] of [
  ["cut-off", (text) => text.slice(0, -30)],
  ["null", () => "null"],
  ["newer-version", (text) => text.replace('"v":2', '"v":3')],
]) {
  test(`${damage} records are reported and left untouched, and the rest loads`, async ({ tab, mock }) => {
    const page = await tab();
    await ask(page, "Healthy");
    await startChat(page, "One");
    mock.reply(call("work"));
    await ask(page, "Two", "Noted.");
    await ask(page, "Three");
    const damaged = Object.fromEntries(
      Object.entries(await localRecords(page))
        .filter(([, text]) => /"Re: One"|"text":"Three"|"Worked\."|"title":"One"/.test(text))
        .map(([key, text]) => [key, change(text)]),
    );
    expect(Object.keys(damaged)).toHaveLength(4);
    await page.evaluate((damaged) => Object.assign(localStorage, damaged), damaged);

    await reload(page);
    const gap = /could not be read/;
    await expect(messages(page)).toHaveText([/One/, gap, /Two/, /outcome unknown/, /Noted/, gap, /Re: Three/]);
    await expect(button(page, "Next version")).toHaveCount(0);
    expect(await errors(page)).toContain("storage_damaged");
    await ask(page, "Four");
    await expectThreads(page, ["One", "Healthy"]);
    expect(JSON.parse(await download(page)).threads).toHaveLength(2);
    expect(await localRecords(page)).toMatchObject(damaged);
  });
}

test("what is typed and sent during a slow load joins the stored chat", async ({ tab }) => {
  const first = await tab();
  await ask(first, "Stored");
  await box(first).fill("Old draft");
  await expect.poll(async () => JSON.stringify(await localRecords(first))).toContain("Old draft");
  const resume = await stallIndexedDB(first);
  const slow = await tab({ wait: false });
  await send(slow, "Early");
  await resume();
  await expect(messages(slow)).toHaveText([/Stored/, /Re: Stored/, /Early/, /Re: Early/]);
  await reload(slow);
  await expect(messages(slow)).toHaveCount(4);
  await expect(box(slow)).toHaveValue("Old draft");
});

test("a load that gives up on IndexedDB overwrites nothing, and Retry brings the chat", async ({ tab }) => {
  const faults = ["localStorage blocked"];
  const first = await tab({ faults });
  await ask(first, "Stored");
  const resume = await stallIndexedDB(first);
  const slow = await tab({ faults });
  await expect(alert(slow)).toContainText("cannot be read");
  await resume();
  await databaseRecords(first);
  await button(alert(slow), "Retry").click();
  await expect(messages(slow)).toHaveText([/Stored/, /Re: Stored/]);
  await expect(alert(slow)).toHaveCount(0);
});

test("a missing image shows a placeholder to the person and the model", async ({ tab, mock }) => {
  const page = await tab();
  mock.reply(pictures(2000, 1));
  await ask(page, "Show me", "Noted.");
  await page.evaluate(() => new Promise((done) => (indexedDB.deleteDatabase("sightline").onsuccess = () => done())));
  await expect(alert(page)).toBeVisible();
  await reload(page);
  await expect(log(page)).toContainText("Image is no longer available");
  await ask(page, "What was it?");
  expect(sentImages(mock)).toEqual([]);
  expect(lastTexts(mock)).toContain("no longer available");
});

test("with IndexedDB blocked, a reload on an approval says that the call did not run", async ({
  tab,
  mock,
  backend,
}) => {
  const page = await tab({ faults: ["IndexedDB blocked"] });
  mock.reply(call("refund"));
  await send(page, "Refund it");
  await expect(button(page, "Approve")).toBeVisible();
  await reload(page);
  await expect(log(page).locator("[data-tool]")).toHaveAttribute("data-status", "cancelled");
  await ask(page, "Well?");
  expect([lastTexts(mock), backend.runs]).toEqual([expect.stringContaining("did not run"), []]);
});

test("when the host clears localStorage, the open chat is saved again under an alert", async ({ tab }) => {
  const page = await tab();
  await ask(page, "Keep me");
  await page.evaluate(() => localStorage.clear());
  await expect(alert(page)).toBeVisible();
  expect(await errors(page)).toContain("storage_failed");
  await page.evaluate(() => localStorage.clear());
  await reload(page);
  await expect(messages(page)).toHaveText([/Keep me/, /Re: Keep me/]);
});
