import { expect } from "@playwright/test";
import { test } from "#support/browser/widget";

const threadsOf = (page) => page.getByRole("list", { name: "Chat history" }).getByRole("listitem");

test("threads are switched, searched, renamed, exported, deleted and imported", async ({ page, chat }) => {
  const threads = threadsOf(page);
  await chat.visit();
  await chat.exchange("Apples", "They are crisp");
  await chat.button("New chat").click();
  await chat.exchange("Pears", "They are soft");
  await chat.button("Chat history").click();
  await expect(threads).toHaveText([/^Pears/, /^Apples/]);
  await page.getByRole("searchbox").fill("crisp");
  await expect(threads).toHaveText([/^Apples/]);
  await chat.button("Rename").click();
  await page.keyboard.type("Fruit\n");
  await expect(page.getByRole("button", { name: "Fruit" })).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(chat.log).toContainText("They are crisp");
  await expect(chat.input).toBeFocused();

  await chat.button("Chat history").click();
  await expect(threads).toHaveCount(2);
  const [download] = await Promise.all([page.waitForEvent("download"), chat.button("Export").click()]);
  const fruit = threads.filter({ hasText: "Fruit" });
  await fruit.getByRole("button", { name: "Delete" }).click();
  await page.keyboard.press("Escape");
  await expect(threads).toHaveCount(2);
  await fruit.getByRole("button", { name: "Delete" }).dblclick();
  await fruit.getByRole("button", { name: "Cancel" }).click();
  await expect(fruit.getByRole("button", { name: "Rename" })).toBeAttached();
  await fruit.getByRole("button", { name: "Delete" }).click();
  await fruit.getByRole("button", { name: "Delete" }).click();
  await expect(threads).toHaveText([/^Pears/]);

  const picker = page.locator("input[accept*=json]");
  await picker.setInputFiles({ name: "wrong.json", mimeType: "application/json", buffer: Buffer.from("[1,") });
  await expect(page.getByRole("alert")).toContainText("JSON");
  await picker.setInputFiles(await download.path());
  await expect(page.getByRole("status")).toHaveText("Imported 1 chat. Added 2 messages.");
  await expect(threads).toHaveCount(2);
});

test("a long thread list comes in pages", async ({ page, chat }) => {
  await chat.visit();
  await chat.exchange("Hi", "Hello");
  await page.evaluate(async () => {
    const file = JSON.parse(await copilot.exportThreads());
    file.threads = Array.from({ length: 59 }, (_, at) => ({ ...file.threads[0], id: `copy-${at}` }));
    await copilot.importThreads(JSON.stringify(file));
  });
  await page.reload();
  await chat.button("Chat history").click();
  await expect(chat.button("Show more")).toBeVisible();
  expect(await threadsOf(page).count()).toBeLessThan(60);
  await expect(async () => {
    await chat
      .button("Show more")
      .click({ timeout: 1000 })
      .catch(() => {});
    await expect(threadsOf(page)).toHaveCount(60, { timeout: 1000 });
  }).toPass();
});

test("after a reload, a running call has an unknown outcome and a lost image a placeholder", async ({ page, chat }) => {
  await chat.visit();
  chat.mock.reply(
    { toolCalls: [{ name: "show_chart", args: { chartId: "a" } }] },
    { toolCalls: [{ name: "sync_ledger" }] },
  );
  await chat.send("Go");
  await expect(page.locator("[data-tool=sync_ledger][data-status=running]")).toBeVisible();
  await page.waitForFunction(() =>
    Object.values(localStorage).some((record) => /sync_ledger.*finishReason/.test(record)),
  );
  await page.reload();
  await expect(chat.log).toContainText("outcome unknown");
  await expect(chat.log.locator("img")).toHaveJSProperty("naturalWidth", 480);

  const session = await page.context().newCDPSession(page);
  await session.send("Storage.clearDataForOrigin", { origin: new URL(page.url()).origin, storageTypes: "indexeddb" });
  await page.reload();
  await expect(chat.log).toContainText("Image is no longer available");
  chat.mock.reply("Going on");
  await chat.button("Continue").click();
  await expect(chat.log).toContainText("Going on");
  await chat.expectAccessible();
});

test("failing storage shows a lasting alert, whose Export and Retry work", async ({ page, chat }) => {
  await page.addInitScript(() => {
    window.full = true;
    for (const [owner, name] of [
      [Storage, "setItem"],
      [IDBObjectStore, "put"],
      [IDBObjectStore, "add"],
    ]) {
      const write = owner.prototype[name];
      owner.prototype[name] = function (...args) {
        if (window.full) throw new DOMException("Full", "QuotaExceededError");
        return write.apply(this, args);
      };
    }
  });
  await chat.visit();
  await chat.exchange("Hi", "Hello");
  await expect(page.getByRole("alert")).toContainText("saved chats");
  await chat.expectAccessible();
  const [download] = await Promise.all([page.waitForEvent("download"), chat.button("Export").click()]);
  expect(String(Buffer.concat(await (await download.createReadStream()).toArray()))).toContain("Hello");
  await chat.button("Retry").click();
  await expect(page.getByRole("alert")).toBeVisible();
  // In one task, so that no retry of the engine's own can come first.
  await chat.button("Retry").evaluate((button) => {
    window.full = false;
    button.click();
  });
  await expect(page.getByRole("alert")).toBeHidden();
});

test("another user finds nothing that the last one had open", async ({ page, chat }) => {
  await chat.visit();
  await chat.exchange("A secret", "Kept");
  await chat.button("Chat history").click();
  await page.getByRole("searchbox").fill("secret");
  await chat.button("Switch user").click();
  await expect(chat.log).toContainText("How can I help?");
  expect(await page.content()).not.toMatch(/secret|Kept/);
});

test("a file that cannot be used is refused with the reason, and the draft is kept", async ({ page, chat }) => {
  await chat.visit();
  await chat.input.fill("My draft");
  const buffer = Buffer.from("\0\0\0\x18ftypheic\0\0\0\0mif1heic", "latin1");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), chat.button("Attach files").click()]);
  await chooser.setFiles([
    { name: "photo.heic", mimeType: "image/heic", buffer },
    { name: "page.png", mimeType: "image/png", buffer: await page.screenshot() },
  ]);
  await expect(page.getByRole("alert")).toContainText("photo.heic");
  await expect(chat.input).toHaveValue("My draft");
  chat.mock.reply("I see it");
  await chat.button("Send").click();
  await expect(chat.log).toContainText("I see it");
  expect(chat.mock.requests[0].images).toHaveLength(1);
  await page.reload();
  await expect(chat.log.getByRole("img", { name: "page.png" })).toHaveJSProperty("naturalWidth", 1280);
});
