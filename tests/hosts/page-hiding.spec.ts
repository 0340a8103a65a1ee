import { expect } from "@playwright/test";
import { look } from "#support/browser/hiding";
import { call, lastResult } from "#support/provider/tool-calls";
import { test } from "./support/django-test.js";

const READ = call("read_page");
const everythingSent = (chat) => chat.mock.requests.flatMap(({ texts }) => texts).join("\n");

/** Removes these lines of the outline, and allows the chat. */
function remove(chat, pattern) {
  return look(chat, READ, async (_, card) => {
    const lines = await card.getByRole("listitem").filter({ hasText: pattern }).all();
    expect(lines).not.toEqual([]);
    for (const line of lines) await line.getByRole("button").click();
    return "Allow for this chat";
  });
}

test("in Django's admin, a name and a limit stay hidden once saved, and as the list is sorted", async ({
  admin,
  chat,
  page,
}) => {
  const secret = /Zelda|Quorn|48217/;
  await page.removeLocatorHandler(chat.button("Share"));
  await admin.open("customer/add/");
  await page.getByLabel("Name:").fill("Zelda Quorn");
  await page.getByLabel("City:").fill("Bath");
  await page.getByLabel("Credit limit:").fill("48217");
  await remove(chat, secret);
  await page.getByLabel("Credit limit:").press("Enter");
  await expect(page.getByText("was added successfully")).toBeVisible();
  await expect(chat.log).toContainText("Reply");

  expect(await look(chat, READ)).toContain("Something that you hid earlier");
  expect(lastResult(chat)).toMatch(/\[masked].*was added successfully/s);
  await page.getByRole("link", { name: "Credit limit" }).click();
  await expect(page).toHaveURL(/o=/);
  await expect(chat.log).toContainText("Reply");
  await look(chat, READ);
  expect(lastResult(chat)).toContain("Harbour Mills North");
  expect(everythingSent(chat)).not.toMatch(secret);
});

test("in react-admin, an amount stays hidden once saved, and as the list is sorted", async ({ chat, page }) => {
  await chat.visit({ consent: true }, { name: "../../hosts/pages/admin-create", csp: "" });
  await page.getByRole("link", { name: "Create" }).click();
  await page.getByRole("combobox", { name: "Customer" }).fill("Customer 42");
  await page.getByRole("option", { name: "Customer 42" }).click();
  await page.getByLabel("Amount").fill("48217.5");
  await remove(chat, /48217/);
  await page.getByRole("button", { name: "Save" }).click();
  await page.getByText("Amount", { exact: true }).click();
  await page.getByText("Amount", { exact: true }).click();
  await expect(page.getByText("48,217.5")).toBeVisible();
  expect(await look(chat, READ)).toContain("Something that you hid earlier");
  expect(lastResult(chat)).toMatch(/Customer 42.*\[masked]/);
  expect(everythingSent(chat)).not.toMatch(/48,?217/);
});
