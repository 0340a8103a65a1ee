import { expect } from "@playwright/test";
import { click, fill, runPlan } from "#support/browser/page-actions";
import { expectDone, stepThat } from "#support/browser/report";
import { test } from "./support/django-test.js";

const SAVE = click("Save", "button");
const limits = (admin) =>
  admin.query("select credit_limit from shop_customer order by id").map((row) => row.credit_limit);
const firstInvoice = (admin) => admin.query("select * from shop_invoice where id = 1")[0];

test("says that a rejected save failed, and why", async ({ admin, chat }) => {
  await admin.open("customer/3/change/");
  const result = await runPlan(chat, [fill("Credit limit", "90000"), SAVE]);
  expect(result).toMatch(stepThat("failed", 2));
  expect(result).toContain("needs a director's signature");
  expect(limits(admin)).toEqual([1000, 1000, 1000, 1000, 1000]);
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
