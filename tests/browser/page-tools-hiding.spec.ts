import { expect } from "@playwright/test";
import { answered, ask, BLACK, BLUE, drag, expectSent, open } from "#support/browser/page-chat";
import { GREY } from "#support/browser/page-layer";
import { test } from "#support/browser/widget";
import { call, lastResult } from "#support/provider/tool-calls";

const SALARY = [40, 208];
const overSalary = (page) => drag(page.getByRole("application"), [200, 222], [-10, 203]);

async function reload(page, chat) {
  await page.reload();
  await expect(chat.log).toContainText("Answered.");
}

test("a black box outlives a closed chat, and masks later pictures and outlines of that chat only", async ({
  page,
  chat,
}) => {
  await open(chat);
  await ask(chat, call("capture_screenshot"), call("read_page"), call("capture_screenshot"));
  await overSalary(page);
  await chat.button("Close").click();
  await chat.button("Open assistant").click();
  await expect(chat.log.getByText("1 blacked out")).toBeVisible();
  await chat.button("Allow for this chat").click();
  await answered(chat, 4);
  await expectSent(page, chat, [...SALARY, GREY], [200, 100, BLUE]);

  await reload(page, chat);
  await chat.button("Withdraw").click();
  await ask(chat, call("read_page"));
  await chat.button("Share").click();
  await answered(chat, 6);
  expect(lastResult(chat)).toContain("Checkout");
  expect(JSON.stringify(chat.mock.requests.map(({ texts }) => texts))).not.toContain("91,000");
  expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain("91,000");

  await chat.button("New chat").click();
  await ask(chat, call("read_page"));
  await expect(chat.log).toContainText("Salary 91,000");
});

test("asks again when a hidden thing cannot be found, though the chat was allowed", async ({ page, chat }) => {
  await open(chat);
  await ask(chat, call("capture_screenshot"));
  await overSalary(page);
  await chat.button("Allow for this chat").click();
  await answered(chat, 2);
  await page.locator(".salary").evaluate((salary) => {
    salary.innerHTML = "<b>Pay: ninety-one thousand</b>";
  });
  await ask(chat, call("capture_screenshot"), call("read_page"));
  await expect(chat.log.getByText("Something that you hid earlier")).toBeVisible();
  await chat.button("Allow for this chat").click();
  await answered(chat, 5);
});

test("the person reads the page's words, and a line that they remove stays out", async ({ page, chat }) => {
  await open(chat);
  await ask(chat, call("read_page"), call("capture_screenshot"), call("read_page"));
  const lines = chat.log.getByRole("listitem");
  await expect(lines.filter({ hasText: "Checkout" })).toHaveText("Checkout");
  await expect(lines.filter({ hasText: "Card" })).not.toContainText("4242");
  await lines.filter({ hasText: "Checkout" }).getByRole("button").click();
  await page.keyboard.press("Enter");
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("Enter");
  await expect(chat.button("Put back line 1")).toHaveAccessibleDescription("Salary 91,000");
  await chat.expectAccessible();
  await chat.button("Allow for this chat").click();
  await answered(chat, 4);
  await expectSent(page, chat, [...SALARY, GREY]);
  const sent = chat.mock.requests.at(-1).texts.join();
  expect(sent).toMatch(/removed by the person.*Checkout/s);
  expect(sent).not.toContain("91,000");
});

test("a removed line of the diagnostics stays out", async ({ page, chat }) => {
  await open(chat);
  await expect(chat.input).toBeVisible();
  await page.evaluate(() => ["Grace is overdrawn", "No total"].map((text) => console.error(text)));
  await ask(chat, call("read_diagnostics"), call("read_diagnostics"));
  await chat.button("Remove line 1").click();
  await chat.button("Allow for this chat").click();
  await answered(chat, 3);
  expect(lastResult(chat)).toContain("No total");
  expect(chat.mock.requests.at(-1).texts.join()).not.toContain("Grace");
});

test("a capture in the composer can be blacked out, and that holds for the chat", async ({ page, chat }) => {
  await open(chat, { consent: false });
  await chat.button("Capture part of the page").click();
  await expect(chat.input).toBeHidden();
  await page.keyboard.press("Enter");
  await chat.button("Black out").click();
  await overSalary(page);
  await chat.expectAccessible();
  await page.keyboard.press("Escape");
  await expect(chat.input).toBeFocused();
  await ask(chat, call("capture_screenshot"));
  await answered(chat, 2);
  await expectSent(page, chat, [...SALARY, GREY]);
  chat.mock.requests.pop();
  expect(chat.mock.requests[0].images).toHaveLength(1);
  await expectSent(page, chat, [...SALARY, BLACK], [200, 100, BLUE]);
});

test("a message that is sent while a capture is drawn waits for it", async ({ page, chat }) => {
  await open(chat, { hostCapture: true });
  await page.evaluate(() => {
    window.shutter = new Promise((open) => Object.assign(window, { release: open }));
  });
  await chat.button("Capture part of the page").click();
  await expect(chat.input).toBeHidden();
  await page.keyboard.press("Enter");
  await ask(chat);
  await page.evaluate(() => release());
  await answered(chat, 1);
  await expectSent(page, chat, [600, 600, [255, 0, 255]]);
});

test("a tool takes a screenshot by its id, as it was shared, also after a reload", async ({ page, chat }) => {
  await open(chat, { reports: true });
  await ask(chat, call("capture_screenshot"));
  await overSalary(page);
  await chat.button("Share").click();
  await answered(chat, 2);
  const [, id] = lastResult(chat).match(/attachment id ([\w-]+)/);
  await reload(page, chat);
  await ask(chat, call("report_bug", { id }));
  await answered(chat, 4);
  const { data, mediaType } = chat.mock.requests[1].images[0];
  expect(await page.evaluate(() => report)).toEqual({
    name: mediaType.replace("image/", "screenshot."),
    mediaType,
    data: typeof data === "string" ? data : Buffer.from(data).toString("base64"),
  });
});
