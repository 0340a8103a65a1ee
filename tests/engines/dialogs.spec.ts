import { expect } from "@playwright/test";
import { BLUE } from "#support/browser/page-chat";
import { colorAt, isNear } from "#support/browser/page-layer";
import { call } from "#support/provider/tool-calls";
import { ESCAPE } from "./support/browser.js";
import { COMPOSER, test } from "./support/chat.js";
import { boxesOf, middleOf, screenOf, sentPicture } from "./support/pictures.js";

const FIELD = ".modal input[aria-label='Order name']";

for (const [view, sidebar] of [
  ["native", false],
  ["radix", true],
]) {
  test(`the ${sidebar ? "sidebar" : "popup"} works beside a ${view} modal dialog`, async ({ engine, chat }) => {
    const valueIn = (selector) => engine.run((selector) => document.querySelector(selector).value, selector);
    async function type(selector, text) {
      await engine.click(selector);
      await engine.press(text);
    }
    await chat.visit({ view, sidebar });
    await chat.press("Edit order");
    await type(FIELD, "Ada");

    await chat.send("Look", call("capture_screenshot"), "Seen.");
    await chat.press("Share");
    await chat.answered("Seen.");
    const [blue] = await boxesOf(engine, ".blue");
    const picture = sentPicture(chat.mock);
    expect(isNear(colorAt(picture, ...middleOf(blue)), BLUE), "the dialog's content").toBe(true);
    const corner = [20, picture.height - 20];
    expect(isNear(colorAt(picture, ...corner), colorAt(await screenOf(engine), ...corner)), "its backdrop").toBe(true);

    await type(COMPOSER, "Draft");
    await type(FIELD, " L");
    await expect.poll(() => valueIn(FIELD)).toBe("Ada L");
    await engine.press(ESCAPE);
    await expect.poll(() => engine.run(() => document.querySelector(".modal")?.checkVisibility())).toBeFalsy();
    await type(COMPOSER, " kept");
    await expect.poll(() => valueIn(COMPOSER)).toBe("Draft kept");
    await chat.shows("Seen.");
  });
}
