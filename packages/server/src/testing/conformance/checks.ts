import type { ThreadKey } from "../../storage/adapter.js";
import { type Bench, has, message, same, TIME } from "./bench.js";

const AWKWARD = `'"; -- %_\\ $1 é 中 🙂`;

export const checks: Record<string, (bench: Bench) => Promise<void>> = {
  async "gives a thread back as it was added"({ storage, userId, addThread }) {
    const fields = { title: AWKWARD, createdAt: TIME, updatedAt: TIME + 1, state: '{"z":1,"a":"\\u0000"}', version: 0 };
    has("thread", await storage.getThread(await addThread(AWKWARD, fields)), { id: AWKWARD, ...fields });
    same("an unknown thread", await storage.getThread({ userId, threadId: "none" }), undefined);
  },

  async "keeps the first of two threads with one id"({ storage, addThread, list }) {
    await Promise.all([addThread("t", { title: "First" }), addThread("t", { title: "First" })]);
    const key = await addThread("t", { title: "Second", state: "new" });
    has("thread", await storage.getThread(key), { title: "First", state: "{}" });
    same("the list", await list(), ["t"]);
  },

  async "renames one thread and changes nothing else"({ storage, addThread }) {
    const [key, other] = [await addThread("t"), await addThread("u")];
    await storage.renameThread(key, AWKWARD);
    has("thread", await storage.getThread(key), { title: AWKWARD, state: "{}", version: 0 });
    has("another thread", await storage.getThread(other), { title: "Chat" });
  },

  async "swaps the state only from the version that it has"({ storage, userId, addThread }) {
    const key = await addThread("t");
    const long = "x".repeat(300_000);
    same("a swap from the right version", await storage.swapState(key, 0, long), true);
    same("a swap from an old version", await storage.swapState(key, 0, "late"), false);
    has("thread", await storage.getThread(key), { state: long, version: 1 });
    same("a swap in an unknown thread", await storage.swapState({ userId, threadId: "none" }, 0, "x"), false);
  },

  async "lets one of many simultaneous swaps win"({ storage, addThread }) {
    const key = await addThread("t");
    for (let version = 0; version < 5; version++) {
      const won = await Promise.all(Array.from({ length: 8 }, (_, at) => storage.swapState(key, version, `${at}`)));
      same("the number of winners", won.filter(Boolean).length, 1);
      has("thread", await storage.getThread(key), { state: `${won.indexOf(true)}`, version: version + 1 });
    }
  },

  async "keeps model output, tool calls and provider metadata byte for byte"({ storage, addThread }) {
    const key = await addThread("t");
    const call = {
      type: "tool-call",
      toolCallId: "c",
      arguments: '{"z": 1}',
      providerMetadata: { p: { zz: "s", a: 1 } },
    };
    const value = { zebra: "\0 \ud83d", a: [1.5, null], long: "y".repeat(200_000) };
    const messages = [
      message("a", { role: "assistant", searchText: AWKWARD, metadata: { content: [call] } }),
      message("a:c", {
        role: "tool",
        parentId: "a",
        metadata: { toolCallId: "c", modelOutput: { type: "json", value } },
      }),
    ];
    for (const each of messages) await storage.addMessage(key, each);
    const stored = await storage.getMessages(key);
    same("the number of messages", stored.length, 2);
    for (const each of messages)
      has(
        `message ${each.id}`,
        stored.find(({ id }) => id === each.id),
        each,
      );
  },

  async "gives the messages from a time on, if it has `getMessagesSince`"({ storage, addThread }) {
    if (!storage.getMessagesSince) return;
    const [key, other] = [await addThread("t"), await addThread("u")];
    for (const later of [0, 1, 2]) await storage.addMessage(key, message(`m${later}`, { createdAt: TIME + later }));
    await storage.addMessage(other, message("elsewhere", { createdAt: TIME + 2 }));
    const ids = (await storage.getMessagesSince(key, TIME + 1)).map(({ id }) => id);
    same("the messages", ids.sort(), ["m1", "m2"]);
  },

  async "keeps, replaces and deletes a user's records, if it has `getRecords`"({ storage, userId }) {
    if (!storage.getRecords) return;
    const json = JSON.stringify({ z: AWKWARD, a: "\0" });
    await storage.putRecord?.(userId, { kind: "k", id: "a", json: "1" });
    await storage.putRecord?.(userId, { kind: "k", id: "a", json });
    await storage.putRecord?.(userId, { kind: "other", id: "a", json: "2" });
    await storage.deleteRecord?.(userId, "other", "a");
    await storage.deleteRecord?.(`${userId}-2`, "k", "a");
    const records = await storage.getRecords(userId);
    same("the number of records", records.length, 1);
    has("record", records[0], { kind: "k", id: "a", json });
    same("another user's records", await storage.getRecords(`${userId}-2`), []);
  },

  async "erases all of one user and nothing of another, if it has `deleteUser`"({ storage, userId, addThread, list }) {
    if (!storage.deleteUser) return;
    const key = await addThread("t");
    await storage.addMessage(key, message("m"));
    await storage.addFile(key, "f", new Uint8Array(1));
    await storage.putRecord?.(userId, { kind: "k", id: "a", json: "1" });
    await storage.deleteThread(await addThread("deleted"));
    for (let at = 0; at < 25; at++) await addThread(`more-${at}`);
    await storage.deleteUser(`${userId}-2`);
    has("thread", await storage.getThread(key), { id: "t" });

    await storage.deleteUser(userId);
    same("the list", await list(), []);
    same("the records", (await storage.getRecords?.(userId)) ?? [], []);
    await addThread("t");
    same("the messages", await storage.getMessages(key), []);
    same("the file", await storage.getFile(key, "f"), undefined);
    has("a thread whose id was deleted", await storage.getThread(await addThread("deleted")), { id: "deleted" });
  },

  async "gives messages in pages, the newest first, if it has `getMessagePage`"({ storage, addThread }) {
    if (!storage.getMessagePage) return;
    const [key, other] = [await addThread("t"), await addThread("u")];
    const metadata = { text: "x".repeat(10_000) };
    for (const [id, later] of Object.entries({ a: 0, b: 1, c: 2, d: 2, e: 3 }))
      await storage.addMessage(key, message(id, { createdAt: TIME + later, metadata }));
    await storage.addMessage(other, message("elsewhere", { createdAt: TIME + 2 }));
    async function page(since: number, before: number, bytes: number): Promise<unknown> {
      const found = await storage.getMessagePage?.(key, { since: TIME + since, before: TIME + before, bytes });
      return [found?.messages.map(({ id }) => id).sort(), found?.more];
    }
    same("a page too small for one message", await page(0, 9, 1), [["e"], true]);
    same("a page that ends at two messages of one time", await page(0, 3, 1), [["c", "d"], true]);
    same("the last page", await page(0, 2, 1_000_000), [["a", "b"], false]);
    same("the last page of a range", await page(1, 2, 1), [["b"], false]);
    same("an empty range", await page(4, 9, 1), [[], false]);
  },

  async "finds the old threads of users with a prefix, if it has `findOldThreads`"({ storage, userId, addThread }) {
    if (!storage.findOldThreads) return;
    const old = [await addThread("a", {}, `${userId}%1`), await addThread("b", {}, `${userId}%1`)];
    old.push(await addThread("a", {}, `${userId}%2`));
    await addThread("new", { createdAt: TIME + 1 }, `${userId}%1`);
    await addThread("a", {}, `${userId}-1`);
    const query = { userIdPrefix: `${userId}%`, createdBefore: TIME + 1 };
    const names = (keys: ThreadKey[]): string[][] => keys.map((key) => [key.userId, key.threadId]);
    same("the first page", names(await storage.findOldThreads({ ...query, limit: 1 })), names(old.slice(0, 1)));
    const rest = await storage.findOldThreads({ ...query, after: old[0], limit: 9 });
    same("the next page", names(rest), names(old.slice(1)));
  },

  async "drops a thread only at its version and frees its id, if it has `dropThread`"({ storage, addThread, list }) {
    if (!storage.dropThread) return;
    const [key] = [await addThread("t", { version: TIME }), await addThread("u", { version: TIME })];
    same("a drop from another version", await storage.dropThread(key, TIME - 1), false);
    same("a drop from its version", await storage.dropThread(key, TIME), true);
    same("the list", await list(), ["u"]);
    has("a new thread with its id", await storage.getThread(await addThread("t", { title: "New" })), { title: "New" });
  },

  async "counts a user's bytes until they are deleted, if it has `storedBytes`"({ storage, userId, addThread }) {
    if (!storage.storedBytes) return;
    const key = await addThread("t");
    await storage.addMessage(key, message("m", { metadata: { text: "x".repeat(50_000) } }));
    await storage.addFile(key, "ref", new Uint8Array(50_000));
    same("a count of 100,000 or more", (await storage.storedBytes(userId)) >= 100_000, true);
    same("another user's count", await storage.storedBytes(`${userId}-2`), 0);
    await storage.deleteThread(key);
    same("the count after deleting", await storage.storedBytes(userId), 0);
  },

  async "keeps the first of two messages with one id"({ storage, addThread }) {
    const [key, other] = [await addThread("t"), await addThread("u")];
    const first = message("m", { metadata: { first: true } });
    await Promise.all([storage.addMessage(key, first), storage.addMessage(key, first)]);
    await storage.addMessage(key, message("m"));
    await storage.addMessage(other, message("m"));
    same(
      "the messages",
      (await storage.getMessages(key)).map(({ metadata }) => metadata),
      [first.metadata],
    );
    same("another thread's count of messages with that id", (await storage.getMessages(other)).length, 1);
  },

  async "moves updatedAt forward with each message, and leaves the version"({ storage, addThread }) {
    const key = await addThread("t");
    await storage.addMessage(key, message("new", { createdAt: TIME + 9 }));
    await storage.addMessage(key, message("old", { createdAt: TIME + 1 }));
    has("thread", await storage.getThread(key), { createdAt: TIME, updatedAt: TIME + 9, version: 0 });
  },

  async "keeps a file's bytes, for its thread only"({ storage, addThread }) {
    const [key, other] = [await addThread("t"), await addThread("u")];
    const bytes = Uint8Array.from({ length: 100_000 }, (_, at) => at % 256);
    await storage.addFile(key, "ref", bytes);
    await storage.addFile(key, "ref", bytes);
    same("the bytes", Array.from((await storage.getFile(key, "ref")) ?? []), Array.from(bytes));
    same("an unknown file", await storage.getFile(key, "none"), undefined);
    same("the file in another thread", await storage.getFile(other, "ref"), undefined);
  },

  async "lists the newest threads first, in pages that split a tie"({ storage, userId, addThread, list }) {
    for (const [id, age] of Object.entries({ a: 0, c: 1, b: 1, d: 1, e: 2 }))
      await addThread(id, { updatedAt: TIME - age });
    same("the first page", await list({ limit: 2 }), ["a", "d"]);
    same("the next page", await list({ limit: 3, after: { updatedAt: TIME - 1, id: "d" } }), ["c", "b", "e"]);
    const [first] = await storage.listThreads(userId, { limit: 1 });
    has("a listed thread", first, { id: "a", title: "Chat", createdAt: TIME, updatedAt: TIME });
  },

  async "searches titles and message text, literally"({ storage, addThread, list }) {
    await addThread("a", { title: "Quarterly REPORT" });
    const key = await addThread("b");
    await storage.addMessage(key, message("1", { searchText: "a report on 100% of it" }));
    await storage.addMessage(key, message("2", { searchText: "another report", metadata: { hidden: "signature" } }));
    await storage.renameThread(await addThread("c", { title: "Report" }), "Minutes");
    const found = { report: ["b", "a"], minutes: ["c"], "%": ["b"], r_port: [], "r.*t": [], "\\": [], signature: [] };
    for (const [search, ids] of Object.entries(found)) same(`the matches of ${search}`, await list({ search }), ids);
  },

  async "erases a deleted thread for good"({ storage, addThread, list }) {
    const [key, other] = [await addThread("t"), await addThread("u")];
    for (const each of [key, other]) {
      await storage.addMessage(each, message("m"));
      await storage.addFile(each, "ref", Uint8Array.of(1));
    }
    await storage.deleteThread(key);
    await storage.deleteThread(key);
    await addThread("t");
    await Promise.allSettled([
      storage.addMessage(key, message("late")),
      storage.addFile(key, "late", Uint8Array.of(1)),
    ]);
    same("the thread", await storage.getThread(key), undefined);
    same("a swap", await storage.swapState(key, 0, "late"), false);
    same("the list", await list(), ["u"]);
    same("its messages", await storage.getMessages(key), []);
    for (const ref of ["ref", "late"]) same(`its file "${ref}"`, await storage.getFile(key, ref), undefined);
    same("another thread's count of messages", (await storage.getMessages(other)).length, 1);
    same("the size of another thread's file", (await storage.getFile(other, "ref"))?.length, 1);
  },

  async "keeps users apart, even in threads with one id"({ storage, userId, addThread }) {
    const key = await addThread("t");
    await storage.addMessage(key, message("m", { searchText: "secret" }));
    await storage.addFile(key, "ref", Uint8Array.of(1));

    // Ids that differ in case only are different users.
    const other = { userId: userId.toUpperCase(), threadId: "t" };
    same("another user's view of the thread", await storage.getThread(other), undefined);
    same("their list", await storage.listThreads(other.userId, { limit: 9 }), []);
    same("their swap", await storage.swapState(other, 0, "theirs"), false);
    await addThread("t", { title: "Theirs" }, other.userId);
    has("their own thread", await storage.getThread(other), { title: "Theirs" });
    same("their messages", await storage.getMessages(other), []);
    same("their view of the file", await storage.getFile(other, "ref"), undefined);
    same("their search", await storage.listThreads(other.userId, { limit: 9, search: "secret" }), []);
    await storage.addMessage(other, message("m", { createdAt: TIME + 1 }));
    same("their count of messages", (await storage.getMessages(other)).length, 1);
    await storage.renameThread(other, "Renamed");
    await storage.deleteThread(other);

    has("the owner's thread", await storage.getThread(key), { title: "Chat", state: "{}", updatedAt: TIME });
    same(
      "the owner's messages",
      (await storage.getMessages(key)).map(({ searchText }) => searchText),
      ["secret"],
    );
    same("the size of the owner's file", (await storage.getFile(key, "ref"))?.length, 1);
    const third = await addThread("t", {}, `${userId}-3`);
    has("a third user's thread with the deleted id", await storage.getThread(third), { id: "t" });
  },
};
