import { expect } from "@playwright/test";
import { setBody, test } from "#support/browser/page-layer";

test.use({ hasTouch: true });

async function pick(page, gesture) {
  await setBody(
    page,
    `<main style="height:3000px"><button id="target" style="display:block;width:200px;height:100px" onclick="this.id='clicked'">Chart</button></main>
     <aside data-sightline style="position:fixed;inset:0 auto auto 0">Chat</aside>`,
  );
  const picked = page.evaluate(() => pickTarget({ hint: "Drag or click", cancel: "Cancel" }));
  await expect(page.getByRole("dialog", { name: "Drag or click" })).toBeVisible();
  await expect(page.getByText("Chat")).toBeHidden();
  await gesture();
  const target = await picked;
  await expect(page.getByText("Chat")).toBeVisible();
  await expect(page.locator("#target")).toBeVisible();
  return target;
}

const dragging = (page, from, to) => async () => {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to);
  await page.mouse.up();
};
const region = (x, y, width, height) => ({ region: { x, y, width, height } });

test("takes a dragged region, a clicked or tapped element, or the viewport", async ({ page }) => {
  expect(await pick(page, dragging(page, [300, 250], [100, 150]))).toEqual(region(100, 150, 200, 100));
  expect(await pick(page, () => page.mouse.click(10, 10))).toEqual(region(0, 0, 200, 100));
  expect(await pick(page, () => page.touchscreen.tap(100, 70))).toEqual(region(0, 0, 200, 100));
  expect(await pick(page, () => page.keyboard.press("Enter"))).toEqual({});
});

test("a click on a gap or a thin drag takes nothing that is off screen", async ({ page }) => {
  expect(await pick(page, () => page.mouse.click(600, 400))).toEqual(region(0, 0, 1280, 800));
  expect(await pick(page, dragging(page, [300, 400], [700, 402]))).toEqual(region(300, 389, 400, 24));
});

test("can be cancelled by keyboard and by pointer", async ({ page }) => {
  expect(await pick(page, () => page.keyboard.press("Escape"))).toBeUndefined();
  expect(await pick(page, () => page.getByRole("button", { name: "Cancel" }).click())).toBeUndefined();
});
