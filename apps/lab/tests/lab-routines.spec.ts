import { routinesIn } from "#support/browser/routines";
import { button, expect, expectAnswer, sentRequests, test } from "./lab.js";

const newestInvoice = async (page) => (await (await page.request.get("/api/shop/invoices")).json())[0];

test("the invoice plan is saved as a routine, and another is taught", async ({ page }) => {
  await page.goto("/?form=sidebar");
  const routines = routinesIn(page);
  await button(page, "Create an invoice for Hotel Miramar for $480").click();
  await button(page, "Approve").click();
  await button(page, "Share").click();
  await expectAnswer(page, "was saved.");
  await button(page, "Save as routine").click();
  await routines.save("New invoice", { "Direct debit": false });
  const requests = (await sentRequests(page)).length;
  await routines.run("New invoice", { Customer: "Kissa Hoshi", Amount: "12.5", "Due date": "2031-02-03" });
  expect(await newestInvoice(page)).toMatchObject({
    customer: "Kissa Hoshi",
    amount: 12.5,
    due: "2031-02-03",
    payment: "Direct debit",
  });

  await routines.watch();
  await button(page.getByRole("main"), "New invoice").click();
  await page.getByRole("combobox", { name: "Customer" }).click();
  await page.getByRole("option", { name: "Kissa Hoshi" }).click();
  await page.getByLabel("Amount").fill("75");
  await page.getByLabel("Password").fill("open sesame");
  await button(page, "Save invoice").click();
  await expect(page.getByRole("dialog")).toBeHidden();
  await routines.finish();
  await routines.save("Locked invoice");
  await routines.begin("Locked invoice", { Customer: "Hotel Miramar", Amount: "99" });
  await button(page, "Approve").click();
  await expect(routines.card).toContainText("Do this step yourself");
  await page.getByLabel("Password").fill("another");
  await button(page, "Continue").click();
  await routines.ends();
  expect(await newestInvoice(page)).toMatchObject({ customer: "Hotel Miramar", amount: 99, isLocked: true });
  expect(await sentRequests(page)).toHaveLength(requests);
});
