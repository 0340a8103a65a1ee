import { createCopilot, runtimeStorage } from "sightline/client";
import { postgresStorage } from "sightline/postgres";
import { afterAll, afterEach, beforeEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { z } from "zod";
import { prepareCopilot } from "#client/copilot/create-copilot";
import { openDatabase } from "#support/runtime/database";
import { BASE, refundCall, setUp, transcript } from "#support/runtime/harness";
import { imageOutput, png } from "#support/runtime/loop";

const { db, close } = await openDatabase();
const storage = postgresStorage(db);
const opened = [];
afterAll(close);

beforeEach(() => {
  // One device's storage, whose tabs do not hear each other. tests/simulation has those that do.
  const items = Object.create({
    getItem: (key) => items[key] ?? null,
    setItem: (key, value) => Object.assign(items, { [key]: value }),
    removeItem: (key) => delete items[key],
  });
  vi.stubGlobal("localStorage", items);
  vi.stubGlobal("navigator", {});
  vi.stubGlobal(
    "BroadcastChannel",
    class {
      postMessage() {}
      close() {}
    },
  );
});
afterEach(() => {
  for (const copilot of opened.splice(0)) copilot.dispose();
});

const soon = (read) => expect.poll(read, { timeout: 20_000 });

/** A tab: the real engine, on a network that records requests and can go down. */
async function openTab(app, options = {}) {
  const net = { userId: app.userId, down: false, requests: [], connections: [] };
  const copilot = createCopilot({
    whenAndWhere: false,
    runtimeUrl: BASE,
    storage: runtimeStorage(),
    headers: () => ({ "x-user": options.userId ?? net.userId }),
    onError() {},
    async fetch(url, init) {
      net.requests.push({ url, body: init.body ?? "" });
      if (net.down === true || (net.down && url.includes(net.down))) throw new TypeError("fetch failed");
      if (init.body?.length > net.bodyCap) return new Response("Too large", { status: 413 });
      const connection = new AbortController();
      net.connections.push(connection);
      return app.fetch(url, {
        ...init,
        signal: AbortSignal.any([connection.signal, init.signal ?? connection.signal]),
      });
    },
    ...options,
  });
  opened.push(copilot);
  const state = copilot.store.getState;
  await soon(() => state().status).not.toBe("loading");
  const texts = () =>
    transcript({ messages: state().messages.map((one, createdAt) => ({ ...one, createdAt })) }).map(([, text]) => text);
  return { ...copilot, state, texts, net };
}

function addTool(tab, name, definition = {}) {
  const execute = vi.fn(definition.execute ?? (() => "Done"));
  tab.registerTool(name, { description: name, parameters: z.object({}), ...definition, execute });
  return execute;
}

describe("runtimeStorage", () => {
  it("uploads an image once, and replays it after a reload without its tool", async () => {
    const app = setUp({ storage });
    const data = png().toString("base64");
    const tab = await openTab(app);
    const toModelOutput = vi.fn(() => imageOutput(data));
    addTool(tab, "chart", { execute: () => ({ rows: 3 }), toModelOutput });
    app.mock.reply({ toolCalls: [{ name: "chart" }] }, "Blue", "Still blue");
    await tab.send("Look");

    const reloaded = await openTab(app);
    expect(reloaded.state().messages).toEqual(tab.state().messages);
    await reloaded.send("And now?");
    expect(app.mock.requests[2].images).toEqual(app.mock.requests[1].images);
    expect(app.mock.requests[2].images).toMatchObject([{ data, location: "tool-result" }]);
    expect([...tab.net.requests, ...reloaded.net.requests].filter(({ body }) => body.includes(data))).toHaveLength(1);
    expect(toModelOutput).toHaveBeenCalledOnce();

    const result = reloaded.state().messages[2];
    expect(result.result).toEqual({ rows: 3 });
    expect(reloaded.net.requests.filter(({ url }) => url.includes("/files/"))).toEqual([]);
    expect(Buffer.from(await (await reloaded.loadFile(result.modelOutput.content[1])).arrayBuffer())).toEqual(png());
  });

  it("sends in a long chat without fetching its start, and takes back context that only the start tells", async () => {
    const app = setUp({
      storage: { ...storage, getMessagePage: (key, query) => storage.getMessagePage(key, { ...query, bytes: 1 }) },
    });
    const tab = await openTab(app);
    tab.addContext({ description: "Order", value: "A-7" });
    app.mock.reply("One", "Two", "Three", "Four");
    await tab.send("First");
    await tab.send("Second");

    const reloaded = await openTab(app);
    reloaded.addContext({ description: "Customer", value: "Harbour Mills" });
    await reloaded.send("Third");
    await reloaded.send("Fourth");
    expect(reloaded.texts()).toEqual(["Second", "Two", "Third", "Three", "Fourth", "Four"]);
    const saved = (await openTab(setUp({ storage }), { userId: app.userId })).state().messages;
    expect(saved.flatMap(({ context = [] }) => context)).toEqual([
      { description: "Order", value: "A-7" },
      { description: "Customer", value: "Harbour Mills" },
      { description: "Order", value: null },
    ]);
  });

  it("keeps branches, attachments, titles, search and deletion", async () => {
    const app = setUp({ storage });
    const tab = await openTab(app);
    app.mock.reply("One", "Two", "Three", "Other");
    await tab.attach([new File(["From a file"], "notes.txt", { type: "text/plain" })]);
    tab.setDraft("Apples");
    await tab.send();
    await tab.edit(tab.state().messages[0].id, "Pears");
    await tab.regenerate(tab.state().messages[1].id);
    expect(app.mock.requests[2].texts.join()).toContain("From a file");
    const { threadId } = tab.state();
    await tab.renameThread(threadId, "Fruit");
    await tab.newThread();
    await tab.send("Else");

    const other = await openTab(app);
    await other.loadThreads("PEARS");
    expect(other.state().threads).toMatchObject([{ id: threadId, title: "Fruit" }]);
    await other.switchThread(threadId);
    expect(other.texts()).toEqual(["Pears", "Three"]);
    expect([...other.state().branches.values()].map(({ length }) => length)).toEqual([2, 2]);
    expect(JSON.parse(await other.exportThreads([threadId])).threads[0].messages).toHaveLength(5);

    await other.deleteThread(threadId);
    await tab.loadThreads("");
    expect(tab.state().threads.map(({ title }) => title)).toEqual(["Else"]);
  });

  it("follows a reply after a reload and through an outage, with nothing missing or doubled", async () => {
    const app = setUp({ storage });
    const tab = await openTab(app);
    const live = app.mock.stream();
    void tab.send("Count");
    live.text("1 ");
    await soon(tab.texts).toEqual(["Count", "1 "]);
    tab.dispose();

    const reloaded = await openTab(app);
    expect(reloaded.state().status).toBe("running");
    live.text("2 ");
    await soon(reloaded.texts).toEqual(["Count", "1 2 "]);
    reloaded.net.down = true;
    const { length } = reloaded.net.requests;
    await soon(() => reloaded.net.requests.length).toBeGreaterThan(length);
    live.text("3");
    live.finish();
    reloaded.net.down = false;
    await soon(() => reloaded.state().status).toBe("idle");
    expect([reloaded.texts(), reloaded.state().error]).toEqual([["Count", "1 2 3"], undefined]);
  });

  it("picks a reply up when its stream breaks, and can stop it", async () => {
    const app = setUp({ storage });
    const tab = await openTab(app);
    const live = app.mock.stream();
    void tab.send("Count");
    live.text("1 ");
    await soon(tab.texts).toEqual(["Count", "1 "]);
    tab.net.connections.at(-1).abort();
    live.text("2");
    await soon(tab.texts).toEqual(["Count", "1 2"]);
    tab.stop();
    await soon(() => tab.state().status).toBe("idle");
    expect([tab.state().messages[1].finishReason, tab.state().error]).toEqual(["stopped", undefined]);
  });

  it("stops its own turn, and shows what the server saved", async () => {
    const app = setUp({ storage });
    const tab = await openTab(app);
    const live = app.mock.stream();
    const sent = tab.send("Go");
    live.text("Part");
    live.toolCallStart({ name: "refund" });
    await soon(() => tab.state().messages[1]?.content.length).toBe(2);
    tab.stop();
    await Promise.all([sent, live.aborted]);
    expect(tab.state().messages[1]).toMatchObject({ finishReason: "stopped", content: [{ text: "Part" }] });
    expect((await openTab(app)).state().messages).toEqual(tab.state().messages);
  });

  it("runs a server call that two reloaded tabs approve once", async () => {
    const app = setUp({ storage });
    app.mock.reply({ toolCalls: [refundCall()] }, "Sent");
    await (await openTab(app)).send("Refund");
    const tabs = [await openTab(app), await openTab(app)];
    await Promise.all(tabs.map((tab) => tab.approve(tab.state().tickets[0])));
    expect(app.refunds).toHaveLength(1);
    expect((await openTab(app)).texts()).toEqual(["Refund", "", "Refund 1 sent", "Sent"]);
  });

  it.each(["refund", "add"])("shows a tab that answers %s too late what became of the call", async (name) => {
    const app = setUp({ storage });
    const first = await openTab(app);
    addTool(first, "add", { needsApproval: true });
    app.mock.reply({ toolCalls: [{ name, args: { amount: 1 } }] }, "Finished");
    await first.send("Go");
    const late = await openTab(app);
    const execute = addTool(late, "add", { needsApproval: true });
    for (const tab of [first, late]) await tab.approve(tab.state().tickets[0]);
    await soon(late.texts).toEqual(first.texts());
    expect([late.texts().at(-1), late.state().error, execute.mock.calls]).toEqual(["Finished", undefined, []]);
  });

  it("says that a call whose approval has expired did not run", async () => {
    const app = setUp({ storage, approvalTimeout: 1 });
    const tab = await openTab(app);
    app.mock.reply({ toolCalls: [refundCall()] }, "Sorry");
    await tab.send("Refund");
    await soon(async () => (await openTab(app)).state().tickets).toEqual([]);
    await tab.approve(tab.state().tickets[0]);
    expect([[...tab.state().results.values()][0].error.code, app.refunds]).toEqual(["cancelled", []]);
    await tab.continueReply();
    expect(app.mock.requests[1].texts.at(-1)).toContain("did not run");
  });

  it("runs a client call that arrived while no tab listened only when asked, and in one tab", async () => {
    const app = setUp({ storage });
    const first = await openTab(app);
    addTool(first, "add");
    const live = app.mock.stream();
    void first.send("Add it");
    await live.requested;
    first.dispose();

    const tabs = [await openTab(app), await openTab(app)];
    const handlers = tabs.map((tab) => addTool(tab, "add"));
    const runs = () => handlers.flatMap(({ mock }) => mock.calls).length;
    live.toolCall({ name: "add" });
    live.finish();
    for (const tab of tabs) await soon(() => [tab.state().status, tab.state().tickets.length]).toEqual(["idle", 1]);
    expect(runs()).toBe(0);
    app.mock.reply("Added");
    await Promise.all(tabs.map((tab) => tab.approve(tab.state().tickets[0])));
    expect([runs(), app.mock.requests.length]).toEqual([1, 2]);
  });

  it.each([false, "/messages"])("cancels what waited when a new message follows (failing: %s)", async (down) => {
    const app = setUp({ storage });
    const tab = await openTab(app);
    addTool(tab, "add", { needsApproval: true });
    app.mock.reply({ toolCalls: [{ name: "add" }, refundCall()] }, "Fine");
    await tab.send("Both");
    tab.net.down = down;
    await tab.send("Neither");
    tab.net.down = false;
    if (down) await tab.retry();
    const reloaded = await openTab(app);
    expect(reloaded.texts()).toEqual(["Both", "", "cancelled", "cancelled", "Neither", "Fine"]);
    expect([tab.texts(), reloaded.state().tickets]).toEqual([reloaded.texts(), []]);
  });

  it("shows a failed save, and adds the message once when it works again", async () => {
    const app = setUp({ storage });
    const tab = await openTab(app);
    tab.net.down = true;
    await tab.send("Keep this");
    expect(tab.state()).toMatchObject({ error: { code: "network_error" }, storageError: { code: "network_error" } });
    tab.net.down = false;
    app.mock.reply("Kept");
    await tab.retry();
    expect(tab.state().storageError).toBeUndefined();
    expect((await openTab(app)).texts()).toEqual(["Keep this", "Kept"]);
  });

  it("keeps a message that was sent offline before the one sent after it", async () => {
    const app = setUp({ storage });
    const tab = await openTab(app);
    app.mock.reply("Hello", "Both");
    await tab.send("Hi");
    tab.net.down = true;
    await tab.send("First");
    tab.net.down = false;
    await tab.send("Second");
    for (const one of [tab, await openTab(app)])
      expect(one.texts()).toEqual(["Hi", "Hello", "First", "Second", "Both"]);
    expect(tab.state().storageError).toBeUndefined();
  });

  it("hands back a message whose file a proxy refuses", async () => {
    const app = setUp({ storage });
    const tab = await openTab(app);
    tab.net.bodyCap = 5000;
    await tab.attach([new File([png(), new Uint8Array(9000)], "big.png")]);
    await tab.send();
    expect(tab.state()).toMatchObject({
      messages: [],
      attachments: [{ name: "big.png" }],
      error: { code: "request_too_large" },
    });
    tab.net.bodyCap = undefined;
    app.mock.reply("Seen");
    await tab.retry();
    expect([app.mock.requests[0].images.length, tab.state().storageError]).toEqual([1, undefined]);
  });

  it("retries a failed regenerate as a regenerate", async () => {
    const app = setUp({ storage });
    const tab = await openTab(app);
    app.mock.reply("Old", { error: { status: 429 } }, "New");
    await tab.send("Hi");
    await tab.regenerate(tab.state().messages[1].id);
    expect([tab.texts(), tab.state().error.code]).toEqual([["Hi", "Old"], "rate_limited"]);
    await tab.retry();
    expect(tab.texts()).toEqual(["Hi", "New"]);
  });

  it("follows a reply whose Stop was lost, and asks again", async () => {
    const app = setUp({ storage });
    const tab = await openTab(app);
    const live = app.mock.stream();
    const sending = tab.send("Count");
    live.text("1");
    await soon(tab.texts).toEqual(["Count", "1"]);
    tab.net.down = "/stop";
    tab.stop();
    await sending;
    expect(tab.state().status).toBe("running");
    tab.net.down = false;
    tab.stop();
    await live.aborted;
    await soon(() => tab.state().status).toBe("idle");
  });

  it("keeps a call behind an approval waiting its turn after a reload", async () => {
    const app = setUp({ storage });
    const tab = await openTab(app);
    const offer = (to) => [addTool(to, "pay", { needsApproval: true }), addTool(to, "ship")];
    offer(tab);
    app.mock.reply({ toolCalls: [{ name: "pay", id: "pay" }, { name: "ship" }] }, "Shipped");
    await tab.send("Go");
    const reloaded = await openTab(app);
    const [pay, ship] = offer(reloaded);
    expect(reloaded.state().tickets.map(({ toolCallId }) => toolCallId)).toEqual(["pay"]);
    await reloaded.approve(reloaded.state().tickets[0]);
    expect(ship).toHaveBeenCalledAfter(pay);
    expect(reloaded.texts().at(-1)).toBe("Shipped");
  });

  it("on coming back into view, reports only what is new, and closes a chat that was deleted elsewhere", async () => {
    const page = new EventTarget();
    vi.stubGlobal("document", page);
    onTestFinished(() => vi.stubGlobal("document", undefined));
    const app = setUp({ storage });
    const writer = await openTab(app);
    app.mock.reply("One", "Two");
    await writer.send("A");
    const tab = await openTab(app);
    const [first] = tab.state().messages;
    await writer.send("B");
    page.dispatchEvent(new Event("visibilitychange"));
    await soon(tab.texts).toEqual(["A", "One", "B", "Two"]);
    expect(tab.state().messages[0]).toBe(first);
    await writer.deleteThread(writer.state().threadId);
    page.dispatchEvent(new Event("visibilitychange"));
    await soon(() => tab.state().threadId).toBeNull();
  });

  it("opens the thread that the host asks for before storage has answered", async () => {
    const app = setUp({ storage });
    const tab = await openTab(app);
    app.mock.reply("One", "Two", "Three");
    await tab.send("Linked");
    const linked = tab.state().threadId;
    await tab.newThread();
    await tab.send("Last used");
    const early = (act) => {
      const options = {
        runtimeUrl: BASE,
        storage: runtimeStorage(),
        headers: { "x-user": app.userId },
        fetch: app.fetch,
      };
      const { copilot, connect } = prepareCopilot(options);
      opened.push(copilot);
      const acting = act(copilot);
      // As a child's effect, and then the provider's under StrictMode, would.
      for (const step of [connect, copilot.dispose, connect]) step();
      return acting.then(() => transcript(copilot.store.getState()).map(([, text]) => text));
    };
    expect(await early((copilot) => copilot.switchThread(linked))).toEqual(["Linked", "One"]);
    expect(await early((copilot) => Promise.all([copilot.newThread(), copilot.send("Fresh")]))).toEqual([
      "Fresh",
      "Three",
    ]);
  });

  it("still says that a passed-over call never ran when its first save fails", async () => {
    const flaky = { ...storage, addMessage: vi.fn(storage.addMessage) };
    const app = setUp({ storage: flaky });
    const tab = await openTab(app);
    app.mock.reply({ toolCalls: [refundCall()] }, "Fine");
    await tab.send("Refund");
    flaky.addMessage.mockRejectedValueOnce(new Error("down"));
    await tab.send("Never mind");
    expect(app.mock.requests[1].messages.find(({ role }) => role === "tool").text).toContain("did not run");
  });

  it("passes neither the open thread, a draft nor an unsaved message to the next user", async () => {
    const app = setUp({ storage });
    const next = `${app.userId}-next`;
    const tab = await openTab(app);
    app.mock.reply("Hello", "Hello");
    await tab.send("Mine");
    tab.setDraft("A private draft");
    await soon(async () => (await openTab(app)).state().draft).toBe("A private draft");
    expect((await openTab(app, { userId: next })).state()).toMatchObject({ draft: "", threadId: null });

    tab.net.userId = next;
    await tab.send();
    expect(tab.state().storageError.message).toContain("Someone else has signed in");
    expect(await storage.listThreads(next, { limit: 9 })).toEqual([]);
  });
});

describe("a mismatch", () => {
  it("of runtimeStorage with a Runtime that has none is an error that names it", async () => {
    const app = setUp();
    const tab = await openTab(app);
    await tab.send("Hi");
    for (const { message } of [tab.state().storageError, tab.state().error]) expect(message).toContain("`storage`");
    expect(app.mock.requests).toEqual([]);
  });

  it("of history in the browser with a Runtime that has storage works, Stop included", async () => {
    const app = setUp({ storage });
    const tab = await openTab(app, { storage: undefined });
    addTool(tab, "add");
    app.mock.reply({ toolCalls: [{ name: "add" }, refundCall()] }, "One");
    await tab.send("First");
    await tab.approve(tab.state().tickets[0]);
    const live = app.mock.stream();
    const sent = tab.send("Second");
    expect((await live.requested).messages.map(({ text }) => text)).toEqual([
      "First",
      "",
      "Done",
      "Refund 1 sent",
      "One",
      "Second",
    ]);
    live.text("Tw");
    await soon(() => tab.texts().at(-1)).toBe("Tw");
    tab.stop();
    await Promise.all([sent, live.aborted]);
    app.mock.reply("Three");
    await tab.send("Third");
    expect(tab.texts().slice(-3)).toEqual(["Tw", "Third", "Three"]);
  });
});
