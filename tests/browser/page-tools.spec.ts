import { expect } from "@playwright/test";
import { answered, ask, BLACK, BLUE, drag, expectSent, open } from "#support/browser/page-chat";
import { GREY } from "#support/browser/page-layer";
import { test } from "#support/browser/widget";
import { call, lastResult } from "#support/provider/tool-calls";

/** Everything in IndexedDB that is binary, and so a picture. */
function storedPictures(page) {
  return page.evaluate(async () => {
    const result = (request) => new Promise((done) => request.addEventListener("success", () => done(request.result)));
    const isBinary = (value) =>
      value instanceof ArrayBuffer || (value instanceof Object && Object.values(value).some(isBinary));
    let count = Object.values(localStorage).filter((value) => /iVBORw0KGgo|\/9j\/4/.test(value)).length;
    for (const { name } of await indexedDB.databases()) {
      const database = await result(indexedDB.open(name));
      for (const store of database.objectStoreNames) {
        count += (await result(database.transaction(store).objectStore(store).getAll())).filter(isBinary).length;
      }
      database.close();
    }
    return count;
  });
}

test("shows the masked picture first, and sends and stores exactly that on Share", async ({ page, chat }) => {
  const scripts = [];
  page.on("request", (request) => scripts.push(request.url()));
  await open(chat, { mask: ".salary" });
  await expect(chat.input).toBeVisible();
  expect(scripts.join()).not.toMatch(/capture|draw-page|outline|picker/);
  await ask(chat, call("capture_screenshot"));
  const preview = await page.getByRole("img", { name: "Screenshot preview" }).getAttribute("src");
  expect(scripts.join()).toMatch(/draw-page/);
  await chat.expectAccessible();
  expect(chat.mock.requests).toHaveLength(1);
  expect(await storedPictures(page)).toBe(0);

  await chat.button("Share").click();
  await answered(chat, 2);
  await expect(chat.input).toBeFocused();
  const { images, messages } = chat.mock.requests[1];
  expect(images).toMatchObject([{ location: "tool-result", mediaType: expect.stringMatching(/^image.(png|jpeg)$/) }]);
  expect(messages.filter(({ role }) => role === "user")).toHaveLength(1);
  expect(JSON.stringify(chat.mock.requests[1].body)).toContain(preview);
  expect(lastResult(chat)).toContain("grey boxes");
  expect(await expectSent(page, chat, [200, 100, BLUE], [200, 225, GREY], [1100, 500, [255, 255, 255]])).toEqual([
    1280, 800,
  ]);
  await expect.poll(() => storedPictures(page)).toBe(1);
});

test("the second half of a double click shares nothing", async ({ chat }) => {
  await open(chat);
  await ask(chat, call("read_page"));
  for (const name of ["Share", "Allow for this chat"]) await chat.button(name).dispatchEvent("click", { detail: 2 });
  await chat.button("Don't share").click();
  await answered(chat, 2);
  expect(lastResult(chat)).toContain("chose not to share");
});

test("on Chat Completions the picture arrives once, in a user turn", async ({ chat }) => {
  await open(chat, { consent: false }, { api: "chat" });
  await ask(chat, call("capture_screenshot"));
  await answered(chat, 2);
  expect(chat.mock.requests[1].images).toMatchObject([{ location: "user" }]);
  expect(chat.mock.requests[1].texts.join().length).toBeLessThan(2000);
});

test("Don't share and Stop send and store nothing", async ({ page, chat }) => {
  await open(chat);
  await ask(chat, call("capture_screenshot"));
  await chat.button("Don't share").click();
  await answered(chat, 2);
  expect(lastResult(chat)).toContain("chose not to share");
  expect(await page.evaluate(() => errors)).toEqual([]);

  await ask(chat, call("capture_screenshot"));
  await expect(chat.button("Share")).toBeVisible();
  await chat.button("Stop").click();
  await expect(chat.button("Share")).toBeHidden();
  expect(chat.mock.requests.flatMap(({ images }) => images)).toEqual([]);
  expect(await storedPictures(page)).toBe(0);
});

test("allowing a chat covers pictures and outlines in that chat, and nothing else", async ({ chat }) => {
  await open(chat);
  await ask(chat, call("capture_screenshot"), call("read_page"), call("capture_screenshot"), call("read_diagnostics"));
  await chat.button("Allow for this chat").click();
  await expect(chat.log.locator("pre")).toContainText("No console errors");
  expect(chat.mock.requests.at(-1).images).toHaveLength(2);
  await chat.button("Share").click();
  await answered(chat, 5);

  await chat.button("New chat").click();
  await ask(chat, call("read_page"));
  await expect(chat.button("Share")).toBeVisible();
});

test("what the person blacks out, by pointer or keyboard, is black in what is sent", async ({ page, chat }) => {
  await open(chat);
  await ask(chat, call("capture_screenshot"));
  const editor = page.getByRole("application");
  await drag(editor, [100, 100], [-50, -50]);
  await drag(editor, [150, 20], [250, 80]);
  await chat.button("Undo").click();

  await chat.button("Larger view").click();
  await drag(page.locator("dialog").getByRole("application"), [300, 120], [380, 180]);
  await page.keyboard.press("Escape");

  await editor.focus();
  for (const key of ["Enter", ...Array(4).fill("ArrowRight"), ...Array(4).fill("ArrowDown"), "Enter"])
    await page.keyboard.press(key);
  await expect(chat.log.getByText("3 blacked out")).toBeVisible();
  await chat.button("Share").click();
  await answered(chat, 2);
  await expectSent(page, chat, [2, 2, BLACK], [90, 90, BLACK], [200, 50, BLUE], [340, 150, BLACK], [270, 100, BLACK]);
  expect(lastResult(chat)).toContain("blacked out");
});

test("reads the page with consent, and zooms in on an element", async ({ page, chat }) => {
  await open(chat, { mask: ".salary" });
  let outline;
  await ask(chat, call("read_page", { fullPage: true }), () => {
    outline = lastResult(chat);
    return call("capture_screenshot", { ref: outline.match(/\[(\w+)\] button "Export CSV"/)[1] });
  });
  const shown = await chat.log.locator("pre").textContent();
  await chat.button("Allow for this chat").click();
  await answered(chat, 3);
  expect(outline).toBe(shown);
  expect(outline).not.toMatch(/4242|91,000|Look/);
  const [width] = await expectSent(page, chat);
  expect(width).toBe(2 * Math.ceil((await chat.button("Export CSV").boundingBox()).width));
});

test("the composer's button attaches a masked region, while the tool is mounted", async ({ page, chat }) => {
  await open(chat, { mask: ".salary" });
  await chat.button("Capture part of the page").click();
  await expect(chat.input).toBeHidden();
  await page.mouse.move(100, 150);
  await page.mouse.down();
  await page.mouse.move(300, 250);
  await page.mouse.up();
  await expect(chat.button(/^Remove screenshot\.(png|jpeg)$/)).toBeVisible();
  await expect(chat.input).toBeFocused();
  await ask(chat);
  await answered(chat, 1);
  expect(await expectSent(page, chat, [200, 50, BLUE], [200, 150, GREY])).toEqual([400, 200]);

  await chat.button("Unmount").click();
  await expect(chat.button("Capture part of the page")).toBeHidden();
  await ask(chat);
  await answered(chat, 2);
  expect(chat.mock.requests[1].tools).toEqual(["point_at", "read_page"]);
});

test("a host's latest capture function is used, masked and shown for consent", async ({ page, chat }) => {
  await open(chat, { hostCapture: true, mask: ".salary" });
  await chat.button("Green").click();
  await ask(chat, call("capture_screenshot"));
  await chat.button("Share").click();
  await answered(chat, 2);
  await expectSent(page, chat, [200, 100, [0, 255, 0]], [200, 225, GREY]);
});

test("a broken mask stops every way of sharing, and says why", async ({ page, chat }) => {
  await open(chat, { mask: "p[", consent: false });
  await ask(chat, call("capture_screenshot"));
  await answered(chat, 2);
  expect(chat.mock.requests[1].images).toEqual([]);
  expect(lastResult(chat)).toContain("not a valid CSS selector");
  expect(await page.evaluate(() => errors)).toEqual(["capture_failed"]);

  await chat.button("Capture part of the page").click();
  await expect(chat.input).toBeHidden();
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert").filter({ hasText: "not a valid CSS selector" })).toBeVisible();
});

test("diagnostics are shown before they are sent, and unmounting unhooks them", async ({ page, chat }) => {
  await open(chat);
  await expect(chat.input).toBeVisible();
  await page.evaluate(() => fetch("/orders?token=SECRET"));
  await ask(chat, call("read_diagnostics"));
  await expect(chat.log.locator("pre")).toContainText("/orders 404");
  await chat.button("Share").click();
  await answered(chat, 2);
  expect(lastResult(chat)).toMatch(/^request .*GET http:\S+\/orders 404$/);
  await chat.button("Unmount").click();
  // The page tools stay mounted, and go on noting requests.
  await expect.poll(() => page.evaluate(() => String(console.error))).toContain("[native code]");
});

test("the room that a sidebar takes is not in the picture, on either side", async ({ page, chat }) => {
  for (const sidebar of ["ltr", "rtl"]) {
    await open(chat, { sidebar, consent: false });
    const before = chat.mock.requests.length;
    await ask(chat, call("capture_screenshot"));
    await answered(chat, before + 2);
    expect(await expectSent(page, chat, [20, 20, BLUE], [390, 20, BLUE], [410, 20, [255, 255, 255]])).toEqual([
      960, 800,
    ]);
  }
});

test("on a phone, a box lands on the part of the tall picture that it was drawn over", async ({ page, chat }) => {
  await page.setViewportSize({ width: 360, height: 720 });
  await open(chat);
  await ask(chat, call("capture_screenshot"));
  const picture = page.getByRole("img", { name: "Screenshot preview" });
  await page.getByRole("application").hover();
  const { x, y, width } = await picture.boundingBox();
  const at = (across, down) => [x + (across * width) / 360, y + (down * width) / 360];
  await page.mouse.move(...at(240, 60));
  await page.mouse.down();
  await page.mouse.move(...at(340, 160));
  await page.mouse.up();
  await chat.button("Share").click();
  await answered(chat, 2);
  await expectSent(page, chat, [290, 110, BLACK], [120, 110, BLUE]);
});
