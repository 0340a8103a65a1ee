import { expect } from "@playwright/test";
import { postgresStorage } from "sightline/postgres";
import { sendFile } from "#support/browser/attachments";
import { goTo, savedCsv, sendJob } from "#support/browser/jobs";
import { button, card, click, doneIn, fill, openApp, stepsIn } from "#support/browser/page-actions";
import { test } from "#support/browser/widget";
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
  await page.clock.fastForward("01:01:00");
  await expect(allowed).toHaveCount(0);
});
