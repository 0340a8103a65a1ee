import "fake-indexeddb/auto";
import { browserStorage, runtimeStorage } from "sightline/client";
import { postgresStorage } from "sightline/postgres";
import { afterAll, describe, expect, test } from "vitest";
import { newId } from "#core/ids";
import { stack, start } from "#support/engine/stack";
import { openDatabase } from "#support/runtime/database";

const { db, close } = await openDatabase();
afterAll(close);

const onServer = (storage = postgresStorage(db), userId = newId()) =>
  stack({ runtime: { storage, authenticate: () => userId }, client: { storage: runtimeStorage() } });
const inBrowser = (scope = newId()) => stack({ client: { storage: browserStorage({ scope }) } });
const values = async (copilot, kind) => (await (await copilot.openRecords(kind)).list()).map(({ value }) => value);

describe.each([
  ["memory", stack],
  ["the browser", inBrowser],
  ["the server", onServer],
])("records in %s", (_, open) => {
  test("are saved, replaced and removed by kind and id, for one person", async () => {
    const { copilot } = open();
    const [notes, others] = [await copilot.openRecords("note"), await copilot.openRecords("other")];
    await notes.save("a", { text: "old" });
    await notes.save("a", { text: "new \0 🙂" });
    await notes.save("b", 2);
    await others.save("a", 3);
    await notes.remove("b");
    expect(await values(copilot, "note")).toEqual([{ text: "new \0 🙂" }]);
    expect(await values(copilot, "other")).toEqual([3]);
    expect(await values(open().copilot, "note")).toEqual([]);
  });

  test("are refused past their limits, with the cause", async () => {
    const notes = await open().copilot.openRecords("note");
    await expect(notes.save("a", "x".repeat(100_000))).rejects.toThrow("100,000 characters");
    await expect(notes.save("a b", 1)).rejects.toThrow("letters, digits");
    for (let at = 0; at < 200; at++) await notes.save(`n${at}`, at);
    await expect(notes.save("more", 1)).rejects.toThrow("At most 200");
    await notes.save("n0", "replaced");
    expect(await notes.list()).toHaveLength(200);
  });

  test("travel in an export of all chats, and an import changes none that is there", async () => {
    const { copilot } = open();
    expect(JSON.parse(await copilot.exportThreads()).version).toBe(2);
    const notes = await copilot.openRecords("note");
    await Promise.all([notes.save("a", "exported"), notes.save("b", "exported too")]);
    const file = await copilot.exportThreads();
    expect(JSON.parse(file).version).toBe(3);
    expect(JSON.parse(await copilot.exportThreads([])).records).toBeUndefined();

    const other = inBrowser().copilot;
    await (await other.openRecords("note")).save("a", "mine");
    await other.importThreads(file);
    expect(await values(other, "note")).toEqual(["mine", "exported too"]);
  });
});

test("records outlive the page, and are erased with the chats", async () => {
  const { copilot, options } = inBrowser();
  await (await copilot.openRecords("note")).save("a", 1);
  copilot.dispose();
  const next = start(options).copilot;
  expect(await values(next, "note")).toEqual([1]);
  await options.storage.erase();
  expect(await values(next, "note")).toEqual([]);
});

test("an adapter without the methods still exports its chats, and says what saving a record needs", async () => {
  const { getRecords, putRecord, deleteRecord, ...adapter } = postgresStorage(db);
  const { copilot } = onServer(adapter);
  expect(JSON.parse(await copilot.exportThreads()).threads).toEqual([]);
  await expect((await copilot.openRecords("note")).save("a", 1)).rejects.toThrow("putRecord");
});
