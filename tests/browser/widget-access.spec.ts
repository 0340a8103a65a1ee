import { expect } from "@playwright/test";
import { test } from "#support/browser/widget";

const REFUND = { toolCalls: [{ name: "refund_order", args: { order: 7, note: "Damaged. ".repeat(80) } }] };
const MARKDOWN = "See [the docs](https://example.com).\n\n| A | B |\n|---|---|\n| 1 | 2 |\n\n```ts\nconst a = 1;\n```";

test("the keyboard alone goes from the launcher to an approval, and the focus comes back", async ({ page, chat }) => {
  await chat.visit({ defaultOpen: false });
  await chat.button("Switch user").focus();
  await page.keyboard.press("Tab");
  await expect(chat.button("Open assistant")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(chat.input).toBeFocused();
  chat.mock.reply(REFUND, "Refunded.");
  await page.keyboard.type("Refund it\n");
  await expect(page.locator("[aria-live=polite]")).toHaveText("The assistant needs your answer.");
  await expect(chat.button("Approve")).toBeVisible();
  await page.keyboard.press("Shift+Tab");
  await expect(chat.button("Approve")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(chat.log).toContainText("Refunded.");
  await expect(chat.input).toBeFocused();
  await chat.button("Chat history").press("Enter");
  await page.keyboard.press("Escape");
  await expect(chat.input).toBeFocused();
  await page.keyboard.press("Escape");
  await expect(chat.button("Open assistant")).toBeFocused();
});

test("axe finds nothing in a conversation, light or dark", async ({ page, chat }) => {
  test.slow();
  await chat.visit({ defaultOpen: false, suggestions: ["Sum it up"] });
  await chat.expectAccessible();
  await chat.button("Open assistant").click();
  await chat.expectAccessible();

  const toolCalls = [{ name: "show_chart", args: { chartId: "a" } }, { name: "check_stock" }];
  chat.mock.reply({ reasoning: "Let me see.", toolCalls }, MARKDOWN);
  await chat.send("Show me");
  await expect(chat.button("Copy code")).toBeVisible();
  await chat.expectAccessible();
  await chat.log.getByText("Reasoning").click();
  await expect(chat.log).toContainText("Let me see.");
  await chat.button("Edit").click();
  await chat.expectAccessible();

  await chat.button("Enlarge Image").click();
  await expect(page.getByRole("dialog", { name: "Image" }).getByRole("img")).toHaveJSProperty("naturalWidth", 480);
  await chat.expectAccessible();
  await page.keyboard.press("Escape");
  await expect(chat.button("Enlarge Image")).toBeFocused();

  chat.mock.reply(REFUND, { error: { status: 401 } });
  await chat.button("Regenerate").click();
  await expect(chat.button("Approve")).toBeVisible();
  await chat.expectAccessible();
  await chat.button("Deny").click();
  await expect(chat.log.getByRole("alert")).toBeVisible();
  await chat.expectAccessible();

  const live = chat.mock.stream();
  await chat.button("Retry").click();
  await chat.send("And then this");
  await page.locator("input[type=file]").setInputFiles([
    { name: "notes.txt", mimeType: "text/plain", buffer: Buffer.from("Notes") },
    { name: "page.png", mimeType: "image/png", buffer: await page.screenshot() },
    { name: "archive.zip", mimeType: "application/zip", buffer: Buffer.from([80, 75, 3, 4, 0, 0]) },
  ]);
  await expect(page.getByRole("alert")).toContainText("archive.zip");
  await chat.expectAccessible();
  live.finish();
});

for (const form of ["sidebar", "inline"]) {
  test(`axe finds nothing in the ${form} chat or its thread list`, async ({ chat }) => {
    await chat.visit({ form });
    await chat.exchange("Hi", "Hello");
    await chat.expectAccessible();
    await chat.button("Chat history").click();
    await chat.button(form === "sidebar" ? "Rename" : "Delete").click();
    await chat.expectAccessible();
  });
}

test("reduced motion stops every animation, and forced colours keep the edges", async ({ page, chat }) => {
  await chat.visit();
  chat.mock.reply({ toolCalls: [{ name: "sync_ledger" }] });
  await chat.send("Sync");
  await expect(page.locator("[data-status=running]")).toBeVisible();
  const animations = () => page.evaluate(() => document.getAnimations().length);
  expect(await animations()).toBeGreaterThan(0);
  await page.emulateMedia({ reducedMotion: "reduce", forcedColors: "active" });
  await expect.poll(animations).toBe(0);
  await expect(chat.button("Stop")).toHaveCSS("border-top-color", "rgb(0, 0, 0)");
  await expect(page.locator(".sl-bubble")).toHaveCSS("border-top-color", "rgb(0, 0, 0)");
});

test("right to left, the popup and the person's messages change sides", async ({ page, chat }) => {
  await chat.visit({ dir: "rtl" });
  await chat.exchange("مرحبا", "أهلا");
  const panel = await page.getByRole("dialog").boundingBox();
  expect(panel.x).toBe(20);
  expect((await page.locator(".sl-bubble").boundingBox()).x).toBeLessThan(panel.x + 30);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

  test("it fills the screen, and stays above the keyboard", async ({ page, chat }) => {
    await chat.visit({ seeded: 20 });
    await expect.poll(() => page.getByRole("dialog").boundingBox()).toEqual({ x: 0, y: 0, width: 360, height: 740 });
    await chat.input.tap();
    await expect(chat.input).toHaveCSS("font-size", "16px");
    // What iOS does: the layout viewport keeps its size, and the visual one shrinks and moves.
    await page.evaluate(() => {
      Object.defineProperties(visualViewport, { height: { value: 380 }, offsetTop: { value: 100 } });
      visualViewport.dispatchEvent(new Event("resize"));
    });
    for (const part of [chat.input, chat.log.getByText("Line 19.")]) {
      const { y, height } = await part.boundingBox();
      expect(y).toBeGreaterThan(100);
      expect(y + height).toBeLessThan(480);
    }
  });
});

test("a double click neither stops the reply that it sent, nor approves a second call", async ({ page, chat }) => {
  await chat.visit();
  const call = { name: "refund_order", args: { order: 7, note: "Damaged" } };
  const live = chat.mock.stream();
  chat.mock.reply({ toolCalls: [call] }, "Both done.");
  const doubleClick = async (name, between) => {
    await chat.button(name).hover();
    await page.mouse.down();
    await page.mouse.up();
    await between();
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
  };
  await chat.input.fill("Refund twice");
  await doubleClick("Send", () => chat.button("Stop").hover());
  live.toolCall(call);
  live.finish();
  await doubleClick("Approve", async () => {
    await expect(page.locator("[data-status=done]")).toHaveCount(1);
    await chat.button("Approve").hover();
  });
  await chat.button("Deny").click();
  await expect(page.locator("[data-status=denied]")).toHaveCount(1);
});
