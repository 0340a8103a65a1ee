import { expect } from "@playwright/test";
import { PNG } from "pngjs";
import { isUncovered, test } from "#support/browser/widget";

const addButton = (page, name, style) =>
  page.evaluate(
    ([textContent, cssText]) => {
      const button = Object.assign(document.createElement("button"), { textContent });
      button.style.cssText = cssText;
      document.querySelector("h1").after(button);
    },
    [name, style],
  );
const setStyle = (page, selector, style) =>
  page.locator(selector).evaluate((element, given) => Object.assign(element.style, given), style);
const picture = (width, height) => ({
  name: "page.png",
  mimeType: "image/png",
  buffer: PNG.sync.write(new PNG({ width, height })),
});

for (const dir of ["ltr", "rtl"]) {
  test(`what is pinned to the screen moves out from under the sidebar, and back (${dir})`, async ({ page, chat }) => {
    const pinned = {
      Bar: "position: fixed; top: 0; inset-inline-end: 0; width: 100%; height: 40px",
      "Bar beside a menu":
        "position: fixed; top: 50px; inset-inline-start: 240px; width: calc(100% - 240px); height: 40px",
      Drawer: "position: fixed; top: 100px; inset-inline-end: 0; width: 500px; height: 200px",
      Add: "position: fixed; bottom: 100px; inset-inline-end: 16px; width: 56px; height: 56px",
      Shell: "position: absolute; top: 400px; inset-inline-start: 0; width: 100vw; height: 100px",
    };
    await chat.visit({ form: "sidebar" });
    await chat.button("Close").click();
    await page.evaluate((value) => document.documentElement.setAttribute("dir", value), dir);
    await chat.button("Open assistant").click();
    await expect(chat.input).toBeFocused();
    for (const [name, style] of Object.entries(pinned)) await addButton(page, name, style);
    for (const name of Object.keys(pinned)) await expect.poll(() => isUncovered(chat.button(name)), name).toBe(true);
    expect((await chat.button("Drawer").boundingBox()).width).toBe(500);
    await chat.button("Close").click();
    await expect.poll(async () => (await chat.button("Bar").boundingBox()).width).toBe(1280);
  });
}

test("a panel mounted under a transform still sits in the screen's corner", async ({ page, chat }) => {
  await chat.visit({ defaultOpen: false });
  await setStyle(page, ".slot", { transform: "scale(1)", overflow: "hidden", width: "200px", height: "200px" });
  await chat.button("Open assistant").press("Enter");
  await expect.poll(() => page.getByRole("dialog").boundingBox()).toEqual({ x: 840, y: 100, width: 420, height: 680 });
  await chat.exchange("Hi", "Hello");
});

test("the wheel over a short inline chat scrolls the page", async ({ page, chat }) => {
  await chat.visit({ form: "inline", defaultOpen: undefined });
  await setStyle(page, "main", { height: "3000px" });
  await chat.log.hover();
  await page.mouse.wheel(0, 300);
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(0);
});

test("Send stays in view in a low chat with an attachment and a long draft", async ({ page, chat }) => {
  await page.setViewportSize({ width: 740, height: 340 });
  await chat.visit({ form: "inline", defaultOpen: undefined });
  await setStyle(page, ".slot", { height: "180px" });
  await page.locator("input[type=file]").setInputFiles(picture(40, 40));
  await expect(chat.button("Remove page.png")).toBeAttached();
  await chat.input.fill("A line\n".repeat(12));
  await expect(chat.button("Send")).toBeInViewport({ ratio: 1 });
  expect(await isUncovered(chat.button("Send"))).toBe(true);
});

test("the popup gives way while the focus is on a control beneath it", async ({ page, chat }) => {
  await chat.visit();
  await addButton(page, "Covered", "position: absolute; top: 400px; right: 100px");
  await chat.input.waitFor();
  await chat.button("Switch user").focus();
  await page.keyboard.press("Shift+Tab");
  await expect(chat.button("Covered")).toBeFocused();
  await expect(page.getByRole("dialog")).toHaveCSS("opacity", "0");
  await page.keyboard.press("Tab");
  await expect(page.getByRole("dialog")).toHaveCSS("opacity", "1");
});

test("an open panel is open after a reload, without taking the focus, and a closed one closed", async ({
  page,
  chat,
}) => {
  for (const name of ["widget-app", "widget-embed"]) {
    await chat.visit({ defaultOpen: false }, { name });
    await chat.button("Open assistant").click();
    await chat.input.waitFor();
    await page.reload();
    await expect(chat.input).toBeVisible();
    await expect(chat.input).not.toBeFocused();
    await chat.button("Close").click();
    await page.reload();
    await chat.button("Open assistant").click();
    await expect(chat.input).toBeFocused();
  }
});

test("a very tall picture opens wide enough to read, and zooms and scrolls", async ({ page, chat }) => {
  await chat.visit();
  await page.locator("input[type=file]").setInputFiles(picture(1200, 7000));
  await chat.button("Enlarge page.png").click();
  const image = page.getByRole("dialog", { name: "page.png" }).getByRole("img");
  const box = () => image.boundingBox();
  await expect.poll(async () => (await box()).width).toBeGreaterThan(300);
  const opened = await box();
  await page.keyboard.press("End");
  await expect.poll(async () => Math.round((await box()).y + opened.height)).toBe(784);
  await chat.button("Zoom in").click();
  expect((await box()).width).toBeGreaterThan(opened.width * 1.5);
  await page.mouse.click(640, 400);
  await expect(image).toBeInViewport({ ratio: 0.99 });
  await page.mouse.click(100, 400);
  await expect(image).toBeHidden();
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

  test("Tab stays in the chat", async ({ page, chat }) => {
    await chat.visit();
    await chat.input.waitFor();
    for (const key of ["Tab", "Shift+Tab"]) {
      const reached = new Set();
      for (let presses = 0; presses < 12; presses++) {
        await page.keyboard.press(key);
        reached.add(await page.getByRole("dialog").evaluate((panel) => panel.querySelector(":focus")?.ariaLabel));
      }
      expect([...reached]).toEqual(expect.arrayContaining(["Close", "Message"]));
      expect([...reached]).not.toContain(undefined);
    }
  });

  test("the chat steps aside when page code asks, until it has a question or is called back", async ({
    page,
    chat,
  }) => {
    await chat.visit();
    const panel = page.locator("[data-sightline-panel]");
    const live = chat.mock.stream();
    await chat.send("Refund");
    await panel.evaluate((element) => element.toggleAttribute("data-sightline-aside"));
    await expect.poll(() => isUncovered(chat.button("Switch user"))).toBe(true);
    live.toolCall({ name: "refund_order", args: { order: 7, note: "Broken" } });
    live.finish();
    chat.mock.reply("Done.");
    await chat.button("Approve").tap();
    await expect(panel).toHaveCSS("opacity", "0");
    await chat.button("Open assistant").tap();
    await expect(panel).toHaveCSS("opacity", "1");
  });
});
