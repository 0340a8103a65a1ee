// While a plan runs, the keyboard is the person's, and Stop is in view.

import { expect } from "@playwright/test";
import { button, card, choose, click, doneIn, fill, sendPlan, stepsIn } from "#support/browser/page-actions";
import { test } from "#support/browser/slow-server";
import { isUncovered } from "#support/browser/widget";
import { call } from "#support/provider/tool-calls";

const ASKS = { approval: true };
/** Its field keeps the focus while the server is asked. */
const SLOW_SEARCH = `<input aria-label=Search id=search role=combobox onkeydown="event.isTrusted && did(event.key)" oninput="get('/find?ms=4000')">`;
const dock = (page) => page.locator("[data-sightline=stop]").getByRole("button", { name: "Stop" });

test("what the person types during a plan goes to the chat, and the plan goes on", async ({ app, chat, page }) => {
  await app.open(SLOW_SEARCH + button("Save"), "", ASKS);
  const plan = await sendPlan(chat, [fill("Search", "Ada"), click("Save")]);
  await chat.button("Approve").click();
  await expect(page.locator("#search")).toBeFocused();
  await page.keyboard.type("and then Graxx");
  await page.keyboard.press("Backspace");
  await page.keyboard.press("Backspace");
  await page.keyboard.insertText("ce");
  expect(await plan.result()).toMatch(/^All 2 steps are done/);
  await page.keyboard.type("!");
  await expect(chat.input).toHaveValue("and then Grace!");
  await expect(page.locator("#search")).toHaveValue("Ada");
  expect(await doneIn(page)).toEqual(["Save"]);
});

test("Escape stops the plan, and closes neither the dialog nor the chat", async ({ app, chat, page }) => {
  await app.open(
    `<button onclick="form1.showModal()">New</button><dialog id=form1>${SLOW_SEARCH}${button("Save")}</dialog>`,
    "",
    ASKS,
  );
  const plan = await sendPlan(chat, [click("New"), fill("Search", "Ada"), click("Save")]);
  await chat.button("Approve").click();
  await expect(page.locator("#search")).toHaveValue("Ada");
  await page.keyboard.press("Escape");
  expect(await plan.result()).toMatch(/Step 3 .*did not run\nThe person stopped the plan/);
  await expect(page.locator("#search")).toBeVisible();
  await expect(card(chat)).toContainText("You stopped it");
  expect(await doneIn(page)).toEqual([]);
});

for (const [when, viewport, hide] of [
  ["in a new chat", undefined, (chat) => chat.button("New chat").click()],
  ["on a phone", { width: 360, height: 640 }, () => {}],
]) {
  test(`Stop is in view ${when}`, async ({ app, chat, page }) => {
    if (viewport) await page.setViewportSize(viewport);
    await app.open(button("First") + button("Second"), "", ASKS);
    await sendPlan(chat, [click("First"), { action: "wait_for", name: "Ready" }, click("Second")]);
    await chat.button("Approve").click();
    await expect.poll(() => doneIn(page)).toEqual(["First"]);
    await hide(chat);
    expect(await isUncovered(dock(page))).toBe(true);
    await dock(page).click();
    await page.evaluate(() => app.append("Ready"));
    await expect.poll(() => chat.mock.requests.length).toBe(3);
    await expect(dock(page)).toHaveCount(0);
    expect(await doneIn(page)).toEqual(["First"]);
  });
}

const MENU = `<button id=more aria-haspopup=menu onclick="menu.hidden = false">More</button><div id=menu hidden tabindex=-1 style="position:absolute">${button("Archive")}</div>`;
for (const [kind, html, script] of [
  [
    "a popover",
    `<button popovertarget=menu>More</button><div id=menu popover style="inset:40px auto auto 0">${button("Archive")}</div>`,
  ],
  [
    "a menu that closes at a press",
    MENU,
    `document.addEventListener("pointerdown", (e) => menu.contains(e.target) || (menu.hidden = true), true)`,
  ],
  [
    "a menu that closes at a click",
    MENU,
    `document.addEventListener("click", (e) => app.contains(e.target) || (menu.hidden = true))`,
  ],
  [
    "a menu that closes with its focus",
    MENU,
    `more.addEventListener("click", () => menu.focus()); menu.addEventListener("focusout", (e) => menu.contains(e.relatedTarget) || (menu.hidden = true))`,
  ],
]) {
  test(`${kind} that one plan opens outlasts Share and Approve`, async ({ app, chat, page }) => {
    await app.open(html, script, { ...ASKS, consent: true });
    chat.mock.reply(...["More", "Archive"].map((name) => call("act_on_page", { steps: [click(name)] })), "Archived.");
    await chat.send("Archive it");
    for (const answer of ["Approve", "Share", "Approve", "Share"]) await chat.button(answer).click();
    await expect(chat.log).toContainText("Archived.");
    expect(await doneIn(page)).toEqual(["Archive"]);
  });
}

test("Undo names what it could not put back, with the old value", async ({ app, chat, page }) => {
  await app.open(`<label>Amount <input value=5></label><select aria-label=Tier><option>Free<option>Gold</select>`);
  await (await sendPlan(chat, [fill("Amount", "80"), choose("Tier", "Gold")])).result();
  await page.getByLabel("Amount").fill("81");
  await chat.button("Undo").click();
  await expect(card(chat)).toContainText("One field could not be put back. Please check it.“Amount” was “5”");
});

test("a plan that was denied keeps its steps after a reload", async ({ app, chat, page }) => {
  await app.open(button("Delete"), "", ASKS);
  const plan = await sendPlan(chat, [click("Delete")]);
  await chat.button("Deny").click();
  await plan.result();
  await page.reload();
  await expect(stepsIn(chat)).toHaveText([/Click “Delete”/]);
});

test("the person's keys stay out of a frame that a step has opened", async ({ app, chat, page }) => {
  const frame = "Object.assign(document.createElement('iframe'), { srcdoc: '<input aria-label=Body>' })";
  await app.open(`<button onclick="app.append(${frame})">Compose</button>`);
  await sendPlan(chat, [click("Compose"), click("Body"), { action: "wait_for", name: "Sent" }]);
  const body = page.frameLocator("iframe").locator("input");
  await expect(body).toBeFocused();
  await page.keyboard.type("hello");
  await expect(chat.input).toHaveValue("hello");
  await expect(body).toHaveValue("");
});
