import { expect } from "@playwright/test";
import { isUncovered, test } from "#support/browser/widget";

test.use({ viewport: { width: 1440, height: 800 } });

test("beside a react-admin list, no button is out of reach under the sidebar", async ({ page, chat }) => {
  await chat.visit({}, { name: "../../hosts/pages/sidebar-admin", csp: null });
  const edit = page.getByRole("link", { name: "Edit" }).first();
  await expect(edit).toBeVisible();
  const layout = async () => [await page.locator("header").boundingBox(), await edit.boundingBox()];
  const before = await layout();
  await chat.button("Open assistant").click();
  await expect(chat.input).toBeFocused();

  await expect.poll(() => isUncovered(chat.button("Refresh"))).toBe(true);
  expect(await isUncovered(chat.button("Close menu"))).toBe(true);
  expect(await isUncovered(edit)).toBe(false);
  await page.mouse.move(600, 400);
  await page.mouse.wheel(2000, 0);
  for (const control of [edit, chat.button("Export")]) await expect.poll(() => isUncovered(control)).toBe(true);

  await chat.button("Close").click();
  await page.evaluate(() => scrollTo(0, 0));
  await expect.poll(layout).toEqual(before);
});
