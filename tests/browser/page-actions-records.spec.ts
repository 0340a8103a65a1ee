import { expect } from "@playwright/test";
import { postgresStorage } from "sightline/postgres";
import { goTo, sendJob } from "#support/browser/jobs";
import { button, click, fill, openApp, stepsIn } from "#support/browser/page-actions";
import { test } from "#support/browser/widget";
import { openDatabase } from "#support/runtime/database";

const FORM = `<label>Note <input id=note></label><button onclick="did(note.value); location.href = nextPage">Save</button>`;

/** What the app and the Runtime have been given, without repeats. */
async function listen(page) {
  const heard = { app: new Map(), runtime: new Map(), isDown: false };
  const keepIn = (records) => (record) => {
    if (heard.isDown) throw new Error("The database is down");
    if (!records.has(record.id)) records.set(record.id, record);
  };
  await page.exposeFunction("onAction", keepIn(heard.app));
  return { heard, runtime: { onAction: keepIn(heard.runtime) } };
}

const inShort = (records) =>
  [...records.values()].map(({ rowNumber, action, value, status }) =>
    [rowNumber, action, value, status].filter(Boolean).join(" "),
  );

for (const owner of ["browser", "server"]) {
  test(`each step of a job is recorded once, across page loads and an outage, with ${owner} history`, async ({
    chat,
    page,
  }) => {
    const { heard, runtime } = await listen(page);
    const database = owner === "server" ? await openDatabase() : undefined;
    await openApp(chat, FORM, {
      nextHtml: "<h1>Saved</h1>",
      runtime,
      storage: database && postgresStorage(database.db),
    });
    const steps = [goTo(`/${new URL(page.url()).search}`), fill("Note", "{{note}}"), click("Save")];
    heard.isDown = true;
    const job = await sendJob(chat, { title: "Add notes", steps, rows: [{ note: "a" }, { note: "b" }] });
    await chat.button("Approve").click();
    expect(await job.result()).toMatch(/^All 2 rows are done./);
    await page.reload();
    heard.isDown = false;

    const rows = ["1 go_to done", "1 fill a done", "1 click done", "2 go_to done", "2 fill b done", "2 click done"];
    await expect.poll(() => inShort(heard.runtime), { timeout: 60_000 }).toEqual(rows);
    await expect.poll(() => inShort(heard.app)).toEqual(rows);
    expect([...heard.runtime.values()][2]).toMatchObject({
      ...[...heard.app.values()][2],
      ...{ userId: "ada", name: "Save", role: "button", page: "/", title: "Add notes", stepNumber: 3 },
      ...{ allowedBy: "person", startedBy: "model" },
    });
    await page.close();
    await database?.close();
  });
}

test("a denied plan leaves no record, a stopped step is unconfirmed, and a Runtime that does not ask gets none", async ({
  chat,
  page,
}) => {
  const { heard } = await listen(page);
  const posted = [];
  page.on("request", (request) => request.url().endsWith("/actions") && posted.push(request));
  await openApp(chat, button("Archive", "app.append('Archived')"));
  const denied = await sendJob(chat, { steps: [click("Archive")] });
  await chat.button("Deny").click();
  await denied.result();

  await sendJob(chat, { steps: [click("Archive"), { action: "wait_for", name: "Never" }, click("Archive")] });
  await chat.button("Approve").click();
  await expect(stepsIn(chat).nth(1).getByRole("img", { name: "Begun" })).toBeVisible();
  await chat.button("Stop").first().click();
  await expect.poll(() => inShort(heard.app)).toEqual(["click done", "wait_for unconfirmed"]);
  expect(posted).toEqual([]);
});
