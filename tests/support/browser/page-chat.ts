import { expect } from "@playwright/test";
import { isNear } from "./page-layer.js";

export const BLUE = [0, 0, 255];
export const BLACK = [0, 0, 0];

export function open(chat, settings, options) {
  return chat.visit(settings, { name: "page-app", ...options });
}

export async function ask(chat, ...replies) {
  chat.mock.reply(...replies, "Answered.");
  await chat.send("Look");
}

export async function answered(chat, requests) {
  await expect.poll(() => chat.mock.requests.length).toBe(requests);
  await expect(chat.log.locator("[data-role=assistant]").last()).toContainText("Answered.");
  await expect(chat.button("Stop")).toBeHidden();
}

/** Checks pixels of the newest image that the provider received, and returns its size. */
export async function expectSent(page, chat, ...samples) {
  const { data } = chat.mock.requests.at(-1).images.at(-1);
  const { size, colors } = await page.evaluate(
    async ([bytes, samples]) => {
      const bitmap = await createImageBitmap(new Blob([Uint8Array.fromBase64(bytes)]));
      const pen = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d");
      pen.drawImage(bitmap, 0, 0);
      return {
        size: [bitmap.width, bitmap.height],
        colors: samples.map(([x, y]) => [...pen.getImageData(x, y, 1, 1).data]),
      };
    },
    [typeof data === "string" ? data : Buffer.from(data).toString("base64"), samples],
  );
  for (const [index, [x, y, wanted]] of samples.entries()) {
    expect(isNear(colors[index], wanted), `${colors[index]} at ${x},${y} should be ${wanted}`).toBe(true);
  }
  return size;
}

/** Drags over an editor's picture, between two points of a picture that is `across` pixels wide. */
export async function drag(editor, from, to, across = 1280) {
  await editor.hover();
  const { x, y, width } = await editor.boundingBox();
  const { mouse } = editor.page();
  await mouse.move(x + (from[0] * width) / across, y + (from[1] * width) / across);
  await mouse.down();
  await mouse.move(x + (to[0] * width) / across, y + (to[1] * width) / across);
  await mouse.up();
}
