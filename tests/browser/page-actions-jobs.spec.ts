import { expect } from "@playwright/test";
import { postgresStorage } from "sightline/postgres";
import { sendFile } from "#support/browser/attachments";
import { goTo, savedCsv, sendJob } from "#support/browser/jobs";
import { button, card, click, doneIn, fill, openApp, stepsIn } from "#support/browser/page-actions";
import { test } from "#support/browser/widget";
import { workbook } from "#support/data/office";
import { call, lastResult } from "#support/provider/tool-calls";
import { openDatabase } from "#support/runtime/database";

const person = (name, city = "Ely") =>
  `<tr><td>${name}<td>${city}<td><button onclick="did('${name.replace(/<.*?>/g, "")}: '+note.value)">Edit</button>`;
const people = (...rows) =>
  `<label>Note <input id=note></label><table><tr><th>Name<th>City<th>Action${rows.join("")}</table>`;
const NOTE = [fill("Note", "{{note}}"), { ...click("Edit", "button"), in: "{{name}}" }];
const withoutNavigationApi = (page) =>
  page.addInitScript(() => Object.defineProperty(window, "navigation", { value: undefined }));

test("a sheet's rows run on one approval, pause where they should, and are not run again", async ({ chat, page }) => {
  await openApp(chat, people(...["Ada", "Adam", "Bo", "Cy", "Di", "Eve"].map((name) => person(name))));
  const csv = "Notes for May\r\n\r\nName;Note\r\nAda;=1+1\r\nAd;b\r\n;\r\nBo;{{name}}\r\nZed;d\r\nDi;e\r\nEve;f\r\n";
  const rowsFrom = await sendFile(chat, page, { name: "notes.csv", mimeType: "text/csv", buffer: Buffer.from(csv) });
  const args = { title: "Add notes", steps: NOTE, rowsFrom };
  const job = await sendJob(chat, args);
  await expect(card(chat)).toContainText("Do this for 6 rows?");
  await expect(stepsIn(chat)).toHaveText([/Set “Note” to “‹note›”/, /Click “Edit”In “‹name›”/]);
  await chat.button("Show all 6 rows").click();
  await expect(card(chat).getByRole("row").last()).toHaveText("6fEve");
  await chat.expectAccessible();
  await chat.button("Only the first row").click();
  await expect(card(chat)).toContainText("The first row is done.");
  expect(await doneIn(page)).toEqual(["Ada: =1+1"]);
  await chat.button("Continue").click();
  await expect(card(chat)).toContainText("Row 2: Did not work. It ended at: Click “Edit”.");
  await chat.button("Skip this row").click();
  await expect(card(chat)).toContainText("Row 4: Did not work.");
  await chat.button("Ask the assistant").click();
  expect(await job.result()).toMatch(
    /^2 of 6 rows are done.\nFailed \(2\): row 2, 4.\nNot run \(2\): row 5-6.\nRow 2 \["b","Ad"\]/,
  );
  expect((await savedCsv(page)).split("\r\n").slice(0, 3)).toEqual([
    "\uFEFFRow,note,name,Result,Details",
    "1,'=1+1,Ada,Done,",
    "2,b,Ad,Did not work,Click “Edit”",
  ]);

  const rows = [
    ["Ada", "=1+1"],
    ["Cy", "d"],
    ["Di", "e"],
  ].map(([name, note]) => ({ name, note }));
  const again = await sendJob(chat, { ...args, rowsFrom: undefined, rows });
  await expect(card(chat)).toContainText("Do this for 2 rows?");
  await chat.button("Approve").click();
  await chat.button("Pause").click();
  await chat.button("Continue").click();
  expect(await again.result()).toBe("All 3 rows are done. 1 of them had been done earlier, and were left out.");
  expect(await doneIn(page)).toEqual(["Ada: =1+1", "Bo: {{name}}", "Cy: d", "Di: e"]);
  const last = await page.evaluate(() => events.findLast(({ type }) => type === "step").details);
  expect(last).toMatchObject({ name: "Edit", rowNumber: 3, allowedBy: "person" });
});

test("a job that was stopped inside a row goes back when it is sent again, unless it can begin where it is", async ({
  chat,
  page,
}) => {
  const names = ["Ada", "Bo", "Cy", "Di"];
  const link = (name) => `<li><a href="#edit-${name}">${name}</a>`;
  await openApp(
    chat,
    `<ul id=list>${names.map(link).join("")}</ul><div id=editor hidden><label>Note <input id=note></label>
    <button id=save hidden onclick="did(location.hash+' '+note.value);location.hash='list'">Save</button></div>`,
  );
  await page.evaluate(() =>
    addEventListener("hashchange", () => {
      list.hidden = location.hash.startsWith("#edit");
      editor.hidden = !list.hidden;
      save.hidden = location.hash === window.stuckAt;
    }),
  );
  const rows = names.map((name) => ({ name, note: `for ${name}` }));
  const args = { steps: [click("{{name}}", "link"), fill("Note", "{{note}}"), click("Save", "button")], rows };
  async function stopAt(name) {
    await page.evaluate((hash) => (window.stuckAt = hash), `#edit-${name}`);
    await chat.button("Approve").click();
    await expect(card(chat)).toContainText("Paused, because a row is not done.");
    await card(chat).getByRole("button", { name: "Stop" }).click();
    await page.evaluate(() => (window.stuckAt = undefined));
  }
  const GOES_BACK = "It first goes back to the page where the rows begin.";
  const first = await sendJob(chat, args);
  await stopAt("Bo");
  await first.result();

  const second = await sendJob(chat, args);
  await expect(card(chat)).toContainText(GOES_BACK);
  await expect(page).toHaveURL(/#edit-Bo$/);
  await stopAt("Cy");
  await second.result();

  await page.evaluate(() => (location.hash = "another-list"));
  const third = await sendJob(chat, args);
  await expect(card(chat)).toContainText("Do this for 2 rows?");
  await expect(card(chat)).not.toContainText(GOES_BACK);
  await chat.button("Approve").click();
  expect(await third.result()).toMatch(/^All 4 rows are done/);
  expect(await doneIn(page)).toEqual(names.map((name) => `#edit-${name} for ${name}`));
});

test("neither a row's text nor the page's widens what was approved", async ({ chat, page }) => {
  const link = (name) => `<a href="#${name}" onclick="did(this.textContent);return false">${name}</a>`;
  const list = (...names) => `<table><tr><th>Name<th>More${names.map((name) => `<tr><td>${link(name)}<td>`).join("")}`;
  await openApp(
    chat,
    `${link("Delete all")}${list("Ada", "Adam Lin", "Bo")}${link("Remove")}</table>${list("Archived")}</table>`,
  );
  const rows = ["Ada", "Delete all", "Remove", "Archived", "Adam", "", "Bo"].map((name) => ({ name }));
  const job = await sendJob(chat, { steps: [click("{{name}}")], rows });
  await chat.button("Approve").click();
  for (const row of [2, 3, 4, 5, 6]) {
    await expect(card(chat)).toContainText(`Row ${row}: Did not work.`);
    await chat.button("Skip this row").click();
  }
  expect(await job.result()).toMatch(/^2 of 7 rows are done.\nFailed \(5\): row 2-6./);
  expect(await doneIn(page)).toEqual(["Ada", "Bo"]);
});

test("a row's text means one whole cell of one column, and a target that changes asks again", async ({
  chat,
  page,
}) => {
  const renames = `<tr><td>Cy<td>Ely<td>${button("Edit and delete")}`;
  const html = people(person("Ada"), person("<span>Bo</span>b"), person("Di", "York"), renames);
  await openApp(chat, html + button("Send", "this.textContent='Send to all'"));
  const rows = ["Ada", "Bo", "York", "Di | York", "Cy", "Di"].map((name) => ({ name, note: "x" }));
  const job = await sendJob(chat, { steps: [...NOTE, click("Send")], rows });
  await chat.button("Approve").click();
  for (const row of [2, 3, 4, 5]) {
    await expect(card(chat)).toContainText(`Row ${row}: Did not work.`);
    await chat.button("Skip this row").click();
  }
  await expect(card(chat)).toContainText("This step is not quite what you approved.");
  await expect(stepsIn(chat).last()).toContainText("Click “Send to all”");
  await chat.button("Deny").click();
  expect(await job.result()).toMatch(/Unconfirmed.*row 6./);
  expect(await doneIn(page)).toEqual(["Ada: x", "Send", "Di: x"]);
});

test("a job that cannot work is refused before any step", async ({ chat, page }) => {
  await openApp(chat, people(person("Ada")), { approval: false });
  const rowsFrom = await sendFile(chat, page, {
    name: "a.csv",
    mimeType: "text/csv",
    buffer: Buffer.from("name,city\nAda,Ely\n"),
  });
  const ada = { name: "Ada", note: "x" };
  for (const [args, says] of [
    [{ rowsFrom }, /a\.csv.*"note"/],
    [{ rows: [ada, { name: "Bo" }] }, /Row 2 has no column "note"/],
    [{ rows: Array(1001).fill(ada) }, /at most 1000 rows/],
    [{ rows: [ada], steps: [{ action: "press", name: "Note", value: "Enter" }] }, /No step uses the rows/],
    [{ rows: [ada], steps: [{ action: "click", ref: "e1", in: "{{name}}" }] }, /same element for every row/],
    [{ rows: [ada], steps: [fill("Note", "{{constructor}}")] }, /Row 1 has no column "constructor"/],
  ]) {
    chat.mock.reply(call("act_on_page", { steps: NOTE, ...args }));
    await chat.exchange("Go", `Sorry ${chat.mock.requests.length}.`);
    expect(lastResult(chat)).toMatch(/^Error \(invalid_arguments\): No step ran/);
    expect(lastResult(chat)).toMatch(says);
  }
  expect(await doneIn(page)).toEqual([]);
});

const FORM = `<label>Note <input id=note></label><form method=post onsubmit="did(note.value);this.action=nextPage"><button>Save</button></form>`;

for (const [setting, onServer] of [
  ["without the Navigation API", false],
  ["with history on the server", true],
]) {
  test(`a job goes on across its own page loads ${setting}`, async ({ chat, page }) => {
    if (!onServer) await withoutNavigationApi(page);
    const database = onServer ? await openDatabase() : undefined;
    await openApp(chat, FORM, { nextHtml: "<h1>Saved</h1>", storage: database && postgresStorage(database.db) });
    const { search } = new URL(page.url());
    const rows = ["a&b", "c d"].map((note) => ({ note }));
    const job = await sendJob(chat, {
      steps: [goTo(`/${search}&for={{note}}`), fill("Note", "{{note}}"), click("Save")],
      rows,
    });
    await expect(stepsIn(chat).first()).toContainText(`Open the page “${page.url()}&for=‹note›”`);
    await chat.button("Approve").click();
    expect(await job.result()).toMatch(/^All 2 rows are done./);
    expect(await doneIn(page)).toEqual(["a&b", "c d"]);
    expect(page.url()).toContain("&for=c%20d&next");
    expect(chat.mock.requests).toHaveLength(2);
    await page.close();
    await database?.close();
  });
}

/** Three rows of a workbook, each saved by a form. `saves` lists what reached the server, from any tab. */
async function sendFormJob(chat, page, settings) {
  await openApp(chat, FORM.replace("nextPage", "nextPage+'&note='+note.value"), { nextHtml: "Saved", ...settings });
  const { href, search } = new URL(page.url());
  const saves = [];
  page.context().on("request", (request) => {
    if (request.isNavigationRequest() && request.method() === "POST") saves.push(request.url().at(-1));
  });
  const buffer = Buffer.from(workbook({ Sheet1: [["Notes for May"], [], ["Note"], ["a"], [7], ["c"]] }));
  const rowsFrom = await sendFile(chat, page, { name: "notes.xlsx", mimeType: "", buffer });
  const job = await sendJob(chat, { rowsFrom, steps: [goTo(`/${search}`), fill("Note", "{{note}}"), click("Save")] });
  return { job, saves, href };
}

test("when its tab closes and two others press Continue, one of them takes a job over", async ({
  chat,
  page,
  context,
}) => {
  const { saves, href } = await sendFormJob(chat, page);
  await chat.button("Only the first row").click();
  await expect(card(chat)).toContainText("The first row is done.");
  const tabs = [await context.newPage(), await context.newPage()];
  const buttons = tabs.map((tab) => tab.getByRole("button", { name: "Continue" }));
  for (const [at, tab] of tabs.entries()) {
    await tab.goto(href);
    await expect(tab.getByRole("button", { name: "Stop" })).toBeVisible();
    await expect(buttons[at]).toHaveCount(0);
  }
  await page.close();
  const handles = await Promise.all(buttons.map((one) => one.elementHandle()));
  const time = Date.now() + 500;
  await Promise.all(
    handles.map((one) => one.evaluate((one, time) => setTimeout(() => one.click(), time - Date.now()), time)),
  );
  for (const tab of tabs) await expect(tab.getByText(/^Finished/)).toHaveCount(1, { timeout: 60_000 });
  expect(lastResult(chat)).toMatch(/^All 3 rows are done./);
  expect(saves).toEqual(["a", "7", "c"]);
});

test("a gateway's timeout leaves a row in doubt, and Escape while a page is leaving ends the job", async ({
  chat,
  page,
}) => {
  const { job, saves } = await sendFormJob(chat, page);
  await page.route(/note=a$/, async (route) => route.fulfill({ response: await route.fetch(), status: 504 }));
  await page.route(/note=7$/, async (route) => {
    await page.keyboard.down("Escape");
    await route.continue();
  });
  await chat.button("Approve").click();
  await chat.button("Skip this row").click();
  expect(await job.result()).toMatch(/^1 of 3 rows are done.\nUnconf.*row 1.\nNot run.*row 3.\n.*\nThe person stopped/);
  expect(saves).toEqual(["a", "7"]);
});

test("another device sees a job at work after its page loads, and can stop it", async ({ chat, page, browser }) => {
  const database = await openDatabase();
  // Without locks, only the tab itself can tell the next page that the last has gone.
  await page.addInitScript(() => Object.defineProperty(navigator, "locks", { value: undefined }));
  const { saves, href } = await sendFormJob(chat, page, { storage: postgresStorage(database.db) });
  await chat.button("Only the first row").click();
  await expect(card(chat)).toContainText("The first row is done.");
  const { origins } = await page.context().storageState();
  origins[0].localStorage = origins[0].localStorage.filter(({ name }) => name.includes('"current"'));
  const other = await browser.newPage({ storageState: { cookies: [], origins } });
  await other.goto(href);
  await other.getByRole("button", { name: "Stop" }).last().click();
  for (const one of [page, other]) await expect(one.getByRole("button", { name: "Save as CSV" })).toBeVisible();
  expect(saves).toEqual(["a"]);
  await Promise.all([page.close(), other.close()]);
  await database.close();
});

test("no step is sent while progress cannot be saved, and the next row begins where the last ended", async ({
  chat,
  page,
}) => {
  const script = `window.saveAndNext = () => { did(location.hash + note.value); location.hash = done().length }`;
  await openApp(chat, "<label>Note <input id=note></label><button onclick=saveAndNext()>Save</button>", { script });
  const rows = [..."abc"].map((note) => ({ note }));
  const job = await sendJob(chat, { steps: [fill("Note", "{{note}}"), click("Save")], rows });
  await chat.button("Only the first row").click();
  await expect(card(chat)).toContainText("The first row is done.");
  await page.evaluate(() => {
    const { setItem } = Storage.prototype;
    const refuse = () => {
      throw new DOMException("Full", "QuotaExceededError");
    };
    IDBObjectStore.prototype.put = refuse;
    Storage.prototype.setItem = function (...args) {
      return this === localStorage ? refuse() : setItem.apply(this, args);
    };
  });
  await chat.button("Continue").click();
  await expect(card(chat)).toContainText("Row 2: Did not work.");
  await page.reload();
  await chat.button("Continue").click();
  expect(await job.result()).toMatch(/^All 3 rows are done./);
  expect(await doneIn(page)).toEqual(["a", "#1b", "#2c"]);
});

test("with neither storage nor the Navigation API, no step loads a page and loses the chat", async ({ chat, page }) => {
  await withoutNavigationApi(page);
  await openApp(chat, `${FORM}<a href="/?next">Go</a>`, { unsaved: true, approval: false });
  for (const step of [goTo("/?next"), click("Go"), click("Save")]) {
    expect(await (await sendJob(chat, { steps: [step] })).result()).toContain("this chat is not saved");
  }
  await expect(chat.log.getByText("Do it")).toHaveCount(3);
});

test("a permission covers go_to for a page of the app map, and no step once it is withdrawn", async ({
  chat,
  page,
}) => {
  // This router refuses to leave record 1.
  const navigate = `(path) => location.search === "?id=1" || history.pushState(null, "", path)`;
  const script = `window.appMap = { pages: [{ path: "/orders/:id", title: "Order" }], navigate: ${navigate} }`;
  await openApp(chat, people(), { script });
  const first = await sendJob(chat, { steps: [fill("Note", "a")] });
  await chat.log.getByRole("checkbox", { name: /fill in fields/ }).check();
  await chat.button("Approve").click();
  await first.result();
  expect(await (await sendJob(chat, { steps: [goTo("/orders/7")] })).result()).toMatch(/^The step is done/);
  const asked = await sendJob(chat, { steps: [goTo("/orders/7?id=1"), goTo("/orders/7?id=2"), fill("Note", "b")] });
  await chat.button("Approve").click();
  expect(await asked.result()).toContain("The app did not open that page.");

  const last = await sendJob(chat, { steps: [{ action: "wait_for", name: "Ready" }, fill("Note", "c")] });
  await expect(stepsIn(chat).first().getByRole("img", { name: "Begun" })).toBeVisible();
  await chat.button("Withdraw").click();
  await page.evaluate(() => app.append("Ready"));
  await chat.button("Deny").click();
  await last.result();
  await expect(page.getByLabel("Note")).toHaveValue("a");
});

test("a new page gets time to draw what it fetched before the chat was there", async ({ chat, page }) => {
  const late = `<button hidden id=late onclick="did('late');this.remove()">Archive</button>`;
  const nextHtml = `${late}<img alt="" src="data:," onerror="setTimeout(() => (late.hidden = false), 6000)">`;
  await openApp(chat, "First page", { nextHtml });
  const plan = await sendJob(chat, { steps: [goTo(`/${new URL(page.url()).search}&next`), click("Archive")] });
  await chat.button("Approve").click();
  expect(await plan.result()).toMatch(/^All 2 steps are done./);
  expect(await doneIn(page)).toEqual(["late"]);
});

test("any other reload pauses a plan, and Continue fills in what was lost and repeats nothing else", async ({
  chat,
  page,
}) => {
  await withoutNavigationApi(page);
  await openApp(chat, `<label>Note <input id=note></label><button onclick="did(note.value)">Save</button>`);
  const plan = await sendJob(chat, {
    steps: [fill("Note", "Hello"), { action: "wait_for", name: "Ready" }, click("Save")],
  });
  await chat.button("Approve").click();
  await expect(stepsIn(chat).nth(1).getByRole("img", { name: "Begun" })).toBeVisible();
  await page.reload();
  await expect(card(chat)).toContainText("Paused, because the page was loaded again.");
  await expect(page.getByLabel("Note")).toHaveValue("");
  await page.evaluate(() => app.append("Ready"));
  await chat.button("Continue").click();
  expect(await plan.result()).toMatch(/^All 3 steps are done./);
  expect(await doneIn(page)).toEqual(["Hello"]);
});

test("what a plan's card allows is shown, outlives a load, covers no rows or addresses, and ends", async ({
  chat,
  page,
}) => {
  await page.clock.install();
  await openApp(chat, people(person("Ada")), { consent: true });
  const allowed = chat.log.getByText("Allowed in this chat");
  const first = await sendJob(chat, { steps: [fill("Note", "a")] });
  for (const name of [/fill in fields/, /read the page/]) await chat.log.getByRole("checkbox", { name }).check();
  await chat.button("Approve").click();
  expect(await first.result()).toContain("Ada");
  await page.reload();
  await expect(allowed).toHaveText([/filling in fields/, /reading the page/]);
  expect(await (await sendJob(chat, { steps: [fill("Note", "b")] })).result()).toMatch(/^The step is done/);
  for (const args of [{ steps: [fill("Note", "{{note}}")], rows: [{ note: "c" }] }, { steps: [goTo("/other")] }]) {
    const asked = await sendJob(chat, args);
    await chat.button("Deny").click();
    await asked.result();
  }
  await chat.button("Withdraw").first().click();
  await page.reload();
  await expect(allowed).toHaveText([/reading the page/]);
  // A page that Back brings out of the cache takes what later pages have left.
  const showAgain = (kept) => {
    sessionStorage.setItem("sightline-permissions", kept);
    dispatchEvent(new PageTransitionEvent("pageshow", { persisted: true }));
  };
  const kept = await page.evaluate(() => sessionStorage.getItem("sightline-permissions"));
  await page.evaluate(showAgain, "{}");
  await expect(allowed).toHaveCount(0);
  await page.evaluate(showAgain, kept);
  await expect(allowed).toHaveCount(1);
  await page.clock.fastForward("01:01:00");
  await expect(allowed).toHaveCount(0);
});
