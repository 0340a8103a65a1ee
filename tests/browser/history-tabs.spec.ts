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
  pictures,
  reload,
  renameThread,
  send,
  startChat,
  switchTo,
  test,
} from "#support/browser/history-chat";
import { keysOf, localRecords } from "#support/browser/history-storage";
import { call } from "#support/provider/tool-calls";

/** Runs code in every tab at the same moment. */
function atOnce(tabs, code) {
  const when = Date.now() + 500;
  const spin = `while (Date.now() < ${when});`;
  return Promise.all(tabs.map((page, at) => page.evaluate(`${spin} (${code})(${at})`)));
}

test("a new tab opens the last used thread, and a reload this tab's own", async ({ tab }) => {
  const first = await tab();
  await ask(first, "Apples");
  await startChat(first, "Pears");
  const second = await tab();
  await expect(messages(second)).toHaveText([/Pears/, /Re: Pears/]);
  await switchTo(second, "Apples");
  await expect(log(await tab())).toContainText("Apples");
  await reload(first);
  await ask(first, "More pears");
  await expect(messages(first)).toHaveCount(4);
  await expect(log(await tab())).toContainText("More pears");
  await reload(second);
  await expect(messages(second)).toHaveText([/Apples/, /Re: Apples/]);
});

for (const fault of [undefined, "localStorage blocked", "IndexedDB missing", "no Web Locks"]) {
  test(`messages, titles and deletions appear live${fault ? `, with ${fault}` : ""}`, async ({ tab, mock }) => {
    const first = await tab({ faults: fault && [fault] });
    await ask(first, "Hello");
    const second = await tab({ faults: fault && [fault], list: true });
    mock.reply(pictures(2000, 1));
    const live = mock.stream();
    await send(first, "Show me");
    live.text("Half");
    await expect(messages(second).last()).toContainText("Half");
    await expectImages(second, 1);
    live.text(" and the rest");
    live.finish();
    await expect(messages(second).last()).toHaveText("Half and the rest");

    await renameThread(first, "Hello", "Greetings");
    await expect(second.getByTestId("titles")).toHaveText("Greetings");
    await startChat(first, "Another");
    await expect(second.getByTestId("titles")).toHaveText("Another | Greetings");
    await deleteThread(first, "Greetings");
    await expect(second.getByTestId("titles")).toHaveText("Another");
    await expect(messages(second)).toHaveCount(0);
  });
}

test("threads made in two tabs both stay, and a deleted one stays deleted", async ({ tab }) => {
  const first = await tab();
  await ask(first, "Older");
  const second = await tab();
  await box(second).fill("A draft in the older thread");
  await startChat(first, "From the first");
  await startChat(second, "From the second");
  await deleteThread(first, "Older");
  await expectThreads(second, ["From the second", "From the first"]);
  for (const page of [first, second]) {
    await reload(page);
    await expectThreads(page, ["From the second", "From the first"]);
  }
});

test("simultaneous sends both survive, with their replies", async ({ tab }) => {
  const tabs = [await tab()];
  await ask(tabs[0], "Hello");
  tabs.push(await tab());
  await atOnce(tabs, (at) => copilot.send(`From tab ${at}`));
  const expected = ["Hello", "From tab 0", "From tab 1"].flatMap((text) => [text, `Re: ${text}`]).sort();
  const texts = (page) =>
    page.evaluate(async () =>
      JSON.parse(await copilot.exportThreads())
        .threads[0].messages.map(({ content }) => content[0]?.text)
        .sort(),
    );
  for (const page of [...tabs, await tab()]) await expect.poll(() => texts(page)).toEqual(expected);
  await ask(tabs[1], "And on");
});

test("a tool runs in one tab, and a send from the other waits for the turn", async ({ tab, mock, backend }) => {
  const first = await tab();
  await ask(first, "Hello");
  const second = await tab();
  let finish;
  backend.gate = new Promise((resolve) => (finish = resolve));
  mock.reply(call("work"));
  await send(first, "Work");
  const third = await tab();
  for (const page of [second, third]) await expect(log(page)).toContainText("Running");
  await send(second, "Meanwhile");
  finish();
  for (const page of [first, second, third]) {
    await expect(messages(page)).toHaveText([
      /Hello/,
      /Re: Hello/,
      /Work/,
      /Done/,
      /Noted/,
      /Meanwhile/,
      /Re: Meanwhile/,
    ]);
  }
  expect(backend.runs).toHaveLength(1);
  expect(keysOf(await localRecords(first), "tool")).toHaveLength(1);
});

test("when the tab that runs a tool dies, the other shows an unknown outcome and can send", async ({
  tab,
  mock,
  backend,
}) => {
  const first = await tab();
  backend.gate = new Promise(() => {});
  mock.reply(call("work"));
  await send(first, "Work");
  await expect.poll(() => backend.runs).toHaveLength(1);
  const second = await tab();
  await expect(log(second)).toContainText("Running");
  await first.close();
  await expect(log(second)).toContainText("outcome unknown");
  await ask(second, "Hello?");
  expect(lastTexts(mock)).toContain("Outcome unknown");
  expect(backend.runs).toHaveLength(1);
});

test("Stop in one tab ends the turn that another runs", async ({ tab, mock }) => {
  const first = await tab();
  const live = mock.stream();
  await send(first, "Talk");
  live.text("On and on");
  await expect(log(first)).toContainText("On and on");
  const second = await tab();
  await button(second, "Stop").click();
  await live.aborted;
  await expect(messages(second).last()).toHaveText(/On and on.*Stopped/s);
});

for (const name of ["pay", "refund"]) {
  test(`an approval of ${name} counts once when three tabs give it together`, async ({ tab, mock, backend }) => {
    const tabs = [await tab()];
    await ask(tabs[0], "Hello");
    tabs.push(await tab());
    mock.reply(call(name));
    await send(tabs[0], "Do it");
    await expect(button(tabs[0], "Approve")).toBeVisible();
    tabs.push(await tab());
    for (const page of tabs) await expect(button(page, "Approve")).toBeVisible();
    await atOnce(tabs, () =>
      [...document.querySelectorAll("button")].find((one) => one.textContent === "Approve")?.click(),
    );
    for (const page of tabs) {
      await expect(messages(page)).toHaveText([/Hello/, /Re: Hello/, /Do it/, /Done/, /Noted/]);
      await idle(page);
      await expect(page.getByRole("alert")).toHaveCount(0);
    }
    expect(backend.runs).toHaveLength(1);
    expect(mock.requests).toHaveLength(3);
  });
}

test("a tab that approved too, and hears that the other was first, sends nothing", async ({ tab, mock }) => {
  const first = await tab();
  mock.reply(call("refund"));
  await send(first, "Do it");
  await expect(button(first, "Approve")).toBeVisible();
  const second = await tab();
  const posts = [];
  second.on("request", (request) => request.method() === "POST" && posts.push(request.url()));
  // The second tab's turn begins only when the first has spent the ticket, and has no result yet.
  await second.evaluate(() => {
    const request = navigator.locks.request.bind(navigator.locks);
    const isReleased = new Promise((done) => (window.release = done));
    navigator.locks.request = (...args) => isReleased.then(() => request(...args));
  });
  await button(second, "Approve").click();
  const held = [];
  await first.route("**", (route) =>
    route.request().method() === "POST" && !held[0] ? held.push(route) : route.continue(),
  );
  await button(first, "Approve").click();
  await expect.poll(() => held).toHaveLength(1);
  await second.waitForTimeout(500);
  await second.evaluate(() => release());
  await second.waitForTimeout(500);
  await held[0].continue();
  for (const page of [first, second]) {
    await expect(messages(page)).toHaveText([/Do it/, /Done/, /Noted/]);
    await idle(page);
  }
  expect(posts).toEqual([]);
  expect(mock.requests).toHaveLength(2);
});
