import { test as base } from "@playwright/test";
import pixelmatch from "pixelmatch";
import { PNG } from "pngjs";
import { servePage } from "./site.js";

/** `page` is an empty document with the page layer's functions on `window`. */
export const test = base.extend({
  site: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern
    async ({}, use) => {
      const site = await servePage("page-dom");
      await use(site);
      site.close();
    },
    { scope: "worker" },
  ],
  page: async ({ page, site }, use) => {
    await page.goto(site.url);
    await use(page);
  },
});

/** A picture has no coloured fringes on its text. With these fixtures the screen has none either. */
export const PLAIN_TEXT = {
  launchOptions: [
    ({ launchOptions }, use) => use({ ...launchOptions, args: [...launchOptions.args, "--disable-lcd-text"] }),
    { scope: "worker" },
  ],
};

/** Fills the body. Declarative shadow roots work, and frames have loaded when it resolves. */
export function setBody(page, html) {
  return page.evaluate(async (html) => {
    document.body.style.cssText = "margin:0;font:20px/30px sans-serif";
    document.body.setHTMLUnsafe(html);
    const loading = [...document.querySelectorAll(":is(iframe, img, object):is([src], [srcdoc], [data])")].map(
      (element) => new Promise((done) => Object.assign(element, { onload: done, onerror: done })),
    );
    await Promise.all(loading);
  }, html);
}

export function decoded(shot) {
  return { ...shot, image: PNG.sync.read(Buffer.from(shot.png, "base64")) };
}

export async function shoot(page, options = {}) {
  return decoded(await page.evaluate((options) => window.shoot(options), options));
}

export async function realScreenshot(page, options) {
  return PNG.sync.read(await page.screenshot(options));
}

/** The share of pixels that differ, by pixelmatch's default threshold. */
export function difference(a, b) {
  return pixelmatch(a.data, b.data, undefined, a.width, a.height) / (a.width * a.height);
}

/** A plain array, since a view of the buffer for each pixel makes a scan many times as slow. */
export function pixel({ data }, index) {
  return [data[4 * index], data[4 * index + 1], data[4 * index + 2]];
}

export function colorAt(image, x, y) {
  return pixel(image, Math.round(y) * image.width + Math.round(x));
}

export function isNear(color, wanted, tolerance = 12) {
  return wanted.every((channel, index) => Math.abs(channel - color[index]) <= tolerance);
}

export function countPixels(image, matches) {
  let count = 0;
  for (let index = 0; index < image.data.length / 4; index++) if (matches(pixel(image, index), index)) count++;
  return count;
}

export const GREY = [128, 128, 128];

/**
 * The share of a region's ink, meaning what stands out from its first pixel in either picture, that has no like colour
 * within a pixel of it in the other. A blank field scores 1, however small it is.
 */
export function inkDifference(a, b, { x, y, width, height }) {
  const around = [-1, 0, 1].flatMap((across) => [-1, 0, 1].map((down) => [across, down]));
  const paper = colorAt(b, x + 1, y + 1);
  let [ink, wrong] = [0, 0];
  for (let down = Math.ceil(y) + 1; down < y + height - 1; down++) {
    for (let across = Math.ceil(x) + 1; across < x + width - 1; across++) {
      for (const [one, other] of [
        [a, b],
        [b, a],
      ]) {
        const color = colorAt(one, across, down);
        if (isNear(color, paper, 40)) continue;
        ink++;
        if (!around.some(([dx, dy]) => isNear(colorAt(other, across + dx, down + dy), color, 64))) wrong++;
      }
    }
  }
  return wrong / ink;
}
