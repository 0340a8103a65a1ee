import { test as base, expect } from "@playwright/test";
import { difference, inkDifference, PLAIN_TEXT, realScreenshot, shoot } from "#support/browser/page-layer";
import { servePage } from "#support/browser/site";

const test = base.extend({
  ...PLAIN_TEXT,
  site: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern
    async ({}, use) => {
      const site = await servePage("../../hosts/pages/page-capture");
      await use(site);
      site.close();
    },
    { scope: "worker", timeout: 240_000 },
  ],
  baseURL: ({ site }, use) => use(site.url),
});

test("grids, editors and controls of real libraries look as on screen, also when scrolled", async ({ page }) => {
  await page.goto("/");
  await expect(page.locator("#ag-grid").getByText("order 37", { exact: true })).toBeVisible();
  for (const distance of [0, 333]) {
    await page.evaluate((distance) => {
      for (const element of document.querySelectorAll("section *")) {
        if (/auto|scroll/.test(getComputedStyle(element).overflow)) element.scrollTo(distance / 2, distance);
      }
    }, distance);
    // Grids draw their rows a few frames after a scroll, and fade their scrollbars.
    let real = await realScreenshot(page);
    await expect(async () => {
      const earlier = real;
      real = await realScreenshot(page);
      expect(real.data.equals(earlier.data)).toBe(true);
    }).toPass();
    const { image, notes } = await shoot(page);
    expect.soft(notes).toEqual([]);
    const regions = ["#ag-grid", "#ag-grid .ag-header", "#antd", "#antd thead", "#mui", "#codemirror"];
    for (const region of regions) {
      const box = await page.locator(region).evaluate((element) => {
        const [own, section] = [element, element.closest("section")].map((at) => at.getBoundingClientRect());
        return { x: section.x, width: section.width, y: own.y, height: own.height };
      });
      expect.soft(inkDifference(image, real, box), `${region} at ${distance}`).toBeLessThan(0.02);
    }
  }
});

test("a picture shows a modal dialog, and not the chat that has moved into it", async ({ page }) => {
  await page.goto("/?dialog");
  await expect(page.getByRole("dialog", { name: "Edit the order" }).locator(".sl-composer")).toBeVisible();
  const { image } = await shoot(page);
  const real = await realScreenshot(page, { style: "[data-sightline]{display:none!important}" });
  expect(difference(image, real)).toBeLessThan(0.005);
});

test("the picker and the black-out editor work over a modal dialog, and leave it open", async ({ page }) => {
  await page.goto("/?dialog");
  const button = (name) => page.getByRole("button", { name, exact: true });
  const picker = page.getByRole("dialog", { name: "Drag a region" });
  await button("Capture part of the page").click();
  await expect(picker).toBeVisible();
  await page.keyboard.press("Escape");
  await button("Capture part of the page").click();
  await expect(picker).toBeVisible();
  await page.mouse.click(30, 700);
  await button("Black out").click();
  await expect(page.getByRole("application")).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(page.getByRole("application")).toBeHidden();
  await expect(page.getByLabel("Customer")).toBeVisible();
});
