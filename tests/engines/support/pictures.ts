import { writeFileSync } from "node:fs";
import { test } from "@playwright/test";
import jpeg from "jpeg-js";
import { PNG } from "pngjs";

/** The pixels of the newest image that the provider received. The file is kept with the test's results. */
export function sentPicture(mock) {
  const { data, mediaType } = mock.requests.at(-1).images.at(-1);
  const bytes = Buffer.from(data, "base64");
  writeFileSync(test.info().outputPath(mediaType.replace("image/", "sent.")), bytes);
  return mediaType === "image/png" ? PNG.sync.read(bytes) : jpeg.decode(bytes);
}

export async function screenOf(browser) {
  return PNG.sync.read(await browser.screenshot());
}

/** The boxes of the matching elements, also of those in the page's frames and shadow roots. */
export function boxesOf(browser, selector) {
  return browser.run((selector) => {
    const search = (root, left, top) =>
      [...root.querySelectorAll("*")].flatMap((element) => {
        const { x, y, width, height } = element.getBoundingClientRect();
        return [
          ...(element.matches(selector) ? [{ x: x + left, y: y + top, width, height }] : []),
          ...(element.shadowRoot ? search(element.shadowRoot, left, top) : []),
          ...(element.contentDocument ? search(element.contentDocument, x + left, y + top) : []),
        ];
      });
    return search(document, 0, 0);
  }, selector);
}

export const middleOf = ({ x, y, width, height }) => [x + width / 2, y + height / 2];
