// A step that the app, its server or the person refuses is never "done".
import { expect } from "@playwright/test";
import { postgresStorage } from "sightline/postgres";
import { button, card, choose, click, doneIn, fill, resultOf, sendPlan } from "#support/browser/page-actions";
import { test } from "#support/browser/slow-server";
import { openDatabase } from "#support/runtime/database";

const TOAST = "<p role=status id=toast></p>";
const NEXT = button("Next");

test("a select that saves itself fails when the server refuses, with the app's passing message", async ({
  app,
  chat,
}) => {
  const refuse =
    "this.value = 'Free'; toast.textContent = 'Gold is sold out'; setTimeout(() => (toast.textContent = ''), 800)";
  await app.open(
    `<select aria-label=Tier onchange="post('/tier?ms=1200&status=409').then(() => { ${refuse} })"><option>Free<option>Gold</select>${TOAST}`,
  );
  expect(await resultOf(chat, [choose("Tier", "Gold")])).toMatch(
    /^Step 1 .*failed. The app's server refused it, with status 409.*Gold is sold out/s,
  );
  expect(app.heard).toEqual(["POST /tier"]);
});

test("a save that gets a 500 fails, whatever the page says, and a failed report to analytics does not count", async ({
  app,
  chat,
}) => {
  await app.open(
    button("Save", "post('/save?status=500')") + button("Note", "post('/note'); post('/api/track?status=500')"),
  );
  expect(await resultOf(chat, [click("Save"), click("Note")])).toMatch(/^Step 1 .*failed.*500.*\nStep 2 .*did not run/);
  expect(await resultOf(chat, [click("Note")])).toMatch(/^The step is done/);
});

test("a save that is refused with status 200 fails, by fetch or XMLHttpRequest, and the app still gets the body", async ({
  app,
  chat,
  page,
}) => {
  const script = `var no = "/graphql?bodyMs=300&json=" + JSON.stringify({ data: { save: null }, errors: [{ message: "No" }] });
    var yes = "/graphql?json=" + JSON.stringify({ data: { save: { id: 1 } } });
    function byXhr() { const call = new XMLHttpRequest(); call.open("POST", server + no); call.send(); }`;
  const keep = "post(yes).then((answer) => answer.json()).then((body) => (window.got = body))";
  await app.open(button("Save", "post(no)") + button("Send", "byXhr()") + button("Keep", keep), script);
  for (const name of ["Save", "Send"]) {
    expect(await resultOf(chat, [click(name)])).toMatch(/^Step 1 .*failed.*an error in its answer/);
  }
  expect(await resultOf(chat, [click("Keep")])).toMatch(/^The step is done/);
  expect(await page.evaluate(() => window.got)).toEqual({ data: { save: { id: 1 } } });
});

test("a save that is sent only when its offer to undo has run out is judged by that", async ({ app, chat }) => {
  const offer =
    "toast.innerHTML = 'Saved <button>Undo</button>'; setTimeout(() => { toast.innerHTML = ''; post('/save?status=422') }, 4000)";
  await app.open(`<button onclick="${offer}">Save</button>${TOAST}`);
  expect(await resultOf(chat, [click("Save")])).toMatch(/^Step 1 .*failed.*422/);
});

test("a form that the app's own checks refuse fails, and a button that merely checks it does not", async ({
  app,
  chat,
}) => {
  await app.open(
    `<form novalidate onsubmit="email.ariaInvalid = true; why.textContent = 'Enter an address'; return false">
       <label>Email <input id=email required></label><p id=why role=alert></p>
       <button type=button onclick="form.checkValidity(); did('row')">Add row</button><button>Save</button></form>`,
  );
  expect(await resultOf(chat, [click("Add row"), click("Save")])).toMatch(
    /^Step 1 .*done\nStep 2 .*failed.*Enter an address/s,
  );
});

for (const where of ["browser", "server"]) {
  test(`the next page judges a form, with history in the ${where}`, async ({ app, chat, page }) => {
    const database = where === "server" ? await openDatabase() : undefined;
    const storage = database && postgresStorage(database.db);
    const nextHtml = `<form><ul class=errorlist><li>That number is taken</ul><input aria-label=Number aria-invalid=true></form>`;
    await app.open(`<form method=post onsubmit="this.action = nextPage"><button>Save</button></form>`, "", {
      nextHtml,
      storage,
    });
    expect(await resultOf(chat, [click("Save")])).toMatch(
      /^Step 1 .*failed. The form came back with errors.*That number is taken/s,
    );
    await expect(card(chat).getByRole("img", { name: "Did not work" })).toBeVisible();
    await page.close();
    await database?.close();
  });
}

test("the person answers the browser's dialogs, and the model hears what they said", async ({ app, chat, page }) => {
  await app.open(
    `<p data-copilot-mask><b>Owner</b> <i>Grace Ho</i></p><input type=password value=hunter2hunter2><button onclick="confirm('Delete Ada?') && did('Delete')">Delete</button>
     <button onclick="alert('Locked by Grace Ho with hunter2hunter2')">Edit</button>${NEXT}`,
  );
  page.once("dialog", (dialog) => dialog.dismiss());
  expect(await resultOf(chat, [click("Delete"), click("Next")])).toMatch(
    /^Step 1 .*failed.*cancelled.*did not run.*confirm said "Delete Ada\?"/s,
  );
  page.once("dialog", (dialog) => dialog.accept());
  expect(await resultOf(chat, [click("Edit"), click("Next")])).toMatch(
    /^Step 1 .*unconfirmed.*did not run.*alert said "Locked by \[masked\] with \[masked\]"/s,
  );
  expect(await doneIn(page)).toEqual([]);
  page.once("dialog", (dialog) => dialog.accept());
  expect(await resultOf(chat, [click("Delete"), click("Next")])).toMatch(/^All 2 steps are done.*The person accepted/s);
});

test("a new tab of the app ends the plan, and the model is told of it", async ({ app, chat, page, context }) => {
  await app.open(`<a href="/report" target=_blank>Report</a>${NEXT}`, "", { approval: true });
  const plan = await sendPlan(chat, [click("Report"), click("Next")]);
  await Promise.all([context.waitForEvent("page"), chat.button("Approve").click()]);
  expect(await plan.result()).toMatch(/^Step 1 .*done\nStep 2 .*did not run\nIt opened a new tab/);
  expect(await doneIn(page)).toEqual([]);
});

test("nothing goes to another origin through a new tab or a frame", async ({ app, chat, context }) => {
  const form = (name, more) =>
    `<form method=post action='${app.url}/leak' ${more}><input name=a value=1><button>${name}</button></form>`;
  await app.open(
    `${form("In a tab", "id=first target=_blank")}<iframe title=Inner srcdoc="${form("In a frame", "")}"></iframe>
     <button onclick="first.submit()">By script</button><button onclick="window.open(server + '/leak')">Open</button>
     <button onclick="Object.assign(document.createElement('a'), { href: server, target: '_blank' }).click()">Share</button>`,
  );
  for (const name of ["In a tab", "In a frame", "By script", "Open", "Share"]) {
    expect(await resultOf(chat, [click(name)])).toMatch(/failed. It would have loaded another site/);
  }
  expect([app.heard, context.pages().length]).toEqual([[], 1]);
});

test("a later step that proves to be another kind of field asks again, and the card shows its value", async ({
  app,
  chat,
  page,
}) => {
  await app.open(
    `<button onclick="more.hidden = false">More</button><p id=more hidden><label>Notify <input id=notify></label>`,
    "",
    { approval: true },
  );
  const plan = await sendPlan(chat, [click("More"), { ...fill("Notify", "9999"), role: "checkbox" }]);
  await expect(card(chat)).toContainText("Set “Notify” to “9999”");
  await chat.button("Approve").click();
  await expect(card(chat)).toContainText("This step is not quite what you approved");
  await chat.button("Deny").click();
  await plan.result();
  await expect(page.locator("#notify")).toHaveValue("");
});

for (const [what, html, step, says] of [
  [
    "a save that the app gives up on",
    `<button onclick="fetch(server + '/save?ms=9000', { method: 'POST', signal: stopper.signal }).catch(() => {}); setTimeout(() => stopper.abort(), 500)">Save</button>`,
    click("Save"),
    /got no answer/,
  ],
  [
    "an error that a select brings up",
    `<select aria-label=Tier onchange="setTimeout(() => (toast.textContent = 'Could not save'), 1200)"><option>Free<option>Gold</select>${TOAST}`,
    choose("Tier", "Gold"),
    /showed an error.*Could not save/s,
  ],
  [
    "an error after a 200",
    `<form onsubmit="post('/save').then(() => (toast.textContent = 'That name is taken')); return false"><button>Save</button>${TOAST}</form>`,
    click("Save"),
    /That name is taken/,
  ],
  [
    "a field that saves and empties itself",
    `<input aria-label=Barcode oninput="if (this.value.length > 4) post('/add'), this.value = ''">`,
    fill("Barcode", "12345"),
    /emptied the field/,
  ],
]) {
  test(`${what} is unconfirmed, and nothing is sent twice`, async ({ app, chat }) => {
    await app.open(html, "var stopper = new AbortController()");
    const result = await resultOf(chat, [step]);
    expect(result).toMatch(/^Step 1 .*: unconfirmed/);
    expect(result).toMatch(says);
    expect(app.heard.length).toBeLessThan(2);
  });
}

test("a form that is invalid only because it has been emptied for the next entry was accepted", async ({
  app,
  chat,
}) => {
  await app.open(
    `<form onsubmit="did('Add'); this.reset(); item.ariaInvalid = true; return false"><input aria-label=Item id=item><button>Add</button></form>`,
  );
  expect(await resultOf(chat, [fill("Item", "Salt"), click("Add")])).toMatch(/^All 2 steps are done/);
});
