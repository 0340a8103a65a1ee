import { button, expect, openDevtools, test } from "./lab.js";

test("the devtools list the server's tools, and find nothing wrong with the Lab's pages", async ({ page }) => {
  await page.goto("/");
  await expect(page.getByText("#1048")).toBeVisible();
  await expect(await openDevtools(page, "Tools")).toContainText(/act_on_page.*On the server.*refund_order/);
  const check = await openDevtools(page, "Check");
  for (const name of ["Invoices", "News", "Settings", "Help", "Orders"]) {
    await page.getByRole("link", { name, exact: true }).press("Enter");
    await expect(page.getByRole("heading", { name, level: 1 })).toBeVisible();
    await page.waitForLoadState("networkidle");
    await button(check, "Check again").click();
    await expect.soft(check, name).toHaveText(/Findings on this page: 0$/, { timeout: 3000 });
  }
});
