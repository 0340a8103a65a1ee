import { ask, button, choose, expect, expectAnswer, lastRequest, openChat, test } from "./lab.js";

const row = (page, id) => page.getByRole("row", { name: `#${id}` });
const orderRows = (page) => page.getByRole("table", { name: "Recent orders" }).locator("tbody tr");

test("filters the dashboard, and a reload draws the card without filtering again", async ({ page }) => {
  await openChat(page);
  await button(page, "Show only shipped orders").click();
  await expectAnswer(page, "now shows 15 orders");
  await expect(orderRows(page)).toHaveCount(15);

  await openChat(page);
  await expect(page.getByRole("log")).toContainText("Showing 15 shipped orders");
  await expect(row(page, 1048)).toContainText("Paid");
  await button(page, "Apply again").click();
  await expect(orderRows(page)).toHaveCount(15);
});

test("the filter's card names no filter before it has one", async ({ page }) => {
  await openChat(page);
  await page.evaluate(() => {
    window.cardTexts = new Set();
    new MutationObserver(() => {
      for (const title of document.querySelectorAll(".tool-card strong")) cardTexts.add(title.textContent);
    }).observe(document, { subtree: true, childList: true, characterData: true });
  });
  await ask(page, "Show only paid orders in Asia");
  await expectAnswer(page, "now shows");
  const named = (await page.evaluate(() => [...cardTexts])).filter((text) => text !== "Filtering the orders");
  expect(named).toEqual([expect.stringMatching(/^Showing \d+ paid orders in Asia$/)]);
});

test("knows the filter from app context, without a tool", async ({ page }) => {
  await page.goto("/?form=sidebar");
  await choose(page, "Region", "Asia");
  await expect(orderRows(page)).toHaveCount(13);
  await ask(page, "Which orders am I looking at?");
  await expectAnswer(page, "You are looking at 13 orders in Asia, worth $");
  expect((await lastRequest(page)).messages).toHaveLength(1);
});

test("uses the person's pick as a tool's result", async ({ page }) => {
  await openChat(page);
  await ask(page, "Help me pick a region");
  await button(page, "Asia").click();
  await expectAnswer(page, "now shows 13 orders");
  await expect(page.getByRole("combobox", { name: "Region" })).toHaveValue("Asia");
});

for (const [side, question, id, before, after] of [
  ["client", "Cancel order 1047", 1047, "Pending", "Cancelled"],
  ["server", "Refund order 1046", 1046, "Paid", "Refunded"],
]) {
  test(`a ${side} tool runs only once it is approved, also after a reload`, async ({ page }) => {
    await openChat(page);
    await ask(page, question);
    await button(page, "Deny").click();
    await expectAnswer(page, "denied this call");
    await ask(page, question);
    await expect(button(page, "Approve")).toBeVisible();

    await openChat(page);
    await expect(row(page, id)).toContainText(before);
    await button(page, "Approve").click();
    await expectAnswer(page, `is now ${after.toLowerCase()}`);
    await expect(row(page, id)).toContainText(after);

    await ask(page, question);
    await button(page, "Approve").click();
    await expectAnswer(page, `Order ${id} is already ${after.toLowerCase()}`);
  });
}

test("edits the newsletter as shared state, and designs a label with an image model", async ({ page }) => {
  await page.goto("/news?form=sidebar");
  await button(page, "Write the newsletter").click();
  await expectAnswer(page, "I wrote the newsletter.");
  await expect(page.getByRole("textbox", { name: "Subject" })).toHaveValue("Our winter roast is here");
  await ask(page, "Design a label for the winter roast");
  await expectAnswer(page, "256 × 256 PNG");
});

test("points at the export button", async ({ page }) => {
  await page.goto("/?form=sidebar");
  await button(page, "Where do I export this?").click();
  await button(page, "Share").click();
  await expectAnswer(page, "Use Export CSV");
  const caption = await page.getByText("Here it is").boundingBox();
  const target = await button(page, "Export CSV").boundingBox();
  expect(Math.hypot(caption.x - target.x, caption.y - target.y)).toBeLessThan(100);
});

test("finds the layout bug only while it is planted", async ({ page }) => {
  await openChat(page);
  await ask(page, "Does the layout look broken?");
  await button(page, "Allow for this chat").click();
  await expectAnswer(page, "None overlap");
  await choose(page, "Layout bug", "On");
  await ask(page, "Does the layout look broken?");
  await expectAnswer(page, "Export CSV overlaps Sync carrier by 48 px");
});

test("reports a failed request without its query", async ({ page }) => {
  await page.goto("/?form=sidebar");
  await ask(page, "Why did the sync fail?");
  await button(page, "Share").click();
  await expectAnswer(page, "No console errors");
  await button(page, "Sync carrier").click();
  await expect(page.getByText("Something went wrong.")).toBeVisible();
  await ask(page, "Why did the sync fail?");
  await button(page, "Share").click();
  await expectAnswer(page, /\/api\/shop\/sync.*502/);
  await expectAnswer(page, "The carrier did not answer.");
  expect((await lastRequest(page)).raw).not.toContain("ember-4471");
});

test("the form adds an order, which is exported as text", async ({ page }) => {
  await page.goto("/");
  await page.getByLabel("Customer").fill('=1+1 "Café"');
  await page.getByLabel("Total").fill("75");
  await button(page, "Create order").click();
  await expect(orderRows(page).first()).toContainText('=1+1 "Café"');
  const download = page.waitForEvent("download");
  await button(page, "Export CSV").click();
  const csv = Buffer.concat(await (await (await download).createReadStream()).toArray()).toString();
  expect(csv.split("\r\n")[1]).toMatch(/^\d+,"'=1\+1 ""Café""",Europe,pending,75$/);
});
