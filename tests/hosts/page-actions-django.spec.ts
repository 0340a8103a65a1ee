import { expect } from "@playwright/test";
import { attach, PRICE_LIST, sendFile } from "#support/browser/attachments";
import { choose, click, fill, runPlan } from "#support/browser/page-actions";
import { expectDone, stepThat } from "#support/browser/report";
import { test } from "./support/django-test.js";

const SAVE = click("Save", "button");
const limits = (admin) =>
  admin.query("select credit_limit from shop_customer order by id").map((row) => row.credit_limit);
const firstInvoice = (admin) => admin.query("select * from shop_invoice where id = 1")[0];

test("creates an invoice with an autocomplete, a date, a decimal, two lists and an added line", async ({
  admin,
  chat,
}) => {
  await admin.open("invoice/add/");
  await expectDone(chat, [
    fill("Number", "INV-2"),
    choose("Customer", "Harbour Mills, Leeds"),
    fill("Due", "2030-12-31"),
    fill("Weight", "2.375"),
    choose("Available tags", "Fragile"),
    click("Choose selected tags"),
    click("Add another Line"),
    // A line's fields have no label, and go by their column.
    fill("Description", "Oak boards"),
    fill("Quantity", "12"),
    SAVE,
  ]);
  expect(admin.query("select * from shop_invoice where id > 1")).toEqual([
    { id: 2, number: "INV-2", customer_id: 3, due: "2030-12-31", weight: 2.375, document: "" },
  ]);
  expect(admin.query("select invoice_id, tag_id from shop_invoice_tags")).toEqual([{ invoice_id: 2, tag_id: 2 }]);
  expect(admin.query("select * from shop_line")).toEqual([
    { id: 1, invoice_id: 2, description: "Oak boards", quantity: 12 },
  ]);
});

test("changes the right one of several customers with the same name", async ({ admin, chat }) => {
  await admin.open("customer/");
  await expectDone(chat, [{ ...click("Harbour Mills", "link"), in: "Leeds" }]);
  await expectDone(chat, [fill("Credit limit", "7500"), SAVE]);
  expect(limits(admin)).toEqual([1000, 1000, 7500, 1000, 1000]);
});

test("archives only the customers that a search finds", async ({ admin, chat }) => {
  await admin.open("customer/");
  await expectDone(chat, [fill("Search", "Harbour"), click("Search", "button")]);
  await expectDone(chat, [
    click("Select all objects", "checkbox"),
    choose("Action", "Archive selected customers"),
    click("Go", "button"),
  ]);
  expect(admin.query("select id from shop_customer where archived")).toEqual([{ id: 2 }, { id: 3 }, { id: 4 }]);
});

test("says that a rejected save failed, and why", async ({ admin, chat }) => {
  await admin.open("customer/3/change/");
  const result = await runPlan(chat, [fill("Credit limit", "90000"), SAVE]);
  expect(result).toMatch(stepThat("failed", 2));
  expect(result).toContain("needs a director's signature");
  expect(limits(admin)).toEqual([1000, 1000, 1000, 1000, 1000]);
});

test("stores the bytes that the person attached", async ({ admin, chat, page }) => {
  await admin.open("invoice/1/change/");
  const id = await sendFile(chat, page, PRICE_LIST);
  await expectDone(chat, [attach("Document", id), SAVE]);
  expect(firstInvoice(admin).document).toBe(PRICE_LIST.name);
  expect(admin.storedFile(PRICE_LIST.name)).toEqual(PRICE_LIST.buffer);
});

test.describe("in German", () => {
  test.use({ django: { language: "de" } });
  const SICHERN = click("Sichern", "button");

  test("stores the date that was meant", async ({ admin, chat }) => {
    await admin.open("invoice/1/change/");
    await expectDone(chat, [fill("Due", "2030-12-03"), SICHERN]);
    expect(firstInvoice(admin)).toMatchObject({ due: "2030-12-03", weight: 1.5 });
  });

  test("stores 2.375 as that, or stops before saving", async ({ admin, chat }) => {
    await admin.open("invoice/1/change/");
    const result = await runPlan(chat, [fill("Weight", "2.375"), SICHERN]);
    const hasStopped = stepThat("did not run", 2).test(result);
    expect(firstInvoice(admin).weight, result).toBe(hasStopped ? 1.5 : 2.375);
    if (!hasStopped) expect(result).not.toMatch(/: (failed|unconfirmed)/);
  });
});
