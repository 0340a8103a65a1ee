import { expect } from "@playwright/test";
import { colorAt, countPixels, decoded, isNear, setBody, shoot, test } from "#support/browser/page-layer";

const isRed = ([red, green, blue]) => red - Math.max(green, blue) > 50;

test("the outline has what is fixed in view from deep in a long page", async ({ page }) => {
  const rows = Array.from({ length: 3000 }, (_, at) => `<div><p>Row ${at}</p></div>`);
  rows[1500] = '<div><p>Row <b class="banner">Unsaved</b></p></div>';
  rows[2000] = '<div><p>Row <b style="position:fixed;top:0;right:0">Offline</b></p></div>';
  await setBody(page, `<style>.banner { position: fixed; bottom: 0; right: 0 }</style>${rows.join("")}`);
  expect(await page.evaluate(() => readOutline())).toMatch(/Unsaved.*Offline/s);
});

test("a picture has, masked, what is fixed in view from a shadow root that is far away", async ({ page }) => {
  const banner = `<div style="position:fixed;left:100px;top:100px;width:300px;height:90px;background:#00f">
    <b data-copilot-mask style="color:red">Secret</b></div>`;
  await setBody(
    page,
    `<p style="height:5000px">Top</p><div>End<template shadowrootmode="open"><slot></slot>${banner}</template></div>`,
  );
  const { image } = await shoot(page);
  const isBlue = (x, y) => isNear(colorAt(image, x, y), [0, 0, 255]);
  expect([isBlue(103, 186), isBlue(396, 103), isBlue(405, 150)]).toEqual([true, true, false]);
  expect(countPixels(image, isRed)).toBe(0);
});

test("a host's picture has no shadow of a masked text", async ({ page }) => {
  await setBody(page, '<p><b data-copilot-mask style="text-shadow:0 60px red">Secret</b></p>');
  const real = `data:image/png;base64,${(await page.screenshot()).toString("base64")}`;
  const { image } = decoded(await page.evaluate((real) => shoot({ capture: () => real }), real));
  expect(countPixels(image, isRed)).toBe(0);
});
