import { expect } from "@playwright/test";
import { checkPage } from "sightline/devtools/playwright";
import { servePage } from "#support/browser/site";
import { test } from "./support/django-test.js";

const findingsOn = async (page) => (await checkPage(page)).map(({ kind, selector }) => `${kind} ${selector}`);

test("Django's admin has only its calendar icon without a name", async ({ admin, page }) => {
  const open = (path) => page.goto(`${admin.url}/admin/shop/${path}`);
  for (const path of ["", "customer/", "customer/1/change/", "customer/1/delete/", "customer/1/history/", "invoice/"]) {
    await open(path);
    expect(await findingsOn(page), path).toEqual([]);
  }
  await open("invoice/1/change/");
  for (const _ of [1, 2]) await page.getByText("Add another Line").click();
  expect(await findingsOn(page)).toEqual([expect.stringMatching(/^no-name #calendarlink/)]);

  await page.evaluate(() => Object.assign(document.querySelector("#id_number"), { name: "iban" }));
  const [secret] = await checkPage(page);
  expect(secret).toMatchObject({
    kind: "secret",
    selector: "#id_number",
    count: 1,
    fix: "Add data-copilot-mask to it.",
  });
  expect(await checkPage(page, { mask: "#id_number" })).toHaveLength(1);
});

test("react-admin's list and form have no findings", async ({ page }) => {
  const site = await servePage("../../hosts/pages/outline");
  await page.goto(`${site.url}/?app=admin#/invoices?filter=%7B%7D`);
  await expect(page.getByText("INV-1025")).toBeVisible();
  expect(await findingsOn(page), "list").toEqual([]);
  await page.getByRole("checkbox").nth(1).check();
  await expect(page.getByText("1 item selected")).toBeVisible();
  expect(await findingsOn(page), "selection").toEqual([]);
  await page.getByRole("link", { name: "Create" }).press("Enter");
  await expect(page.getByRole("button", { name: "Save" })).toBeVisible();
  expect(await findingsOn(page), "form").toEqual([]);
  await page.getByRole("combobox", { name: /Status/ }).click();
  await expect(page.getByRole("listbox")).toBeVisible();
  expect(await findingsOn(page), "open list").toEqual([]);
  site.close();
});
