import "fake-indexeddb/auto";
import { browserStorage, runtimeStorage } from "sightline/client";
import { postgresStorage } from "sightline/postgres";
import { afterAll, expect, test } from "vitest";
import { newId } from "#core/ids";
import { stack } from "#support/engine/stack";
import { openDatabase } from "#support/runtime/database";
import { findRoutine, loadRoutines, removeRoutine, saveRoutine } from "./library.js";

const { db, close } = await openDatabase();
afterAll(close);

const routine = { version: 1, name: "Set", inputs: [], steps: [{ action: "click", name: "Save", dialog: false }] };
const names = async (copilot) => (await loadRoutines(copilot)).map(({ name }) => name);

const inBrowser = (scope) => stack({ client: { storage: browserStorage({ scope }) } }).copilot;
const onServer = (userId) =>
  stack({
    runtime: { storage: postgresStorage(db), authenticate: () => userId },
    client: { storage: runtimeStorage() },
  }).copilot;

test.each([
  ["the browser", inBrowser, (scope) => browserStorage({ scope }).erase()],
  ["the database", onServer, (userId) => db.query("delete from sightline_records where user_id = $1", [userId])],
])("routines in %s are one person's, and are exported and erased with the chats", async (_, open, erase) => {
  const ada = newId();
  const first = open(ada);
  await (await first.openRecords("routine")).save("0", { name: "Set", version: 2 });
  await saveRoutine(first, { ...routine, description: "old" });
  await saveRoutine(first, routine);
  await saveRoutine(first, { ...routine, name: "Gone" });
  await removeRoutine(first, "gone");

  const later = open(ada);
  expect(await names(later)).toEqual(["Set", "Set (2)"]);
  expect(await findRoutine(later, "set")).toEqual({ routine, isShipped: false });
  await expect(findRoutine(later, "Set (2)")).rejects.toThrow("newer version");

  expect(await names(open(newId()))).toEqual([]);

  const other = inBrowser(newId());
  await saveRoutine(other, routine);
  await other.importThreads(await later.exportThreads());
  expect(await names(other)).toEqual(["Set", "Set (2)", "Set (3)"]);
  await erase(ada);
  expect(await names(open(ada))).toEqual([]);
  expect(await names(other)).toHaveLength(3);
});
