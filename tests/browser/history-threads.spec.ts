import { expect } from "@playwright/test";
import {
  ask,
  box,
  button,
  deleteThread,
  expectImages,
  expectThreads,
  idle,
  lastTexts,
  log,
  messages,
  picture,
  pictures,
  reload,
  renameThread,
  send,
  startChat,
  switchTo,
  test,
} from "#support/browser/history-chat";
import { databaseRecords, keysOf, localRecords, stallIndexedDB } from "#support/browser/history-storage";

const stored = async (page) => ({ ...(await localRecords(page)), ...(await databaseRecords(page)) });

test("the list makes, switches, renames, searches and deletes threads", async ({ tab }) => {
  const page = await tab();
  await ask(page, "Plan the trip");
  await ask(page, "Book a ferry to Ærø");
  await startChat(page, "Fix the <b>invoice</b>");
  await expectThreads(page, ["Fix the <b>invoice</b>", "Plan the trip"]);
  await renameThread(page, "Plan the trip", "Holiday");
  await reload(page);
  await expectThreads(page, ["Fix the", "Holiday"]);
  for (const [query, found] of [
    ["ærø", ["Holiday"]],
    ["HOLI", ["Holiday"]],
    ["parentId", []],
    ["invoice", ["Fix the"]],
    ["", ["Fix the", "Holiday"]],
  ]) {
    await page.getByRole("searchbox").fill(query);
    await expectThreads(page, found);
  }
  await switchTo(page, "Holiday");
  await ask(page, "And a hotel");
  await expect(messages(page)).toHaveCount(6);
  await expectThreads(page, ["Holiday", "Fix the"]);
  await deleteThread(page, "Holiday");
  await reload(page);
  await expect(messages(page)).toHaveCount(0);
  await expectThreads(page, ["Fix the"]);
});

test("useThreads does the same for a list of the host's own", async ({ tab }) => {
  const page = await tab({ list: true });
  const titles = page.getByTestId("titles");
  await ask(page, "First");
  await page.evaluate(() => threads.newThread());
  await ask(page, "Second");
  await page.evaluate(() => threads.renameThread(threads.threads[1].id, "Renamed"));
  await expect(titles).toHaveText("Second | Renamed");
  await page.evaluate(() => threads.search("re: first"));
  await expect(titles).toHaveText("Renamed");
  await page.evaluate(() => threads.switchThread(threads.threads[0].id));
  await expect(log(page)).toContainText("Re: First");
  await page.evaluate(() => threads.deleteThread(threads.threadId));
  await reload(page);
  await expect(titles).toHaveText("Second");
});

test("a reply lands in the thread that asked for it", async ({ tab, mock }) => {
  const page = await tab();
  const live = mock.stream();
  await send(page, "Slow question");
  await live.requested;
  await startChat(page, "Quick question");
  live.text("Slow answer");
  live.finish();
  await expect.poll(async () => JSON.stringify(await localRecords(page))).toContain("Slow answer");
  await expect(messages(page)).toHaveText([/Quick question/, /Re: Quick/]);
  await reload(page);
  await expect(messages(page)).toHaveText([/Quick question/, /Re: Quick/]);
  await switchTo(page, "Slow question");
  await expect(messages(page)).toHaveText([/Slow question/, /Slow answer/]);
});

test("edit and regenerate make branches, which share files and survive a reload", async ({ tab, mock }) => {
  const page = await tab();
  await page.locator("input[type=file]").setInputFiles({ name: "a.png", mimeType: "image/png", buffer: picture(1) });
  await ask(page, "Describe it");
  mock.reply("Another answer");
  await button(page, "Regenerate").click();
  await expect(messages(page).last()).toHaveText(/Another answer.*2 \/ 2/s);
  await idle(page);
  await button(page, "Edit").click();
  await page.getByRole("textbox", { name: "Edit text" }).fill("Name it");
  await button(page, "Save").click();
  await expect(messages(page)).toHaveText([/Name it.*2 \/ 2/s, /Re: Name it/]);
  await idle(page);
  expect(mock.requests.at(-1).images).toHaveLength(1);
  const files = keysOf(await databaseRecords(page), "file");
  expect(files.filter((key) => !key.includes('"original"'))).toHaveLength(1);

  await button(messages(page).first(), "Previous version").click();
  await button(messages(page).last(), "Previous version").click();
  await reload(page);
  await expect(messages(page)).toHaveText([/Describe it.*1 \/ 2/s, /Re: Describe it.*1 \/ 2/s]);
  await expectImages(page, 1);
  await ask(page, "Go on");
  expect(lastTexts(mock)).not.toMatch(/Name it|Another answer/);
});

test("deleting a thread frees its images, and a reply under way does not bring it back", async ({ tab, mock }) => {
  const page = await tab();
  mock.reply(pictures(2000, 1));
  await ask(page, "Keep", "Noted.");
  await button(page, "New chat").click();
  mock.reply(pictures(2000, 2, 3));
  const live = mock.stream();
  await send(page, "Doomed");
  live.text("Doomed reply");
  await expect(log(page)).toContainText("Doomed reply");
  expect(keysOf(await stored(page), "file")).toHaveLength(3);
  await deleteThread(await tab(), "Doomed");
  await live.aborted;
  await reload(page);
  await expectThreads(page, ["Keep"]);
  expect(keysOf(await stored(page), "file")).toHaveLength(1);
  expect(JSON.stringify(await stored(page))).not.toContain("Doomed");
});

test("another scope replaces the previous user's chat in the same render", async ({ tab, mock }) => {
  const page = await tab({ list: true });
  mock.reply(pictures(2000, 1));
  const live = mock.stream();
  await send(page, "Secret question");
  live.text("Secret reply");
  await expect(log(page)).toContainText("Secret reply");
  await box(page).fill("Secret draft");
  const after = await page.evaluate(() => {
    signIn('ada","thread');
    return document.body.innerHTML + document.querySelector("textarea").value + JSON.stringify(state());
  });
  expect(after).not.toMatch(/Secret|blob:/);
  await live.aborted;
  await ask(page, "Hello");
  expect(lastTexts(mock)).not.toContain("Secret");
  await expect(page.getByTestId("titles")).toHaveText("Hello");

  await page.evaluate(() => signIn("ada"));
  await expect(log(page)).toContainText("Secret reply");
  await expect(box(page)).toHaveValue("Secret draft");
  await expect(page.getByTestId("titles")).toHaveText("Secret question");
});

for (const signOut of [false, true]) {
  test(`one call erases a scope in every tab, ${signOut ? "after" : "before"} the provider leaves it`, async ({
    tab,
    mock,
  }) => {
    const page = await tab({ list: true });
    await page.evaluate(() => signIn("bob"));
    await ask(page, "From Bob");
    await page.evaluate(() => signIn("ada"));
    mock.reply(pictures(2000, 1));
    await ask(page, "Secret picture", "Noted.");
    const other = await tab({ list: true });
    const live = mock.stream();
    await send(other, "Secret question");
    live.text("Secret reply");
    await expect(log(page)).toContainText("Secret reply");
    await box(other).fill("Secret draft");
    await box(page).fill("Secret draft too");

    await page.evaluate((signOut) => {
      if (signOut) signIn("nobody");
      return browserStorage({ scope: "ada" }).erase();
    }, signOut);
    await live.aborted;
    for (const each of [page, other]) {
      await expect(each.locator("body")).not.toContainText("Secret");
      await expect(box(each)).toHaveValue("");
    }
    await reload(page);
    const left = Object.keys(await stored(page)).filter((key) => key.includes('"ada"'));
    expect(left).toEqual(['sightline:["ada","erased"]']);

    await ask(other, "Fresh start");
    await reload(other);
    await expect(other.getByTestId("titles")).toHaveText("Fresh start");
    await page.evaluate(() => signIn("bob"));
    await expect(log(page)).toContainText("Re: From Bob");
  });
}

test("a rename is saved although IndexedDB is busy and the page reloads at once", async ({ tab }) => {
  const page = await tab();
  await ask(page, "First");
  await startChat(page, "Second");
  await expectThreads(page, ["Second", "First"]);
  await stallIndexedDB(page);
  await renameThread(page, "First", "Renamed");
  await reload(page);
  await expectThreads(page, ["Second", "Renamed"]);
});
