import { ask, expect, expectAnswer, openChat, test } from "./lab.js";

test("charts the revenue, and shows an MCP App", async ({ page }) => {
  await openChat(page);
  await ask(page, "Chart revenue by region");
  await expectAnswer(page, "leads, with $");
  await expect(page.getByRole("img", { name: "Chart: Revenue by region" })).toBeVisible();
  await ask(page, "Plan the budget");
  await expect(page.frameLocator(".sl-app-frame").frameLocator("iframe").getByRole("slider")).toHaveCount(5);
});
