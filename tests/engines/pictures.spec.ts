import { expect } from "@playwright/test";
import { BLUE } from "#support/browser/page-chat";
import { colorAt, countPixels, GREY, inkDifference, isNear } from "#support/browser/page-layer";
import { call, lastResult } from "#support/provider/tool-calls";
import { test } from "./support/chat.js";
import { boxesOf, middleOf, screenOf, sentPicture } from "./support/pictures.js";

const SECRETS = ["marked-4417", "salary-9100", "hunter-2288", "7391", "4242 4242", "shadow-6021", "framed-3350"];
const isRed = ([red, green, blue]) => red > 200 && green < 90 && blue < 90;

async function expectPartsAsOnScreen(engine, picture) {
  const screen = await screenOf(engine);
  expect([picture.width, picture.height]).toEqual([screen.width, screen.height]);
  const parts = await boxesOf(engine, ".part");
  expect(parts).not.toEqual([]);
  for (const box of parts) expect(inkDifference(picture, screen, box), JSON.stringify(box)).toBeLessThan(0.08);
}

test("a screenshot reaches the model as an image of the screen, once it is shared", async ({ engine, chat }) => {
  await chat.visit();
  await chat.send("Look", call("capture_screenshot"), "It is **blue**.");
  await engine.reach("button", "Share");
  expect(chat.mock.requests).toHaveLength(1);
  await chat.press("Share");
  await chat.answered("It is blue.");

  const { images, texts } = chat.mock.requests[1];
  expect(images).toMatchObject([{ location: "tool-result" }]);
  expect(texts.join()).not.toMatch(/[\w+/]{200}/);
  const picture = sentPicture(chat.mock);
  const [blue] = await boxesOf(engine, ".blue");
  const [panel] = await boxesOf(engine, "[data-sightline-panel]");
  expect(isNear(colorAt(picture, ...middleOf(blue)), BLUE)).toBe(true);
  await expectPartsAsOnScreen(engine, picture);
  const isChatDrawn = (_, at) => !isNear(colorAt(picture, middleOf(panel)[0], panel.y + at), [255, 255, 255]);
  expect(Array.from({ length: panel.height }).some(isChatDrawn)).toBe(false);
});

test("masked things are in neither the picture nor the outline", async ({ engine, chat }) => {
  await chat.visit({ view: "secrets" });
  await expect.poll(() => boxesOf(engine, ".secret")).toHaveLength(SECRETS.length);
  expect(countPixels(await screenOf(engine), isRed)).toBeGreaterThan(1000);
  await chat.send("Look", call("capture_screenshot"), call("read_page"), "Seen.");
  await chat.press("Allow for this chat");
  await chat.answered("Seen.");

  const picture = sentPicture(chat.mock);
  expect(countPixels(picture, isRed)).toBe(0);
  for (const [at, box] of (await boxesOf(engine, ".secret")).entries()) {
    expect(isNear(colorAt(picture, ...middleOf(box)), GREY), `a grey box over ${SECRETS[at]}`).toBe(true);
  }
  await expectPartsAsOnScreen(engine, picture);
  for (const text of ["Payroll", "Paid with", "Password", "[masked]"]) expect(lastResult(chat)).toContain(text);
  // Ids are random, and may hold any four digits.
  const words = new RegExp(`\\b(${SECRETS.join("|")})\\b`);
  expect(chat.mock.requests.flatMap(({ texts }) => texts).join("\n")).not.toMatch(words);
});
