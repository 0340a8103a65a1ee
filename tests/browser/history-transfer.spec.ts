import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import {
  ask,
  box,
  button,
  deleteThread,
  download,
  errors,
  expectImages,
  expectThreads,
  log,
  messages,
  openList,
  reload,
  switchTo,
  test,
  upload,
} from "#support/browser/history-chat";
import { databaseRecords, localRecords, stallIndexedDB } from "#support/browser/history-storage";

// Each format version wrote its two files from the same three chats. Every later version must open them: never rewrite them.
const fixture = (name) => readFileSync(new URL(`../fixtures/${name}.json`, import.meta.url), "utf8");
const exported = fixture("export-v1");

const TITLES = ["Payment", "Interrupted", "Charts"];
const threadsIn = (text) => JSON.parse(text).threads.sort((a, b) => a.createdAt - b.createdAt);
const stored = async (page) => ({ ...(await localRecords(page)), ...(await databaseRecords(page)) });

for (const [version, middle, draftFiles] of [
  [1, [/Done/, /Größer: 日本 📈/], []],
  [2, [/Reasoning/, /Done, with both/, /Größer: 日本 📈/, /Re: Größer/], ["draft.txt"]],
]) {
  const records = JSON.parse(fixture(`browser-v${version}`));
  const exported = fixture(`export-v${version}`);

  test(`browser records of format version ${version} open, and their chats go on`, async ({ tab, mock, backend }) => {
    const seeding = await tab();
    await seeding.evaluate(async (records) => {
      Object.assign(localStorage, records.localStorage);
      const opening = indexedDB.open("sightline");
      await new Promise((resolve) => (opening.onsuccess = resolve));
      const table = opening.result.transaction("records", "readwrite").objectStore("records");
      for (const [key, value] of Object.entries(records.indexedDB)) {
        table.put(value.base64 ? Uint8Array.from(atob(value.base64), (byte) => byte.charCodeAt(0)).buffer : value, key);
      }
      await new Promise((resolve) => (table.transaction.oncomplete = resolve));
    }, records);

    const page = await tab();
    await expect(messages(page)).toHaveText([/Compare/, ...middle, /First wording.*1 \/ 2/s, /Re: First/]);
    await expect(box(page)).toHaveValue("Half a thought");
    await expectImages(page, 2);
    await expectThreads(page, TITLES);
    const [charts, ...others] = threadsIn(exported);
    const leafId = await page.evaluate(() => state().messages.at(-1).id);
    expect(threadsIn(await download(page))).toEqual([{ ...charts, leafId }, ...others]);
    expect(await page.evaluate(() => state().attachments.map(({ name }) => name))).toEqual(draftFiles);

    await switchTo(page, "Interrupted");
    await expect(messages(page).last()).toHaveText(/Once upon.*interrupted/s);
    await ask(page, "Go on");
    expect(mock.requests.at(-1).images).toHaveLength(1);
    await switchTo(page, "Payment");
    await button(page, "Approve").click();
    await expect(log(page)).toContainText("Noted.");
    expect(backend.runs).toHaveLength(1);
    expect(await errors(page)).toEqual([]);
  });

  test(`an export of format version ${version} imports once, runs nothing, and exports the same`, async ({
    tab,
    backend,
  }) => {
    const page = await tab();
    await upload(page, exported);
    await expect(page.getByText("Imported 3 chats.")).toBeVisible();
    const once = await stored(page);
    await upload(page, exported);
    await expect(page.getByText("Nothing new to import.")).toBeVisible();
    expect(await stored(page)).toEqual(once);

    await reload(page);
    await expectThreads(page, TITLES);
    expect(threadsIn(await download(page))).toEqual(threadsIn(exported));
    await switchTo(page, "Charts");
    await expectImages(page, 2);
    await switchTo(page, "Payment");
    await expect(log(page)).toContainText("outcome unknown");
    await ask(page, "Was it paid?");
    expect(backend.runs).toEqual([]);
  });
}

test("a file with a BOM, CRLF or other indentation imports the same", async ({ tab }) => {
  const page = await tab();
  const indented = JSON.stringify(JSON.parse(exported), null, "\t");
  for (const [scope, text] of [`\ufeff${exported}`, indented, `${indented}\n`.replaceAll("\n", "\r\n")].entries()) {
    for (const asBlob of [false, true]) {
      const again = await page.evaluate(
        async ([scope, text, asBlob]) => {
          signIn(`${scope} ${asBlob}`);
          const added = await copilot.importThreads(asBlob ? new Blob([text]) : text);
          return { added, text: await copilot.exportThreads() };
        },
        [scope, text, asBlob],
      );
      expect(again.added.threads).toBe(3);
      expect(threadsIn(again.text)).toEqual(threadsIn(exported));
    }
  }
});

test("an import shows the branch that was chosen, also after a reload", async ({ tab }) => {
  const page = await tab();
  await upload(page, exported);
  await switchTo(page, "Charts");
  await page.evaluate(async () => {
    copilot.switchBranch([...state().branches.values()][0][0]);
    const [file, { threadId }] = [await copilot.exportThreads(), state()];
    await browserStorage({ scope: "ada" }).erase();
    await copilot.importThreads(file);
    await copilot.switchThread(threadId);
  });
  await expect(log(page)).toContainText("First wording");
  await reload(page);
  await expect(log(page)).toContainText("First wording");
});

test("an import brings back a deleted chat, once", async ({ tab }) => {
  const page = await tab();
  await upload(page, exported);
  await deleteThread(page, "Charts");
  await expectThreads(page, TITLES.slice(0, 2));
  for (const report of ["Imported 1 chat.", "Nothing new to import."]) {
    await upload(page, exported);
    await expect(page.getByText(report)).toBeVisible();
  }
  await reload(page);
  await expectThreads(page, TITLES);
  await switchTo(page, "Charts");
  await expectImages(page, 2);
});

test("an export that cannot reach its images fails, instead of leaving them out", async ({ tab }) => {
  const page = await tab();
  await upload(page, exported);
  await expect(page.getByText("Imported 3 chats.")).toBeVisible();
  const resume = await stallIndexedDB(page);
  await button(page, "Export").click();
  await expect(page.getByRole("alert")).toContainText("cannot be read");
  await resume();
  await databaseRecords(page);
  expect(threadsIn(await download(page))).toEqual(threadsIn(exported));
});

test("a wrong, cyclic or oversized file gets an error that names the cause, and changes nothing", async ({ tab }) => {
  const page = await tab();
  await ask(page, "Mine");
  await openList(page);
  const before = await stored(page);
  function withLastThread(change) {
    const file = JSON.parse(exported);
    change(file.threads.at(-1).messages);
    return JSON.stringify(file);
  }
  for (const [text, cause] of [
    [exported.slice(0, -40), "not JSON"],
    ['{"name":"a-package"}', "not a Sightline export"],
    [exported.replace('"version":1', '"version":4'), "format version 4"],
    [withLastThread(([first, second]) => (first.parentId = second.id)), "cycle"],
    [withLastThread(([first]) => (first.content = 7)), "content is missing or has the wrong type"],
    [exported.replace("iVBORw0KGgo", "AAAAAAAAAAA"), "damaged"],
  ]) {
    await upload(page, text);
    await expect(page.getByRole("alert")).toContainText(cause);
  }
  const oversized = () => copilot.importThreads(new Blob(Array(257).fill(new Blob([new Uint8Array(1 << 20)]))));
  await expect(page.evaluate(oversized)).rejects.toThrow("at most 256 MiB");
  await expectThreads(page, ["Mine"]);
  expect(await stored(page)).toEqual(before);
});
