import { IDBFactory, IDBKeyRange } from "fake-indexeddb";
import { browserStorage, runtimeStorage } from "sightline/client";
import { postgresStorage } from "sightline/postgres";
import { afterAll, afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { png } from "#support/data/images";
import { workbook } from "#support/data/office";
import { backend, start } from "#support/engine/stack";
import { calls } from "#support/provider/tool-calls";
import { openDatabase } from "#support/runtime/database";
import { answerTo, openIndexedDb } from "../../history/browser/indexed-db.js";
import { pastLimits } from "./original.js";

const DAY = 24 * 60 * 60_000;
const { db, close } = await openDatabase();
afterAll(close);

beforeEach(() => {
  const items = Object.create({
    getItem: (key) => items[key] ?? null,
    setItem: (key, value) => Object.assign(items, { [key]: value }),
    removeItem: (key) => delete items[key],
  });
  vi.stubGlobal("localStorage", items);
  vi.stubGlobal("indexedDB", new IDBFactory());
  vi.stubGlobal("IDBKeyRange", IDBKeyRange);
  vi.stubGlobal("navigator", {});
});
afterEach(() => vi.useRealTimers());

const sheet = new File([workbook({ Tiers: [["Harbour Mills", "Gold"]] })], "tiers.xlsx", {
  type: "application/x-sheet",
});
const csv = new File(["name\nAda\n"], "names.csv", { type: "text/csv" });

const described = async (file) =>
  file && { name: file.name, type: file.type, bytes: Buffer.from(await file.arrayBuffer()).toString("base64") };

/** The originals in IndexedDB, each as its name and the bytes that it takes. */
async function saved() {
  const database = openIndexedDb();
  const values = await database.run("readonly", (table) => answerTo(table.getAll()));
  database.close();
  return values.filter(({ attachedAt }) => attachedAt).map(({ name, content }) => [name, content?.byteLength ?? 0]);
}

/** One load of a page. `getOriginal` has the model call a tool that asks for it. */
async function load({ mock, options }, storage, { offersTool = true } = {}) {
  const page = start({ ...options, storage });
  const { copilot, state, until, addTool } = page;
  if (offersTool) addTool("other", { execute: () => "" });
  await until(({ status }) => status !== "loading");
  return {
    ...page,
    async attach(...files) {
      await copilot.attach(files);
      return state().attachments.map(({ id }) => id);
    },
    async getOriginal(id) {
      let outcome;
      const execute = async (_, { getOriginal }) => {
        outcome = await getOriginal(id).then(described, (error) => error);
      };
      const remove = addTool("take", { execute });
      mock.reply(calls("take"), "Taken");
      await copilot.send(state().attachments.length ? undefined : "Take it");
      remove();
      return outcome;
    },
  };
}

test("without storage, a tool gets the file as it was attached, and nothing is stored or sent", async () => {
  const server = backend();
  const page = await load(server);
  const [sheetId, csvId] = await page.attach(sheet, csv);
  expect(await page.getOriginal(sheetId)).toEqual(await described(sheet));
  expect(await page.getOriginal(csvId)).toEqual(await described(csv));
  expect(await page.getOriginal("file_unknown")).toMatchObject({ code: "invalid_attachment" });
  expect(await indexedDB.databases()).toEqual([]);
  expect(server.bodies.join()).not.toContain((await described(sheet)).bytes);

  page.copilot.newThread();
  expect(await page.getOriginal(sheetId)).toMatchObject({ code: "invalid_attachment" });
});

test("a tool's picture is its own original", async () => {
  const server = backend();
  const page = await load(server);
  const picture = { type: "image", id: "chart", data: png(), mediaType: "image/png" };
  page.addTool("draw", { execute: () => "", toModelOutput: () => ({ type: "content", content: [picture] }) });
  server.mock.reply(calls("draw"), "Drawn");
  await page.copilot.send("Draw");
  expect(await page.getOriginal("chart")).toEqual({
    name: "chart",
    type: "image/png",
    bytes: png().toString("base64"),
  });
});

describe.each([
  ["browserStorage", () => browserStorage({ scope: "ada" }), {}],
  ["runtimeStorage", () => runtimeStorage(), { storage: postgresStorage(db) }],
])("with %s", (_, storage, runtime) => {
  test("originals outlive reloads before and after sending, stay out of an export, and go with the chat", async () => {
    const server = backend({ runtime });
    const first = await load(server, storage());
    const [sheetId, csvId] = await first.attach(sheet, csv);
    await expect
      .poll(async () => (await saved()).sort())
      .toEqual([
        ["names.csv", 0],
        ["tiers.xlsx", sheet.size],
      ]);
    first.copilot.dispose();

    const second = await load(server, storage());
    expect(await second.getOriginal(sheetId)).toEqual(await described(sheet));
    second.copilot.dispose();

    const third = await load(server, storage());
    expect(await third.getOriginal(sheetId)).toEqual(await described(sheet));
    expect(await third.getOriginal(csvId)).toEqual(await described(csv));
    const exported = await third.copilot.exportThreads();
    expect(exported).toContain("tiers.xlsx");
    expect(exported + server.bodies.join()).not.toContain((await described(sheet)).bytes);
    await third.copilot.deleteThread(third.state().threadId);
    expect(await saved()).toEqual([]);
  });

  test("an original goes when its file is taken out of the draft, and on erase", async () => {
    const page = await load(backend({ runtime }), storage());
    const [, csvId] = await page.attach(sheet, csv);
    await expect.poll(saved).toHaveLength(2);
    page.copilot.detach(csvId);
    await expect.poll(saved).toEqual([["tiers.xlsx", sheet.size]]);
    await storage().erase();
    expect(await saved()).toEqual([]);
  });
});

test("another scope does not get the original, even of a chat that it has imported", async () => {
  const server = backend();
  const ada = await load(server, browserStorage({ scope: "ada" }));
  const [id] = await ada.attach(sheet);
  expect(await ada.getOriginal(id)).toBeDefined();
  const bo = await load(server, browserStorage({ scope: "bo" }));
  await bo.copilot.importThreads(await ada.copilot.exportThreads());
  await bo.copilot.switchThread(ada.state().threadId);
  expect(await bo.getOriginal(id)).toBeUndefined();
});

test("with no tool on offer nothing is stored, and a tool that comes later on that page still gets the file", async () => {
  const server = backend();
  const page = await load(server, browserStorage({ scope: "ada" }), { offersTool: false });
  const [id] = await page.attach(sheet);
  server.mock.reply("Read");
  await page.copilot.send();
  expect(await page.getOriginal(id)).toEqual(await described(sheet));
  expect(await saved()).toEqual([]);
});

test("where IndexedDB is blocked, the original lasts as long as the page", async () => {
  vi.stubGlobal("indexedDB", undefined);
  const page = await load(backend(), browserStorage({ scope: "ada" }));
  const [id] = await page.attach(sheet);
  expect(await page.getOriginal(id)).toEqual(await described(sheet));
});

test("an original is removed after a week", async () => {
  const page = await load(backend(), browserStorage({ scope: "ada" }));
  const [id] = await page.attach(sheet);
  expect(await page.getOriginal(id)).toBeDefined();
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 8 * DAY });
  expect(await page.getOriginal(id)).toBeUndefined();
  expect(await saved()).toEqual([]);
});

test("past 100 MB the oldest go first, but not those that take no room", () => {
  const entries = [45e6, 0, 45e6, 45e6].map((size, at) => ({ id: at, size, attachedAt: Date.now() - 1000 + at }));
  expect(pastLimits(entries).map(({ id }) => id)).toEqual([0]);
});
