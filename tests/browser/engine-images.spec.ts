import { test as base, expect } from "@playwright/test";
import jpeg from "jpeg-js";
import { tool } from "sightline";
import { createMockProvider } from "sightline/testing";
import { z } from "zod";
import { readImageHeader } from "#core/files/image";
import { databaseRecords } from "#support/browser/history-storage";
import { servePage } from "#support/browser/site";
import { png } from "#support/data/images";
import { mockRuntime } from "#support/runtime/mock-runtime";

const test = base.extend({
  mock: async ({ page }, use) => {
    const mock = createMockProvider({ limits: { maxImageBytes: 8e6 } });
    const from_server = tool({
      description: "A large image",
      parameters: z.object({}),
      execute: () => png({ width: 40, height: 30, padding: 6e6 }),
      toModelOutput: (data) => ({ type: "content", content: [{ type: "image", data }] }),
    });
    const { runtime } = mockRuntime({ mock, tools: { from_server } });
    const site = await servePage("engine", { api: runtime.fetch });
    await page.goto(site.url);
    await use(mock);
    site.close();
  },
});

const received = (mock) =>
  mock.requests.at(-1).images.map(({ data }) => ({ ...readImageHeader(atob(data)), bytes: atob(data).length }));
const noise = { name: "draw", args: { width: 1400, height: 1400, noise: true } };

async function ask(page, mock, toolCalls, options) {
  mock.reply({ toolCalls }, "Seen");
  await page.evaluate((given) => start(given) ?? copilot.send("Look"), options);
  return received(mock);
}

test("a tool's image over 2000 px is scaled before it enters history", async ({ page, mock }) => {
  const images = await ask(page, mock, [{ name: "draw", args: { width: 4000, height: 1000 } }]);
  expect(images).toMatchObject([{ mediaType: "image/png", width: 2000, height: 500 }]);
  const stored = await page.evaluate(() => copilot.store.getState().messages[2].modelOutput.content[0].data);
  expect(stored).toBe(mock.requests[1].images[0].data);
});

test("three 6 MB images of one step all arrive, within 2.5 MB together", async ({ page, mock }) => {
  const sizes = (await ask(page, mock, [noise, noise, noise])).map(({ bytes }) => bytes);
  expect(sizes).toHaveLength(3);
  expect(Math.max(...sizes)).toBeLessThanOrEqual(2e6);
  expect(sizes[0] + sizes[1] + sizes[2]).toBeLessThanOrEqual(2.5e6);
});

test("the host can raise the limits", async ({ page, mock }) => {
  const [image] = await ask(page, mock, [noise], { limits: { imageBytes: 8e6, totalBytes: 8e6 } });
  expect(image).toMatchObject({ mediaType: "image/png", width: 1400 });
  expect(image.bytes).toBeGreaterThan(5e6);
});

test("a server tool's 6 MB image is made small enough to send again", async ({ page, mock }) => {
  await ask(page, mock, [{ name: "from_server" }]);
  mock.reply("Again");
  await page.evaluate(() => copilot.send("And now?"));
  expect(mock.requests).toHaveLength(3);
  expect(received(mock)).toMatchObject([{ width: 40, height: 30 }]);
  expect(received(mock)[0].bytes).toBeLessThan(2e6);
});

test("a HEIC file is refused, and a 48 megapixel photo is turned upright, scaled and stripped", async ({
  page,
  mock,
}) => {
  mock.reply("Seen");
  const before = await page.evaluate(async () => {
    start();
    const photo = await draw({ width: 8000, height: 6000, type: "image/jpeg" });
    // An APP1 segment whose one tag says: turn 90 degrees clockwise.
    const exif = [
      [255, 225, 0, 34, 69, 120, 105, 102, 0, 0],
      [77, 77, 0, 42, 0, 0, 0, 8, 0, 1],
      [1, 18, 0, 3, 0, 0, 0, 1, 0, 6, 0, 0, 0, 0, 0, 0],
    ];
    copilot.setDraft("My photo");
    await copilot.attach([
      new File(["\0\0\0\x18ftypheic\0\0\0\0mif1heic"], "a.heic", { type: "image/heic" }),
      new File([photo.slice(0, 2), new Uint8Array(exif.flat()), photo.slice(2)], "b.jpg"),
    ]);
    const { draft, attachmentErrors } = copilot.store.getState();
    await copilot.send();
    return [draft, ...attachmentErrors.map(({ message }) => message)];
  });
  expect(before).toEqual(["My photo", expect.stringMatching(/a\.heic.*cannot read it.*PNG, JPEG/)]);

  const bytes = Buffer.from(mock.requests[0].images[0].data, "base64");
  const { width, height, data } = jpeg.decode(bytes);
  expect([width, height]).toEqual([1500, 2000]);
  const red = (y) => data[y * width * 4] > 200;
  expect([red(10), red(1990)]).toEqual([true, false]);
  expect(bytes.includes("Exif")).toBe(false);
});

test("a photo that was scaled when it was attached is still whole for a tool after a reload", async ({
  page,
  mock,
}) => {
  async function load() {
    start({ storage: browserStorage({ scope: "ada" }) });
    window.summaryOf = async (file) => {
      const digest = await crypto.subtle.digest("SHA-256", await file.arrayBuffer());
      return [file.name, file.type, new Uint8Array(digest).join()];
    };
    while (copilot.store.getState().status === "loading") await new Promise(requestAnimationFrame);
  }
  await page.evaluate(load);
  mock.reply("Seen");
  const attached = await page.evaluate(async () => {
    const photo = new File([await draw({ width: 4000, height: 1000 })], "shop.png", { type: "image/png" });
    await copilot.send("Look", { files: [photo] });
    return summaryOf(photo);
  });
  expect(received(mock)).toMatchObject([{ width: 2000 }]);
  await expect.poll(async () => Object.keys(await databaseRecords(page)).join()).toContain('"original"');

  await page.reload();
  await page.evaluate(load);
  mock.reply({ toolCalls: [{ name: "take", args: {} }] }, "Taken");
  const taken = await page.evaluate(async () => {
    const { id } = copilot.store.getState().messages[0].content.find(({ type }) => type === "image");
    let file;
    copilot.registerTool("take", {
      ...copilot.tools.get("draw"),
      parameters: copilot.tools.get("draw").parameters.partial(),
      toModelOutput: undefined,
      async execute(_, { getOriginal }) {
        file = await getOriginal(id);
      },
    });
    await copilot.send("Take it");
    return summaryOf(file);
  });
  expect(taken).toEqual(attached);
});
