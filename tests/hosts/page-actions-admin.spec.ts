import { expect } from "@playwright/test";
import { choose, click, fill, runPlan, withReferences } from "#support/browser/page-actions";
import { test } from "#support/browser/widget";
import { call, lastResult, resultIn } from "#support/provider/tool-calls";

const INVOICE = { id: 11, customer_id: 7, due: "2031-03-14", status: "Sent", amount: 80.5 };
const FIELDS = [
  choose("Customer", "Customer 7"),
  fill("Due", "2031-03-14"),
  choose("Status", "Sent"),
  fill("Amount", "80.5"),
];
const created = (page) => page.evaluate(async () => (await data.getOne("invoices", { id: 11 })).data);

test.beforeEach(async ({ chat, page }) => {
  await chat.visit({}, { name: "../../hosts/pages/admin-create", csp: "" });
  await expect(page.getByText("Customer 10")).toBeVisible();
});

test("creates a react-admin record from its list in one plan, with one approval", async ({ chat, page }) => {
  const result = await runPlan(chat, [click("Create"), ...FIELDS, click("Save", "button")]);
  expect(result).toMatch(/^All 6 steps are done/);
  expect(result).toContain("created");
  expect(await created(page)).toEqual(INVOICE);
});

test("takes four model calls when the labels have to be read first", async ({ chat, page }) => {
  const planFrom = (steps) => (request) => call("act_on_page", { steps: withReferences(steps, resultIn(request)) });
  const byReference = [...FIELDS, click("Save")].map(({ name, ...step }) => ({ ...step, ref: `"${name}` }));
  chat.mock.reply(
    call("read_page"),
    planFrom([{ action: "click", ref: '"Create"' }]),
    planFrom(byReference),
    "It is saved.",
  );
  await chat.send("Create an invoice for customer 7");
  await chat.button("Approve").click();
  await expect.poll(() => chat.mock.requests.length, { timeout: 60_000 }).toBe(3);
  expect(lastResult(chat)).toMatch(/"Customer".*"Due".*"Status".*"Amount".*"Save"/s);
  await chat.button("Approve").click();
  await expect(chat.log).toContainText("It is saved.", { timeout: 60_000 });
  expect(lastResult(chat)).toMatch(/^All 5 steps are done/);
  expect(chat.mock.requests).toHaveLength(4);
  expect(await created(page)).toEqual(INVOICE);
});

test("tells the model of a validation message", async ({ chat }) => {
  expect(await runPlan(chat, [click("Create"), fill("Amount", "3"), click("Save")])).toMatch(
    /Customer.*invalid.*Required/s,
  );
});
