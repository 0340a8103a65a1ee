import { expect } from "@playwright/test";
import { test } from "#support/browser/widget";

const topOf = async (locator) => (await locator.boundingBox()).y;
const frames = (page) =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

for (const anchoring of [true, false]) {
  test(`the view follows a stream until the person scrolls up (scroll anchoring: ${anchoring})`, async ({
    page,
    chat,
  }) => {
    await chat.visit({ seeded: 200 });
    if (!anchoring) {
      await chat.input.waitFor();
      await page.evaluate(() => {
        const sheet = new CSSStyleSheet();
        sheet.replaceSync("* { overflow-anchor: none !important }");
        document.adoptedStyleSheets = [sheet];
        CSS.supports = () => false;
      });
    }
    const live = chat.mock.stream();
    const grow = async (name) => {
      live.text(`${"A paragraph.\n\n".repeat(25)}${name}\n\n`);
      await expect(chat.log).toContainText(name);
      await frames(page);
    };
    await chat.send("Go");
    await grow("First mark");
    await expect(chat.log.getByText("First mark")).toBeInViewport();

    // Once within the growing reply, and once above it.
    for (const [distance, name] of [
      [150, "Second mark"],
      [700, "Third mark"],
    ]) {
      await chat.log.evaluate((log, by) => log.scrollBy(0, -by), distance);
      await expect(chat.button("Jump to latest")).toBeVisible();
      await frames(page);
      const before = await topOf(chat.log.getByText("First mark"));
      await grow(name);
      expect(Math.abs((await topOf(chat.log.getByText("First mark"))) - before)).toBeLessThan(1.5);
    }

    await chat.button("Jump to latest").click();
    await grow("Last mark");
    await expect(chat.log.getByText("Last mark")).toBeInViewport();
    await expect(chat.button("Jump to latest")).toBeHidden();
    live.finish();
  });
}

test("older messages mount as the person scrolls up, without a jump, and sending returns", async ({ page, chat }) => {
  await chat.visit({ seeded: 100 });
  const messages = chat.log.locator("[data-role]");
  await expect(chat.log.locator(".sl-markdown")).toHaveCount(15);
  for (const count of [60, 90, 100]) {
    const first = await messages.first().elementHandle();
    const before = await first.evaluate((row) => {
      const log = row.closest("[role=log]");
      log.scrollTop = -log.scrollHeight;
      return row.getBoundingClientRect().top;
    });
    await expect(messages).toHaveCount(count);
    await frames(page);
    expect(Math.abs((await topOf(first)) - before)).toBeLessThan(1.5);
  }
  await chat.exchange("Back", "Welcome back");
  await expect(chat.log.getByText("Welcome back")).toBeInViewport();
  await expect(messages).toHaveCount(30);
});

test("the text box grows with its text, up to a limit", async ({ chat }) => {
  await chat.visit();
  const heightWith = async (text) => {
    await chat.input.fill(text);
    return chat.input.evaluate((box) => box.offsetHeight);
  };
  const line = await heightWith("One");
  expect(await heightWith("One\nTwo\n")).toBeGreaterThan(line * 2.8);
  expect(await heightWith("Many\n".repeat(100))).toBeLessThan(line * 10);
});

test("an empty chat with many suggestions starts at the top", async ({ chat }) => {
  await chat.visit({ suggestions: Array.from({ length: 20 }, (_, at) => `Idea ${at}`) });
  await expect(chat.log.getByText("How can I help?")).toBeInViewport();
  chat.mock.reply(`${"Words.\n\n".repeat(40)}The end`);
  await chat.button("Idea 19").click();
  await expect(chat.log.getByText("The end")).toBeInViewport();
});

test("the browser's Find, called up from the chat, has every message to search", async ({ chat }) => {
  await chat.visit({ seeded: 100 });
  await expect(chat.button("Show earlier")).toBeAttached();
  await chat.input.press("ControlOrMeta+f");
  await expect(chat.log.getByText("Line 0.")).toBeAttached();
  await expect(chat.log.getByText("Line 99.")).toBeInViewport();
});
