// Our events do what a person's would, and a value reaches the app as it was meant.
import { expect } from "@playwright/test";
import { button, choose, click, doneIn, fill, press, resultOf } from "#support/browser/page-actions";
import { test } from "#support/browser/slow-server";

const DONE = /^(The step is|All \d steps are) done/;

test("fill, Enter and a click give the events of real input", async ({ app, chat, page }) => {
  const html = `<form onsubmit="did('submit ' + event.submitter.name); return false">
      <input aria-label=Code onchange="did('change')">
      <input type=image name=first alt=Find><button name=second>Delete all</button></form>
    <textarea aria-label=Notes onbeforeinput="did(event.inputType)"></textarea>${button("Next")}`;
  await app.open(html);
  await page.getByLabel("Code").fill("A1");
  await page.getByLabel("Code").press("Enter");
  await page.getByText("Next").click();
  await page.getByLabel("Notes").press("Enter");
  const real = await doneIn(page);
  expect(real).toEqual(["change", "submit first", "Next", "insertLineBreak"]);

  await app.open(html);
  const steps = [fill("Code", "A1"), press("Code", "Enter"), click("Next", "button"), press("Notes", "Enter")];
  expect(await resultOf(chat, steps)).toMatch(DONE);
  expect(await doneIn(page)).toEqual(real);
});

test("Escape leaves a dialog open that may not be closed", async ({ app, chat, page }) => {
  await app.open(
    `<button onclick="terms.showModal()">Terms</button><dialog id=terms closedby=none><input aria-label=Name></dialog>`,
  );
  expect(await resultOf(chat, [click("Terms"), press("Name", "Escape")])).toMatch(/Step 2 .*unconfirmed/);
  await expect(page.locator("#terms")).toBeVisible();
});

test("Control+A selects, and an app that hears only keys gets what is filled", async ({ app, chat, page }) => {
  await app.open(
    `<input aria-label=Title id=title value=Draft><input aria-label=Till onkeydown="if (event.key.length === 1) heard += event.key">
     <input aria-label=Pad onkeydown="event.preventDefault(); if (event.key.length === 1) this.value += event.key">`,
    "var heard = ''",
  );
  const steps = [press("Title", "Control+A"), press("Title", "Backspace"), fill("Till", "120"), fill("Pad", "77")];
  expect(await resultOf(chat, steps)).toMatch(DONE);
  await expect(page.getByLabel("Title")).toHaveValue("");
  await expect(page.getByLabel("Pad")).toHaveValue("77");
  expect(await page.evaluate(() => heard)).toBe("120");
});

test("a field that turns its text into a chip is filled once", async ({ app, chat, page }) => {
  await app.open(
    `<div><input aria-label=Tags onblur="if (this.value) did(this.value), this.insertAdjacentHTML('beforebegin', '<b>' + this.value + '</b>'); this.value = ''"></div>`,
  );
  expect(await resultOf(chat, [fill("Tags", "urgent")])).toMatch(DONE);
  expect(await doneIn(page)).toEqual(["urgent"]);
});

test("a fill that fails leaves the old value", async ({ app, chat, page }) => {
  await app.open(
    String.raw`<input aria-label=Count value=7 oninput="this.value = this.value.replace(/\D/g, '')">
     <div contenteditable aria-label=Note oninput="if (this.textContent.includes('!')) this.textContent = ''">Old</div>`,
  );
  expect(await resultOf(chat, [fill("Count", "1x")])).toMatch(/failed. .*has its old one again/);
  expect(await resultOf(chat, [fill("Note", "New!")])).toMatch(/failed. .*has its old one again/);
  await expect(page.getByLabel("Count")).toHaveValue("7");
  await expect(page.getByLabel("Note")).toHaveText("Old");
});

test("a number or date is typed in the field's own form, and the step stops where that cannot be told", async ({
  app,
  chat,
  page,
}) => {
  const field = (name, more = "") => `<p><input aria-label=${name} ${more} onchange="did(this.value)"></p>`;
  await app.open(
    `<div lang=de>${field("Preis", "value=1,50")}${field("Datum", "placeholder=TT.MM.JJJJ")}${field("Version")}</div>
     ${field("Price")}${field("Stock", "value=1.000")}${field("Due", "placeholder=__/__/____")}`,
  );
  expect(await resultOf(chat, [fill("Preis", "2.375"), fill("Datum", "2030-12-03"), fill("Price", "2.375")])).toMatch(
    DONE,
  );
  expect(await resultOf(chat, [fill("Due", "2030-12-03")])).toMatch(
    /failed. .*whether the day or the month comes first/,
  );
  expect(await resultOf(chat, [fill("Version", "2.375")])).toMatch(/failed. .*fill it with "2,375"/);
  expect((await doneIn(page)).filter(Boolean)).toEqual(["2,375", "03.12.2030", "2.375"]);
  expect(await resultOf(chat, [fill("Stock", "2.375")])).toMatch(/failed. .*may want a decimal comma/);
  expect(await resultOf(chat, [fill("Version", "2.375")])).toMatch(DONE);
  await expect(page.getByLabel("Version")).toHaveValue("2.375");
});

test("chooses an option whose label is a part of the chosen one", async ({ app, chat, page }) => {
  await app.open(
    `<button role=combobox aria-label=City id=city aria-controls=cities onclick="cities.hidden = false">Paris, Texas</button>
     <ul id=cities role=listbox hidden onclick="did(city.textContent = event.target.textContent); this.hidden = true">
     <li role=option aria-selected=true>Paris</li><li role=option>Paris, Texas</li></ul>`,
  );
  expect(await resultOf(chat, [choose("City", "Paris")])).toMatch(DONE);
  expect(await doneIn(page)).toEqual(["Paris"]);
});

test("select_text selects in a field and across elements, and only what is there once", async ({ app, chat, page }) => {
  await app.open(
    `<input aria-label=Title value="Pay by Friday"><div contenteditable aria-label=Letter id=letter>Pay <i>by</i> Friday, or by Monday</div>`,
  );
  const select = (name, value) => ({ action: "select_text", name, value });
  const steps = [
    select("Title", "Friday"),
    press("Title", "Delete"),
    select("Letter", "by Friday"),
    press("Letter", "Control+B"),
  ];
  expect(await resultOf(chat, steps)).toMatch(DONE);
  await expect(page.getByLabel("Title")).toHaveValue("Pay by ");
  expect((await page.locator("#letter b").allTextContents()).join("")).toBe("by Friday");
  expect(await resultOf(chat, [select("Letter", "by")])).toMatch(/failed. .*more than once/);
});
