import jpeg from "jpeg-js";
import { PNG } from "pngjs";
import { generateText } from "sightline/server";
import { expect, test } from "vitest";
import { createModels } from "../models.js";

const model = createModels({}).responses;

async function answerTo(data) {
  return (await generateText({ model, prompt: [{ type: "image", data }] })).text;
}

test("counts each colour's share, and leaves transparent pixels out", async () => {
  const png = new PNG({ width: 10, height: 8 });
  png.data.fill(Uint8Array.of(0, 160, 0, 255), 0, 30 * 4);
  png.data.fill(Uint8Array.of(255, 0, 0, 255), 30 * 4, 40 * 4);
  const answer = await answerTo(PNG.sync.write(png));
  expect(answer).toContain("**10 × 8** PNG");
  expect(answer).toContain("| green | `#00a000` | 75.0% |\n| red | `#ff0000` | 25.0% |\n\n");
});

test("decodes a JPEG", async () => {
  const data = Buffer.alloc(16 * 24 * 4, Uint8Array.of(255, 140, 0, 255));
  expect(await answerTo(jpeg.encode({ data, width: 16, height: 24 }).data)).toMatch(/16 × 24.*JPEG.*mostly orange/);
});

test("says so when it cannot decode a picture", async () => {
  const whole = PNG.sync.write(new PNG({ width: 40, height: 40 }));
  expect(await answerTo(whole.fill(7, 45, 55))).toContain("could not decode it");
});

test.each([
  ["notes.txt", "Roast *dark*\nby Friday", "**notes.txt** has 4 words. It begins: “Roast \\*dark\\* by Friday”"],
  [
    "a.xlsx",
    "# Sheet: A\nTown;Sacks\nOslo;3\n# Sheet: B\nx",
    "Sacks adds up to **3**. I did not look at its 1 other sheet.",
  ],
])("says what it found in %s", async (name, text, expected) => {
  const file = { type: "document", mediaType: "text/plain", name, data: Buffer.from(text).toString("base64") };
  const messages = [{ id: "1", parentId: null, createdAt: 0, role: "user", content: [file] }];
  expect((await generateText({ model, messages })).text).toContain(expected);
});

test("does not call a tool that the page does not offer", async () => {
  const { text, toolResults } = await generateText({ model, prompt: "What is on my screen?" });
  expect(text).toContain("I cannot do that on this page");
  expect(toolResults).toEqual([]);
});
