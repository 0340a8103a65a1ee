import { test as base, expect } from "@playwright/test";
import {
  breakStorage,
  charactersIn,
  databaseRecords,
  fillLocalStorage,
  keysOf,
  localRecords,
  stallIndexedDB,
  watchStorage,
} from "#support/browser/history-storage";
import { servePage } from "#support/browser/site";

// The store by itself, for the races and faults that the widget cannot be made to hit on cue.
const test = base.extend({
  site: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern
    async ({}, use) => {
      const site = await servePage("history-store");
      await use(site);
      site.close();
    },
    { scope: "worker" },
  ],
  tab: async ({ context, site }, use) => {
    const uncaught = [];
    context.on("weberror", (error) => uncaught.push(error.error().message));
    await use(async (...faults) => {
      const page = await context.newPage();
      await breakStorage(page, ...faults);
      await page.goto(site.url);
      return page;
    });
    expect(uncaught).toEqual([]);
  },
});

const changes = (page, type) => page.evaluate((type) => store.changes.filter((change) => change.type === type), type);
const ticket = { stepId: "s", toolCallId: "c", kind: "client" };
const picture = (bytes, fill = 7) => Buffer.alloc(bytes, fill).toString("base64");

/** More text than our share of localStorage, in the thread "old". */
function overfill(page) {
  return page.evaluate(async () => {
    for (let at = 0; at < 250; at++) await store.saveMessage("old", user(`m${at}`, null, "x".repeat(10_000)));
  });
}

test("refuses a missing scope", async ({ tab }) => {
  const page = await tab();
  for (const options of [undefined, {}, { scope: "" }, { scope: 7 }]) {
    await expect(page.evaluate((options) => browserStorage(options), options)).rejects.toThrow(/needs a `scope`/);
  }
});

test("two tabs that write at once lose nothing, and hear each other", async ({ tab }) => {
  const tabs = [await tab(), await tab()];
  const write = async (name) => {
    for (let at = 0; at < 200; at++) {
      await store.saveMessage("t", user(name + at, null));
      await new Promise((resolve) => setTimeout(resolve));
    }
  };
  await Promise.all(tabs.map((page, at) => page.evaluate(write, `tab${at}-`)));
  for (const page of tabs) await expect.poll(async () => (await changes(page, "message")).length).toBe(200);
  expect(await (await tab()).evaluate(() => texts(store, "t"))).toHaveLength(400);
});

test("saving touches the same keys in a long history as in a short one, and never scans", async ({ context, tab }) => {
  await watchStorage(context);
  const page = await tab();
  async function cost(id) {
    await page.reload();
    return page.evaluate(async (id) => {
      touched.length = 0;
      await store.saveMessage("t", { ...user(id, null), createdAt: 1 });
      return touched.map((entry) => entry.replace(id, ""));
    }, id);
  }
  await cost("first");
  const short = await cost("short");
  await page.evaluate(async () => {
    for (let at = 0; at < 2000; at++) await store.saveMessage("t", user(`m${at}`, null));
  });
  expect(await cost("long")).toEqual(short);
  expect(short.filter((entry) => /^(keys|getAll)/.test(entry))).toEqual([]);
});

test("text past the share moves to IndexedDB, and is still synced, searched and listed", async ({ tab }) => {
  const [page, other] = [await tab(), await tab()];
  await overfill(page);
  await page.evaluate(async () => {
    await store.saveThread(thread("new"));
    await store.saveMessage("new", user("small", null, "A small NEEDLE"));
    await store.saveMessage("new", step("huge", "small", "y".repeat(2_100_000)));
  });
  await expect.poll(async () => (await changes(other, "message")).length).toBe(252);
  await expect.poll(async () => Object.keys(await localRecords(page)).filter((key) => /"new"/.test(key))).toEqual([]);
  expect(charactersIn(await localRecords(page))).toBeLessThanOrEqual(2_000_000);

  const fresh = await tab();
  expect(await fresh.evaluate(() => texts(store, "old"))).toHaveLength(250);
  expect(await fresh.evaluate(async () => (await texts(store, "new")).map((text) => text.length))).toEqual([
    14, 2_100_000,
  ]);
  expect(await fresh.evaluate(() => store.listThreads({ query: "needle" }))).toEqual({
    threads: [{ id: "new", title: "new", createdAt: 1, updatedAt: 1251 }],
  });
});

test("with the share full, a streaming step and a draft are stored before the call returns", async ({ tab }) => {
  const page = await tab();
  await overfill(page);
  await expect.poll(async () => charactersIn(await localRecords(page))).toBeLessThan(1_810_000);
  const stored = await page.evaluate(() => {
    window.live = { ...step("live", null, "So far"), finishReason: undefined };
    store.saveMessage("t", live);
    store.saveView("t", { draft: "Half a thought" });
    return Object.values(localStorage).filter((text) => /So far|Half a thought/.test(text)).length;
  });
  expect(stored).toBe(2);
  await page.evaluate(() => store.saveMessage("t", { ...step("live", null, "The end"), createdAt: live.createdAt }));
  await page.reload();
  expect(await page.evaluate(() => texts(store, "t"))).toEqual(["The end"]);
});

test("of two copies of a record, the later counts, whichever store holds it", async ({ tab }) => {
  const rename = (page, title) => page.evaluate((title) => store.saveThread(thread("t", title)), title);
  const title = async () => (await (await tab()).evaluate(() => store.loadThread("t"))).thread.title;
  await rename(await tab(), "first");
  await rename(await tab("localStorage blocked"), "second");
  expect(await title()).toBe("second");
  await rename(await tab(), "third");
  expect(await title()).toBe("third");
});

test("the host's last room in localStorage is left to it", async ({ tab }) => {
  const page = await tab();
  await fillLocalStorage(page, 60_000);
  await page.evaluate(async () => {
    for (let at = 0; at < 100; at++) await store.saveMessage("t", user(`m${at}`, null, "x".repeat(1000)));
  });
  await expect(() => page.evaluate(() => localStorage.setItem("mine", "x".repeat(15_000)))).toPass();
  await page.reload();
  expect(await page.evaluate(() => texts(store, "t"))).toHaveLength(100);
});

test("we take at most half of what the host leaves free", async ({ tab }) => {
  const page = await tab();
  await page.evaluate(() => localStorage.setItem("host", "x".repeat(4_000_000)));
  await overfill(page);
  await page.evaluate(async () => {
    for (const id of "abcde") await store.saveView(id, { draft: "y".repeat(500_000) });
    localStorage.setItem("mine", "x".repeat(600_000));
  });
  await page.reload();
  expect(await page.evaluate(() => texts(store, "old"))).toHaveLength(250);
  expect(await page.evaluate(async () => (await store.loadThread("e")).view.draft.length)).toBe(500_000);
});

test("a ticket of format version 1 gives the calls behind it theirs", async ({ tab }) => {
  const page = await tab();
  const kinds = () =>
    page.evaluate(async () => (await store.loadThread("t")).tickets.map((one) => `${one.toolCallId} ${one.kind}`));
  await page.evaluate(() => store.issueTicket("t", { stepId: "s", toolCallId: "a", queued: ["b"] }));
  expect(await kinds()).toEqual(["a client", "b client"]);
  for (const toolCallId of "ab") {
    expect(await page.evaluate((ticket) => store.takeTicket("t", ticket), { ...ticket, toolCallId })).toBe(true);
  }
  expect(await kinds()).toEqual([]);
});

test("a file that fits nowhere rejects, keeps its text, and a retry stores each file once", async ({ tab }) => {
  const page = await tab("IndexedDB full");
  const images = [picture(1000), picture(2_000_000, 9)];
  await page.evaluate((images) => (window.message = user("m", null, "Look", images)), images);
  expect(await page.evaluate(() => outcome(store.saveMessage("t", message)))).toBe("storage_failed");
  expect(await page.evaluate(() => texts(connect(), "t"))).toEqual(["Look"]);

  const loaded = await page.evaluate(async () => {
    window.repaired = true;
    const saved = await store.saveMessage("t", message);
    await store.saveMessage("t", { ...saved, id: "edited" });
    return Promise.all(saved.content.slice(1).map(({ ref }) => store.loadFile("t", ref)));
  });
  expect(loaded.every((data, at) => data === images[at])).toBe(true);
  expect(keysOf(await localRecords(page), "file")).toEqual([]);
  expect(Object.values(await databaseRecords(page))).toEqual([1, 1000, 2_000_000]);
});

test("a file that went to localStorage while IndexedDB stalled ends up stored once", async ({ tab }) => {
  const page = await tab();
  await page.evaluate(() => store.loadThread("t"));
  const resume = await stallIndexedDB(page);
  await page.evaluate((data) => store.saveMessage("t", user("m", null, "Look", [data])), picture(900));
  expect(await page.evaluate(() => store.loadFile("t", "m/0"))).toBe(picture(900));
  await resume();
  await expect.poll(async () => keysOf(await localRecords(page), "file")).toEqual([]);
  expect(await page.evaluate(() => store.loadFile("t", "m/0"))).toBe(picture(900));
});

test("a page that closes while files wait for IndexedDB keeps their messages, and the files that fit", async ({
  tab,
}) => {
  const [page, other] = [await tab(), await tab()];
  await other.evaluate(() => store.loadThread("t"));
  await stallIndexedDB(other);
  const closing = (images) => {
    store.saveMessage("t", user("early", null, "Early", images));
    addEventListener("pagehide", () => store.saveMessage("t", user("last", "early", "Last", [images[0]])));
    location.reload();
  };
  await Promise.all([page.waitForEvent("load"), page.evaluate(closing, [picture(900), picture(1_500_000)])]);
  expect(await page.evaluate(() => texts(store, "t"))).toEqual(["Early", "Last"]);
  for (const ref of ["early/0", "last/0"]) {
    expect(await page.evaluate((ref) => store.loadFile("t", ref), ref)).toBe(picture(900));
  }
});

test("a tab whose localStorage lags behind can read the messages and files that it was told of", async ({ tab }) => {
  const [page, lagging] = [await tab("IndexedDB missing"), await tab("IndexedDB missing")];
  await lagging.evaluate(() => {
    Storage.prototype.getItem = () => null;
    window.seen = new Promise((resolve) => {
      store.changes.push = () => resolve(Promise.all([texts(store, "t"), store.loadFile("t", "m/0")]));
    });
  });
  await page.evaluate((data) => store.saveMessage("t", user("m", null, "Look", [data])), picture(900));
  expect(await lagging.evaluate(() => seen)).toEqual([["Look"], picture(900)]);
});

test("a load that goes on without a stalled IndexedDB says so, and the rest follows", async ({ tab }) => {
  const page = await tab();
  await page.evaluate(async () => {
    await store.saveMessage("t", user("near", null));
    await store.saveMessage("t", step("far", "near", "y".repeat(2_100_000)));
  });
  const resume = await stallIndexedDB(page);
  const other = await tab();
  expect(await other.evaluate(() => texts(store, "t"))).toEqual(["near"]);
  expect(await other.evaluate(() => store.errors)).toContain("storage_failed");
  await resume();
  await expect.poll(async () => (await changes(other, "message")).map(({ message }) => message.id)).toEqual(["far"]);
});

test("an incomplete load is reported even if localStorage had no room to note the overflow", async ({ tab }) => {
  const page = await tab("localStorage full");
  await page.evaluate(() => store.saveMessage("t", user("far", null)));
  await stallIndexedDB(page);
  await page.evaluate(() => store.loadThread("t"));
  expect(await page.evaluate(() => store.errors)).toContain("storage_failed");
});

test("with both stores blocked, a load rejects instead of coming back empty", async ({ tab }) => {
  const page = await tab("localStorage blocked", "IndexedDB blocked");
  const calls = () => [store.loadThread("t"), store.listThreads({}), store.saveMessage("t", user("m", null))];
  expect(await page.evaluate(`Promise.all((${calls})().map(outcome))`)).toEqual(Array(3).fill("storage_failed"));
});

test("each ticket goes to exactly one of the tabs that race for it", async ({ tab }) => {
  const tabs = [await tab(), await tab(), await tab()];
  const tickets = Array.from({ length: 30 }, (_, at) => ({ stepId: "s", toolCallId: `c${at}`, kind: "client" }));
  await tabs[0].evaluate((tickets) => Promise.all(tickets.map((one) => store.issueTicket("t", one))), tickets);
  await expect.poll(async () => (await changes(tabs[1], "tickets")).at(-1)?.tickets.length).toBe(30);
  const take = async (tickets) => {
    const won = [];
    for (const one of tickets) if (await store.takeTicket("t", one)) won.push(one.toolCallId);
    return won;
  };
  const won = await Promise.all(tabs.map((page) => page.evaluate(take, tickets)));
  expect(won.flat().sort()).toEqual(tickets.map(({ toolCallId }) => toolCallId).sort());
});

test("without IndexedDB a ticket can be taken once, in the tab that issued it", async ({ tab }) => {
  const [page, other] = [await tab("IndexedDB missing"), await tab("IndexedDB missing")];
  const take = (page) => page.evaluate((ticket) => store.takeTicket("t", ticket), ticket);
  await page.evaluate((ticket) => store.issueTicket("t", ticket), ticket);
  expect((await page.evaluate(() => store.loadThread("t"))).tickets).toEqual([ticket]);
  expect([await take(other), await take(page), await take(page)]).toEqual([false, true, false]);
});

test("a stalled IndexedDB neither uses up a ticket nor makes two of one", async ({ tab }) => {
  const [page, other] = [await tab(), await tab()];
  await page.evaluate((ticket) => store.issueTicket("before", ticket), ticket);
  const resume = await stallIndexedDB(other);
  expect(await page.evaluate((ticket) => outcome(store.takeTicket("before", ticket)), ticket)).toBe("storage_failed");
  await page.evaluate((ticket) => store.issueTicket("during", ticket), ticket);
  await resume();
  await databaseRecords(page);
  const take = (page, threadId) => page.evaluate(([id, ticket]) => store.takeTicket(id, ticket), [threadId, ticket]);
  expect([await take(other, "during"), await take(page, "during"), await take(other, "before")]).toEqual([
    false,
    true,
    true,
  ]);
});

test("a turn is seen by a second engine in the tab and by a new tab, and ends with its tab", async ({ tab }) => {
  const page = await tab();
  await page.evaluate(async () => {
    window.second = connect();
    const release = await store.holdTurn("t");
    await store.saveMessage("t", step("last", null));
    release();
  });
  await expect
    .poll(() => page.evaluate(() => second.changes.map((change) => change.running ?? change.type)))
    .toEqual([true, "message", false]);

  await page.evaluate(() => store.holdTurn("t").then(() => {}));
  expect((await page.evaluate(() => store.loadThread("t"))).running).toBe(false);
  const other = await tab();
  expect((await other.evaluate(() => store.loadThread("t"))).running).toBe(true);
  await other.evaluate(async () => (await store.holdTurn("t"))());
  await page.close();
  await expect.poll(async () => (await changes(other, "running")).at(-1).running).toBe(false);
});

/** The tab hears nothing from the others, as when it is frozen or its writes were already under way. */
async function deafTab(tab, ...faults) {
  const page = await tab(...faults);
  await page.evaluate(() => {
    Object.defineProperty(BroadcastChannel.prototype, "onmessage", { set() {} });
    window.deaf = connect();
  });
  return page;
}

function writeEverything(page, history) {
  return page.evaluate(
    async ([name, data, ticket]) => {
      const history = window[name];
      await Promise.all([
        history.saveMessage("t", user("m", null, "Secret", [data])),
        history.saveThread(thread("t", "Secret")),
        history.saveView("t", { draft: "Secret" }),
        history.issueTicket("t", ticket),
      ]);
    },
    [history, picture(100), ticket],
  );
}

test("no late write brings back a deleted thread", async ({ tab }) => {
  const page = await tab();
  const late = [await deafTab(tab), await deafTab(tab, "localStorage blocked")];
  await writeEverything(page, "store");
  await page.evaluate(() => store.deleteThread("t"));
  await expect.poll(() => changes(late[0], "deleted")).toHaveLength(1);
  for (const other of late) await writeEverything(other, "deaf");
  const keys = Object.keys({ ...(await localRecords(page)), ...(await databaseRecords(page)) });
  expect(keys.filter((key) => key.includes('"t"'))).toEqual(['sightline:["ada","deleted","t"]']);
  expect(
    await late[1].evaluate(() =>
      connect()
        .deletedThreads()
        .then((ids) => ids.has("t")),
    ),
  ).toBe(true);
});

test("no late write undoes an erase, and the scope can be used again", async ({ tab }) => {
  const page = await tab();
  const late = await deafTab(tab, "localStorage blocked");
  await writeEverything(page, "store");
  const before = await localRecords(page);
  const heard = await page.evaluate(async (data) => {
    const saving = store.saveMessage("t", user("underway", null, "Secret", [data]));
    const erasing = browserStorage({ scope: "ada" }).erase();
    const heard = store.changes.slice();
    await Promise.all([saving, erasing]);
    return heard;
  }, picture(100));
  expect(heard).toEqual([{ type: "erased" }]);
  await writeEverything(late, "deaf");
  const keys = Object.keys({ ...(await localRecords(page)), ...(await databaseRecords(page)) });
  expect(keys.filter((key) => key.includes("ada"))).toEqual(['sightline:["ada","erased"]']);

  // A tab that closed before it heard leaves its last writes behind.
  await page.evaluate((records) => Object.assign(localStorage, records), before);
  await page.evaluate(() => store.saveMessage("after", user("m", null, "Fresh")));
  await page.reload();
  expect((await page.evaluate(() => store.listThreads({}))).threads.map(({ title }) => title)).toEqual(["Fresh"]);
  expect(JSON.stringify(await localRecords(page))).not.toContain("Secret");
});

test("an erase that cannot reach IndexedDB rejects, unless the page has none", async ({ tab }) => {
  const erase = (page) => page.evaluate(() => outcome(browserStorage({ scope: "ada" }).erase()));
  expect(await erase(await tab("IndexedDB hanging"))).toBe("storage_failed");
  expect(await erase(await tab("IndexedDB missing"))).toBe("ok");
  expect(await erase(await tab("IndexedDB full"))).toBe("ok");
});

test("scopes and ids stay apart whatever characters they hold", async ({ tab }) => {
  const page = await tab();
  const outcomes = await page.evaluate(async () => {
    const names = ["a", "a:b", 'a"', 'a","thread', "a\\", "a\0", "a\uffff", "\ud800", "\ud801", "__proto__", "null"];
    for (const scope of names) {
      const history = connect(scope);
      for (const id of names) await history.saveMessage(id, user(id, null, JSON.stringify([scope, id]), ["AAAA"]));
    }
    await browserStorage({ scope: "a" }).erase();
    const outcomes = [];
    for (const scope of names) {
      const history = connect(scope);
      await history.deleteThread("a");
      for (const id of names) {
        const kept = scope === "a" || id === "a" ? "" : `${JSON.stringify([scope, id])}AAAA`;
        outcomes.push([(await texts(history, id)) + ((await history.loadFile(id, `${id}/0`)) ?? ""), kept]);
      }
    }
    return outcomes;
  });
  expect(outcomes.map(([found]) => found)).toEqual(outcomes.map(([, kept]) => kept));
});

test("damaged records keep their place and their bytes, even when a good copy is saved", async ({ tab }) => {
  const page = await tab();
  const damaged = await page.evaluate(async () => {
    window.messages = [user("u1", null), step("s1", "u1"), result("r1", "s1"), user("u2", "s1")];
    await store.saveThread(thread("t", "Named"));
    for (const message of messages) await store.saveMessage("t", message);
    const keyWith = (part) => Object.keys(localStorage).find((key) => key.includes(part));
    const damaged = { [keyWith('"thread"')]: "null", [keyWith('"t","s1"')]: '{"v":3}', [keyWith('"r1"')]: '{"v":1,' };
    Object.assign(localStorage, damaged);
    return damaged;
  });
  const loaded = await page.evaluate(() => store.loadThread("t"));
  expect(loaded.messages.map(({ id }) => id).sort()).toEqual(["s1", "u1", "u2"]);
  expect(loaded.messages.find(({ id }) => id === "s1")).toMatchObject({ parentId: "u1", unreadable: true });
  expect((await page.evaluate(() => store.listThreads({}))).threads).toMatchObject([{ id: "t", title: "u1" }]);
  expect(new Set(await page.evaluate(() => store.errors))).toEqual(new Set(["storage_damaged"]));

  await page.evaluate(() => Promise.all([store.saveThread(thread("t", "Again")), store.saveMessage("t", messages[1])]));
  const repaired = await page.evaluate(() => connect().loadThread("t"));
  expect(repaired.thread.title).toBe("Again");
  expect(repaired.messages.filter(({ unreadable }) => unreadable)).toEqual([]);
  expect(await localRecords(page)).toMatchObject(damaged);
});

test("pages of threads hold each thread once, most recently updated first", async ({ tab }) => {
  const page = await tab();
  const pages = await page.evaluate(async () => {
    for (let at = 0; at < 120; at++) await store.saveThread({ ...thread(`t${at + 100}`), updatedAt: at >> 3 });
    await store.saveMessage("t100", user("m", null));
    const pages = [await store.listThreads({})];
    while (pages.at(-1).cursor) pages.push(await store.listThreads({ cursor: pages.at(-1).cursor }));
    return pages.map(({ threads }) => threads.map(({ id }) => id));
  });
  expect(pages.map(({ length }) => length)).toEqual([50, 50, 20]);
  expect(pages.flat()).toEqual(["t100", ...Array.from({ length: 119 }, (_, at) => `t${219 - at}`)]);
});
