import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "@playwright/test";
import fc from "fast-check";
import {
  ask,
  box,
  button,
  errors,
  expectImages,
  idle,
  lastTexts,
  log,
  messages,
  picture,
  pictures,
  reload,
  send,
  test,
} from "#support/browser/history-chat";
import { databaseRecords, keysOf, localRecords } from "#support/browser/history-storage";
import { call } from "#support/provider/tool-calls";

const never = new Promise(() => {});

for (const fault of [undefined, "localStorage full"]) {
  test(`mid-stream, the text so far is kept and marked interrupted${fault ? `, with ${fault}` : ""}`, async ({
    tab,
    mock,
  }) => {
    const page = await tab({ faults: fault && [fault] });
    const live = mock.stream();
    await send(page, "Tell a story");
    live.text("Once upon");
    await expect(log(page)).toContainText("Once upon");
    live.text(" a time");
    await expect(log(page)).toContainText("Once upon a time");
    // IndexedDB takes nothing from a closing page, so there the last timed save counts.
    if (fault) await expect.poll(async () => JSON.stringify(await databaseRecords(page))).toContain("a time");
    await reload(page);
    await expect(messages(page)).toHaveText([/Tell a story/, /Once upon a time.*interrupted/s]);
    await ask(page, "Go on");
    expect(lastTexts(mock)).toContain("Once upon a time");
  });
}

test("a call that was running has an unknown outcome for both, and never runs again", async ({
  tab,
  mock,
  backend,
}) => {
  const page = await tab();
  backend.gate = never;
  mock.reply(call("work"));
  await send(page, "Work");
  await expect.poll(() => backend.runs).toHaveLength(1);
  await reload(page);
  await expect(log(page)).toContainText("outcome unknown");
  expect(JSON.stringify(await localRecords(page))).not.toMatch(/unknown/i);
  await ask(page, "Did it work?");
  expect(lastTexts(mock)).toContain("Outcome unknown");
  expect(backend.runs).toHaveLength(1);
});

for (const [name, side] of [
  ["pay", "client"],
  ["refund", "server"],
]) {
  test(`a pending approval of a ${side} tool can still be answered`, async ({ tab, mock, backend }) => {
    const page = await tab();
    mock.reply(call(name));
    await send(page, "Do it");
    await expect(button(page, "Approve")).toBeVisible();
    await reload(page);
    expect(backend.runs).toEqual([]);
    await button(page, "Approve").click();
    await expect(log(page)).toContainText("Noted.");
    await reload(page);
    await ask(page, "Thanks");
    await expect(button(page, "Approve")).toHaveCount(0);
    expect(backend.runs).toHaveLength(1);
  });
}

test("a saved result with no reply offers Continue, which sends its image", async ({ tab, mock }) => {
  const page = await tab();
  // Too large for localStorage, so only a finished write to IndexedDB keeps it.
  mock.reply(pictures(1_500_000, 1));
  const unanswered = mock.stream();
  await send(page, "Show me");
  await unanswered.requested;
  await reload(page);
  await expectImages(page, 1);
  await button(page, "Continue").click();
  await expect(log(page)).toContainText("Noted.");
  expect(mock.requests.at(-1).images).toMatchObject([
    { data: picture(1, 1_500_000).toString("base64"), location: "tool-result" },
  ]);
  await ask(page, "Thanks");
});

test("a real screenshot comes back, and reaches the model unchanged", async ({ tab, mock }) => {
  const page = await tab();
  mock.reply(call("capture_screenshot"));
  await ask(page, "Look", "Noted.");
  const { images } = mock.requests.at(-1);
  expect(images).toHaveLength(1);
  await reload(page);
  await expectImages(page, 1);
  await ask(page, "And now?");
  expect(mock.requests.at(-1).images).toEqual(images);
  expect(keysOf(await databaseRecords(page), "file")).toHaveLength(1);
});

test("files that are attached or queued come back, and are gone once sent", async ({ tab, mock }) => {
  const page = await tab();
  const attach = (name) =>
    page
      .locator("input[type=file]")
      .first()
      .setInputFiles({ name, mimeType: "image/png", buffer: picture(name) });
  const attached = () => page.evaluate(() => state().attachments.map(({ name }) => name));
  async function savedFiles() {
    const records = await databaseRecords(page);
    return JSON.stringify(keysOf(records, "view").map((key) => records[key])).match(/\w+\.png/g);
  }
  const live = mock.stream();
  await send(page, "Wait");
  await live.requested;
  await attach("queued.png");
  await expect.poll(attached).toEqual(["queued.png"]);
  await send(page, "With this");
  await attach("attached.png");
  await expect.poll(savedFiles).toEqual(["queued.png", "attached.png"]);
  await reload(page);
  expect(await attached()).toEqual(["queued.png", "attached.png"]);
  await box(page).press("Enter");
  await expect(messages(page).last()).toContainText("Re: With this");
  expect(mock.requests.at(-1).images).toHaveLength(2);
  await reload(page);
  expect(await attached()).toEqual([]);
});

test("the draft survives, in a new chat and in a thread, and is gone once sent", async ({ tab }) => {
  const page = await tab();
  for (const draft of ["First thought", "Second thought"]) {
    await box(page).fill(draft);
    await reload(page);
    await expect(box(page)).toHaveValue(draft);
    await ask(page, draft);
    await reload(page);
    await expect(box(page)).toHaveValue("");
  }
  // The page leaves before the new chat has read its saved draft.
  await button(page, "New chat").evaluate((one) => addEventListener("pagehide", () => one.click(), true));
  await reload(page);
  await expect(messages(page)).toHaveCount(0);
  await expect(box(page)).toHaveValue("");
});

/** Each turn streams, calls tools of every kind, and streams again. Its last words are "Finished". */
async function* scripted({ messages }) {
  const turn = messages.findLastIndex(({ role }) => role === "user");
  const opening = !messages.slice(turn).some(({ role }) => role === "tool");
  for (const delta of ["One ", "two ", "three. ", opening ? "Calling" : "Finished"]) {
    yield { type: "text", delta };
    await sleep(25);
  }
  if (opening) {
    yield { type: "tool-call", name: "work", args: {} };
    yield { type: "tool-call", name: "picture", args: { seed: turn, bytes: 20_000 } };
    yield { type: "tool-call", name: turn % 2 ? "pay" : "refund", args: {} };
  }
  yield { type: "finish" };
}

/** Sends and approves, and reloads at the given change of state. Notes what was on screen as the page closed. */
function playUntilReload(page, text, change) {
  return page.evaluate(
    ([text, change]) => {
      addEventListener("pagehide", () => sessionStorage.setItem("shown", JSON.stringify(state().messages)));
      copilot.store.subscribe(({ status, tickets, messages }) => {
        if (!messages.some(({ content }) => content?.[0]?.text === text)) return;
        const finished = status === "idle" && messages.at(-1).content?.[0]?.text?.endsWith("Finished");
        if (change-- === 0 || (finished && change >= 0)) {
          change = -1;
          location.reload();
        }
        if (status === "idle" && tickets[0]) setTimeout(() => copilot.approve(tickets[0]));
      });
      copilot.send(text);
    },
    [text, change],
  );
}

test("reloading at seeded random points loses nothing shown and repeats no call", async ({ tab, mock, backend }) => {
  test.slow();
  const page = await tab();
  backend.respond = scripted;
  const points = fc.sample(fc.noBias(fc.integer({ min: 0, max: 26 })), { seed: 3, numRuns: 20 });
  const endings = new Set();
  const gist = ({ id, role, content = [] }) => ({ id, role, text: content.map((part) => part.text ?? "").join("") });
  for (const [turn, point] of points.entries()) {
    await Promise.all([page.waitForEvent("load"), playUntilReload(page, `Turn ${turn}`, point)]);
    await idle(page);
    const [shown, restored] = await page.evaluate(() => [JSON.parse(sessionStorage.shown), state().messages]);
    expect(restored.map(gist), `turn ${turn}`).toEqual(shown.map(gist));
    endings.add(`${restored.at(-1).role} ${restored.at(-1).finishReason}`);
  }
  mock.reply("All is well");
  await ask(page, "Still there?", "All is well");
  for (const turn of points.keys()) expect(mock.requests.at(-1).texts).toContain(`Turn ${turn}`);
  expect(lastTexts(mock)).not.toContain("no longer available");
  expect(backend.runs).toEqual([...new Set(backend.runs)]);
  expect(backend.runs.length).toBeGreaterThan(3);
  expect(endings.size).toBeGreaterThan(2);
  expect(await errors(page)).toEqual([]);
});
