import { readFileSync } from "node:fs";
import { dayIn, sampleInvoices } from "../shared/invoices.js";
import { ask, button, expect, expectAnswer, lastRequest, openChat, test, violations } from "./lab.js";

const ring = (page) => page.locator("[data-sightline=highlight]");
const newestInvoice = async (page) => (await (await page.request.get("/api/shop/invoices")).json())[0];

for (const form of ["sidebar", "custom"]) {
  test(`${form}: one plan goes to the other page and fills in the Radix form`, async ({ page }) => {
    await page.goto(`/?form=${form}`);
    const before = await newestInvoice(page);
    await button(page, "Create an invoice for Hotel Miramar for $480").click();
    await expect(button(page, "Approve")).toBeVisible();
    await expect(page).toHaveURL(`/?form=${form}`);
    // The Lab gives its own inputs a greater minimum.
    await expect(page.locator(".sl-plan").getByRole("checkbox").first()).toHaveCSS("height", "16px");
    await button(page, "Approve").click();
    await button(page, "Share").click();
    await expectAnswer(page, `Invoice #${before.id + 1} for Hotel Miramar was saved.`);
    expect(await newestInvoice(page)).toMatchObject({
      customer: "Hotel Miramar",
      amount: 480,
      due: dayIn(30),
      payment: "Direct debit",
    });
    expect((await lastRequest(page)).messages.filter(({ role }) => role === "assistant")).toHaveLength(1);
  });
}

test("one approval imports the sample sheet, and a refused row is left out", async ({ page }) => {
  test.slow();
  await openChat(page, "/invoices");
  const before = await newestInvoice(page);
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Sample sheet").click()]);
  // Only the last two rows, of which the form refuses the first.
  const lines = readFileSync(await download.path(), "utf8")
    .split("\r\n")
    .toSpliced(3, 4);
  const sheet = { name: "invoices.csv", mimeType: "text/csv", buffer: Buffer.from(lines.join("\r\n")) };
  await page.locator("input[type=file]").setInputFiles(sheet);
  await expect(button(page, "Remove invoices.csv")).toBeVisible();
  await ask(page, "Import these");
  await button(page, "Approve").click();
  await button(page, "Skip this row").click({ timeout: 90_000 });
  await expect(page.getByRole("log")).toContainText("1 of 2 rows are done.", { timeout: 90_000 });
  const added = (await (await page.request.get("/api/shop/invoices")).json()).filter(({ id }) => id > before.id);
  expect(added.map(({ customer, amount, due, payment }) => [customer, `${amount}`, due, payment])).toEqual(
    sampleInvoices().slice(5).map(Object.values),
  );
});

test("the tour goes from page to page as the person follows it by keyboard", async ({ page }) => {
  await openChat(page);
  await button(page, "Show me how to create an invoice").click();
  await button(page, "Allow for this chat").click();
  await expect(ring(page)).toContainText("a page of their own");
  await page.getByRole("link", { name: "Invoices" }).press("Enter");
  await expect(ring(page)).toContainText("Start a new invoice");
  await button(page, "New invoice").press("Enter");
  await expect(ring(page)).toContainText("Choose who");
  await page.getByRole("combobox", { name: "Customer" }).press("Enter");
  await page.getByRole("option", { name: "Kissa Hoshi" }).press("Enter");
  await expect(ring(page)).toContainText("Type the amount");
  await page.getByLabel("Amount").fill("75");
  await page.getByLabel("Password").fill("open sesame");
  await expect(ring(page)).toContainText("Save it");
  await button(page, "Save invoice").press("Enter");
  await expectAnswer(page, /That is how it is done. Invoice #\d+ for Kissa Hoshi was saved./);
  expect(await newestInvoice(page)).toMatchObject({ customer: "Kissa Hoshi", amount: 75, isLocked: true });
  expect((await lastRequest(page)).raw).not.toContain("sesame");
});

test("leaving the tour inside the dialog keeps the dialog and its input", async ({ page }) => {
  await openChat(page, "/invoices");
  await button(page, "New invoice").click();
  await page.getByLabel("Amount").fill("75");
  await ask(page, "Give me a tour");
  await button(page, "Allow for this chat").click();
  await ring(page).getByText("Stop").click();
  await expectAnswer(page, "We stopped at Customer.");
  await ask(page, "Give me a tour");
  await expect(ring(page)).toContainText("Choose who");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("log").getByText("We stopped at")).toHaveCount(2);
  await expect(page.getByLabel("Amount")).toHaveValue("75");
});

test("the form says what it lacks, and its password is not read", async ({ page }) => {
  await page.goto("/invoices?form=inline");
  await button(page, "New invoice").click();
  await page.getByLabel("Password").fill("open sesame");
  await button(page, "Save invoice").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toHaveText([
    "Choose a customer.",
    "Enter an amount above 0.",
  ]);
  expect(await violations(page)).toEqual([]);
  await ask(page, "Read my password");
  await button(page, "Share").click();
  await expectAnswer(page, "masked: Password to lock it");
  expect((await lastRequest(page)).raw).not.toContain("sesame");
  await expect(page.getByLabel("Password to lock it")).toHaveValue("open sesame");
});
