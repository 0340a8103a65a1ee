import { createHash } from "node:crypto";
import { expect } from "@playwright/test";
import { serializeThread } from "sightline";
import { ask, errors, expectImages, picture, pictures, reload, test } from "#support/browser/history-chat";
import { charactersIn, databaseRecords, keysOf, localRecords, watchStorage } from "#support/browser/history-storage";

const THREADS = Array.from({ length: 50 }, (_, at) => at);
const SCREENSHOT_BYTES = 570_000;
const seedsOf = (thread) => [0, 1, 2, 3].map((at) => thread * 4 + at);
const textsOf = (thread) => Array.from({ length: 34 }, (_, at) => `${thread}.${at} ${"Lorem ipsum. ".repeat(90)}`);

/** With the share full, a message is written to localStorage first, and moves on to IndexedDB in the background. */
function lastThreadMoved(page) {
  const waiting = async () => keysOf(await localRecords(page), "message").filter((key) => key.includes('"thread-49"'));
  return expect.poll(waiting).toEqual([]);
}

test("200 screenshots and 2,000 messages in 50 threads come back, and leave the host its room", async ({
  tab,
  mock,
  context,
}) => {
  test.slow();
  await watchStorage(context);
  const page = await tab({ faults: ["IndexedDB slow"] });
  for (const thread of THREADS) {
    const messages = textsOf(thread).map((content, at) => ({ role: at % 2 ? "assistant" : "user", content }));
    mock.reply(pictures(SCREENSHOT_BYTES, ...seedsOf(thread)));
    await page.evaluate(
      async ([id, file]) => {
        await copilot.importThreads(file);
        await copilot.switchThread(id);
        await copilot.send("Look");
      },
      [`thread-${thread}`, serializeThread({ id: `thread-${thread}`, messages })],
    );
    expect(mock.requests.splice(0).map(({ images }) => images.length)).toEqual([0, 4]);
  }
  expect(await errors(page)).toEqual([]);

  await lastThreadMoved(page);
  await reload(page);
  await expectImages(page, 4);
  const opening = await page.evaluate(() => touched.splice(0));
  const aboutThreads = opening.filter((entry) => /"(message|file|thread|view)"/.test(entry));
  expect(aboutThreads.length).toBeGreaterThan(4);
  expect(aboutThreads.filter((entry) => !entry.includes('"thread-49"'))).toEqual([]);

  await page.evaluate(() => (window.slow = true));
  await ask(page, "One more");
  const saving = await page.evaluate(() => touched.splice(0));
  expect(saving.filter((entry) => /^(keys|getAll)/.test(entry) || /"thread-(?!49)/.test(entry))).toEqual([]);

  await lastThreadMoved(page);
  const local = await localRecords(page);
  const database = await databaseRecords(page);
  expect(charactersIn(local)).toBeLessThanOrEqual(2_000_000);
  expect(keysOf(database, "message").length).toBeGreaterThan(100);
  expect(keysOf(local, "message").length + keysOf(database, "message").length).toBe(50 * 41 + 2);
  expect(keysOf({ ...local, ...database }, "file")).toHaveLength(200);
  expect(JSON.stringify([local, database])).not.toContain("iVBORw0KGgo");
  await page.evaluate(() => localStorage.setItem("mine", "x".repeat(2_000_000)));

  const listed = await page.evaluate(() => copilot.loadThreads().then(() => state().threads.map(({ id }) => id)));
  expect(listed).toEqual(THREADS.map((thread) => `thread-${thread}`).reverse());
  for (const thread of THREADS) {
    const found = await page.evaluate(async (id) => {
      await copilot.switchThread(id);
      return Promise.all(
        state().messages.map(async ({ content, modelOutput }) => {
          if (content) return content[0].text ?? "calls";
          const bytes = await (await copilot.loadFile(modelOutput.content[0])).arrayBuffer();
          return btoa(String.fromCharCode(...new Uint8Array(await crypto.subtle.digest("SHA-1", bytes))));
        }),
      );
    }, `thread-${thread}`);
    const hashes = seedsOf(thread).map((seed) =>
      createHash("sha1").update(picture(seed, SCREENSHOT_BYTES)).digest("base64"),
    );
    expect(found.slice(0, 41)).toEqual([...textsOf(thread), "Look", "calls", ...hashes, "Noted."]);
  }
});

/** `IMPORTED_CHATS=200,2000` prints how long each takes, and the page's CPU time. */
test("an import publishes the list as often for many chats as for few", async ({ tab }) => {
  const page = await tab({ list: true });
  const [thread] = JSON.parse(
    serializeThread(
      textsOf(0)
        .slice(0, 6)
        .map((content, at) => ({ role: at % 2 ? "assistant" : "user", content })),
    ),
  ).threads;
  const counts = new Set();
  if (process.env.IMPORTED_CHATS) test.setTimeout(0);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable");
  const cpuSeconds = async () =>
    (await devtools.send("Performance.getMetrics")).metrics.find(({ name }) => name === "ThreadTime").value;
  for (const chats of (process.env.IMPORTED_CHATS ?? "20,120").split(",").map(Number)) {
    const threads = Array.from({ length: chats }, (_, at) => ({ ...thread, id: `thread-${at}` }));
    const before = await cpuSeconds();
    const { lists, added, ms } = await page.evaluate(
      async (file) => {
        await browserStorage({ scope: "ada" }).erase();
        let lists = 0;
        const stop = copilot.store.subscribe((now, before) => (lists += now.threads !== before.threads));
        const began = performance.now();
        const added = await copilot.importThreads(file).finally(stop);
        return { lists, added, ms: performance.now() - began };
      },
      JSON.stringify({ format: "sightline", version: 2, threads }),
    );
    if (process.env.IMPORTED_CHATS) console.log({ chats, ms, cpuSeconds: (await cpuSeconds()) - before });
    expect(added).toEqual({ threads: chats, messages: chats * 6 });
    counts.add(lists);
  }
  expect(counts.size).toBe(1);
  expect(await errors(page)).toEqual([]);
});
