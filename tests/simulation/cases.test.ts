// Faults that were found by hand, each as one schedule.

import { CopilotError, tool } from "sightline";
import { runtimeStorage } from "sightline/client";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { calls } from "#support/provider/tool-calls";
import { memoryStorage } from "./support/memory-storage.js";
import { createWorld } from "./support/world.js";

/** One tab, in which "Go" has been sent and has got these replies. */
async function chat(setup, ...replies) {
  const world = createWorld(setup);
  const tab = world.openTab();
  world.mock.reply(...replies);
  void tab.do("send", "Go");
  await world.wait();
  return {
    world,
    tab,
    mock: world.mock,
    ran: () => world.runs.map(({ name }) => name),
    lastResults: () => world.mock.requests.at(-1).messages.flatMap(({ role, text }) => (role === "tool" ? text : [])),
    async act(who, action, ...args) {
      void who.do(action, ...(args.length || !/approve|deny/.test(action) ? args : who.state().tickets));
      await world.wait();
    },
    async open(browser) {
      const other = world.openTab(browser);
      void other.do("switchThread", tab.state().threadId);
      await world.wait();
      return other;
    },
    async reload(who = tab) {
      who.reload();
      await world.wait();
    },
  };
}

async function ticketRows({ database, userId }) {
  return (await database.adapter.listThreads(`sightline-tickets:${userId}`, { limit: 9 })).map(({ id }) => id);
}

describe.each(["browser", "server"])("with %s history", (history) => {
  test("a message sent right after Stop goes out, and one queued before it returns to the box", async () => {
    const { world, tab } = await chat({ history }, "Hello", calls("note"), "Sure");
    world.toolTime = () => 5000;
    void tab.do("send", "Slow");
    await world.until(() => world.runs.length);
    void tab.do("send", "Before");
    tab.do("stop");
    void tab.do("send", "After");
    await world.wait();
    expect([tab.said().slice(-3), tab.state().draft]).toEqual([["note:cancelled", "After", "Sure"], "Before"]);
  });

  test.each([
    [200, "refund:done"],
    [2500, "refund:done"],
    [60_000, "refund:cancelled"],
  ])("Stop after Approve, of a tool that takes %i ms whatever its signal says, shows %s", async (duration, shown) => {
    const { world, tab, reload, ran } = await chat({ history }, calls("refund"), "Unheard");
    world.toolTime = () => duration;
    void tab.do("approve", tab.state().tickets[0]);
    await world.until(() => world.runs.length);
    tab.do("stop");
    await world.wait(4500);
    expect([tab.said(), tab.state().status, tab.state().error]).toEqual([["Go", shown], "idle", undefined]);
    await reload();
    expect([ran(), tab.said(), await ticketRows(world)]).toEqual([["refund"], ["Go", shown], []]);
  });

  test.each(["refund", "pay"])("Approve in two tabs at once runs %s once", async (name) => {
    const { tab, open, act, ran, world } = await chat({ history }, calls(name), "Done");
    const other = await open();
    void other.do("approve", other.state().tickets[0]);
    await act(tab, "approve");
    await world.wait(3000);
    expect(ran()).toEqual([name]);
    for (const each of [tab, other])
      expect([each.said(), each.state().error]).toEqual([["Go", `${name}:done`, "Done"], undefined]);
  });

  test.each(["retry", "continueReply", "regenerate"])("%s in two tabs at once gets one reply", async (action) => {
    const { world, tab, mock, act, open } = await chat({ history }, "Hello", "One", "Two");
    void tab.do("send", "Again");
    tab.do("stop");
    await world.wait();
    const other = await open();
    const args = action === "regenerate" ? [tab.state().messages.at(-1).id] : [];
    void other.do(action, ...args);
    await act(tab, action, ...args);
    await world.wait(3000);
    expect(mock.requests).toHaveLength(2);
    for (const each of [tab, other])
      expect([each.said().slice(-2), each.state().error]).toEqual([["Again", "One"], undefined]);
  });

  test("a message sent during a load is in the box after a reload", async () => {
    const { tab, reload } = await chat({ history }, "Hello");
    tab.reload();
    void tab.do("send", "Early");
    await reload();
    expect(tab.state().draft).toBe("Early");
    await reload();
    expect(tab.state().draft).toBe("Early");
  });

  test.each(["refund", "pay"])("`respond` does not approve %s", async (name) => {
    const { tab, world, ran } = await chat({ history }, calls(name));
    const responding = tab.do("respond", tab.state().tickets[0], { approved: false }).catch((error) => error);
    await world.wait();
    expect([ran(), tab.said().at(-1)]).toEqual([[], `${name}:waiting`]);
    expect(await responding).toMatchObject({ code: "invalid_usage" });
  });

  test.each([
    ["refund", "note"],
    ["pay", "lookup"],
    ["refund", "lookup"],
  ])("an approval of %s holds up %s, also across a reload", async (first, second) => {
    const { tab, act, reload, ran, mock } = await chat({ history }, calls(first, second), "Done");
    await reload();
    expect([ran(), tab.said().slice(1)]).toEqual([[], [`${first}:waiting`, `${second}:queued`]]);
    await act(tab, "approve");
    expect([ran(), tab.said().at(-1), mock.requests.length]).toEqual([[first, second], "Done", 2]);
  });

  test("calls take turns between browser and server, and neighbours on the server run side by side", async () => {
    const { world, tab } = await chat({ history }, calls("note", "lookup", "lookup", "note"), "Done");
    await world.wait();
    const [first, second, third, fourth] = world.runs;
    expect(second.startedAt).toBeGreaterThan(first.finishedAt);
    expect(third.startedAt).toBe(second.startedAt);
    expect(fourth.startedAt).toBeGreaterThan(third.finishedAt);
    expect([tab.said().at(-1), world.mock.requests.length]).toEqual(["Done", 2]);
  });

  test("an approval works after both Runtimes have restarted, if they have storage", async () => {
    const { world, tab, act, ran } = await chat({ history }, calls("refund"), "Done");
    for (const at of [0, 1]) world.servers.restart(at);
    await act(tab, "approve");
    expect([ran(), tab.said()]).toEqual([["refund"], ["Go", "refund:done", "Done"]]);
  });

  test("a reload on a consent card says that nothing was shared", async () => {
    const { tab, act, reload, lastResults } = await chat({ history }, calls("peek"), "Fine");
    await reload();
    expect(tab.said().at(-1)).toBe("peek:cancelled");
    await act(tab, "continueReply");
    expect(lastResults()).toEqual([expect.stringMatching(/^Not shared/)]);
  });

  test("without Web Locks, another tab does not take an open consent card for a cancelled one", async () => {
    const { tab, open, reload, world } = await chat({ history, hasLocks: false }, calls("peek"));
    expect((await open()).said().at(-1)).toBe(history === "server" ? "peek:running" : "peek:interrupted");
    await reload();
    await world.wait(20_000);
    expect(tab.said().at(-1)).toBe("peek:cancelled");
  });

  test("a call waits while its tool is not on the page", async () => {
    const { tab, act, reload, ran } = await chat({ history }, calls("pay"), "Done");
    tab.removeTool.pay();
    await act(tab, "approve");
    expect(tab.said().at(-1)).toBe("pay:waiting");
    await reload();
    await act(tab, "approve");
    expect([ran(), tab.said().at(-1)]).toEqual([["pay"], "Done"]);
  });

  test("only a CopilotError's words travel from a server tool", async () => {
    const throwing = (error) =>
      tool({ description: "", parameters: z.object({}), execute: () => Promise.reject(error) });
    const tools = {
      db: throwing(new Error('role "admin" is denied')),
      rule: throwing(new CopilotError("forbidden", "Over the limit.")),
    };
    const { world, tab, lastResults } = await chat({ history, runtime: { tools } }, calls("db", "rule"), "Sorry");
    expect(JSON.stringify([tab.state().messages, lastResults()])).not.toContain("admin");
    expect(lastResults()[1]).toContain("Over the limit.");
    expect(world.serverErrors[0].cause.message).toContain("admin");
  });

  test("Regenerate uses today's context, and later requests repeat it in the same place", async () => {
    const { tab, act, mock } = await chat({ history }, "Hello", "Paid", "Late", "Sure");
    const source = { description: "Filter", value: "paid" };
    tab.do("addContext", source);
    await act(tab, "send", "Which?");
    source.value = "late";
    await act(tab, "regenerate", tab.state().messages.at(-1).id);
    await act(tab, "send", "Sure?");
    const [regenerated, next] = mock.requests.slice(2).map(({ messages }) => messages.map(({ text }) => text));
    expect(regenerated.at(-1)).toContain("Filter: late");
    expect(next).toEqual([...regenerated, "Late", "Sure?"]);
  });

  test("context that is given to `send` travels with that one message", async () => {
    const { tab, act, mock } = await chat({ history }, "Hello", "One", "Two");
    await act(tab, "send", "This one", { context: [{ description: "Order", value: { id: 7 } }] });
    await act(tab, "send", "Next");
    expect(mock.requests[2].texts.filter((text) => text.includes("Order"))).toEqual([
      expect.stringContaining('{"id":7}'),
    ]);
  });

  test("`send` during another tab's turn resolves when its own turn has ended", async () => {
    const { world, tab, open, mock } = await chat({ history }, "Hello", calls("note"), "Noted", "Second");
    const other = await open();
    world.toolTime = () => 5000;
    void tab.do("send", "Work");
    await world.wait();
    expect([other.state().status, other.said().at(-1)]).toEqual(["running", "note:running"]);
    let seen;
    void other.do("send", "Me too").then(() => (seen = other.said().at(-1)));
    await world.until(() => seen);
    expect([seen, other.state().branches.size, mock.requests.length]).toEqual(["Second", 0, 4]);
  });

  test("a tool's saved progress is its result after a reload or Stop", async () => {
    const { world, tab, act, reload, mock, lastResults } = await chat({ history }, "Hello");
    const execute = (_, { saveProgress }) =>
      saveProgress({ text: "Step 1 ran.", result: [1] }).then(() => new Promise(() => {}));
    for (const cutShort of [reload, () => act(tab, "stop")]) {
      tab.do("registerTool", "plan", { description: "", parameters: z.object({}), execute });
      mock.reply(calls("plan"), "I see");
      await act(tab, "send", "Do it");
      await cutShort();
      expect([...tab.state().results.values()].at(-1)).toMatchObject({ result: [1], error: { code: "cancelled" } });
      await act(tab, "continueReply");
      expect(lastResults().at(-1)).toBe("Step 1 ran.");
    }
    expect(world.runs).toEqual([]);
  });

  test("a turn goes on once across the page load that its tool announced, and runs no saved call", async () => {
    const { tab, act, reload, mock, ran, lastResults } = await chat({ history }, "Hello", calls("leave", "note"), {
      text: "Here",
      finish: "cut",
    });
    const execute = (_, { saveProgress }) =>
      saveProgress({ text: "Left.", continuesAfterLoad: true }).then(() => new Promise(() => {}));
    const offer = () => tab.do("registerTool", "leave", { description: "", parameters: z.object({}), execute });
    offer();
    await act(tab, "send", "Open it");
    await reload();
    expect(mock.requests).toHaveLength(2);
    offer();
    await act(tab, "setDraft", "");
    expect([lastResults(), ran()]).toEqual([["Left.", expect.stringContaining("did not run")], []]);
    await reload();
    offer();
    await act(tab, "setDraft", "");
    expect(mock.requests).toHaveLength(3);
  });

  test("Stop counts from the first moment that a new page shows it", async () => {
    const { tab, act, reload, mock } = await chat({ history }, "Hello", calls("leave"));
    const execute = (_, { saveProgress }) =>
      saveProgress({ text: "Left.", continuesAfterLoad: true }).then(() => new Promise(() => {}));
    const offer = () => tab.do("registerTool", "leave", { description: "", parameters: z.object({}), execute });
    offer();
    await act(tab, "send", "Open it");
    await reload();
    const unsubscribe = tab.copilot.store.subscribe(({ status }) => {
      if (status !== "running") return;
      unsubscribe();
      tab.copilot.stop();
    });
    offer();
    await act(tab, "setDraft", "");
    expect(mock.requests).toHaveLength(2);
    expect(tab.state()).toMatchObject({ status: "idle", canContinue: true });
  });

  test("a reload returns to the tab's own chat and draft, and a rename reaches the other tab", async () => {
    const { world, tab, act, open, reload } = await chat({ history }, "Hello", "Other");
    const { threadId } = tab.state();
    const other = await open();
    await act(tab, "setDraft", "Mine");
    await act(other, "setDraft", "Theirs");
    await act(other, "newThread");
    await act(other, "send", "Else");
    await reload();
    await act(tab, "loadThreads");
    await act(other, "renameThread", threadId, "Named");
    expect(tab.state()).toMatchObject({ threadId, draft: "Mine", threads: [{ title: "Else" }, { title: "Named" }] });
    expect(world.serverErrors).toEqual([]);
  });

  test("two tabs that rename a chat at the same moment agree on its title", async () => {
    const { world, tab, act, open, reload } = await chat({ history }, "Hello");
    const other = await open();
    const titles = () => [tab, other].map((each) => each.state().threads[0].title);
    void other.do("renameThread", tab.state().threadId, "First");
    await act(tab, "renameThread", tab.state().threadId, "Second");
    // The server decides between them, and a tab asks it when the person comes back.
    if (history === "server") for (const each of [tab, other]) each.page.fire("focus");
    await world.wait();
    expect(titles()).toEqual(["Second", "Second"]);
    await reload(other);
    expect(titles()).toEqual(["Second", "Second"]);
  });

  test("search finds text as a person would type it", async () => {
    const { tab, act } = await chat(
      { history },
      "Your Café order is now **cancelled**, see [the list](https://example.org).",
    );
    for (const [query, found] of [
      ["is now cancelled", 1],
      ["cafe", 1],
      ["CAFÉ", 1],
      ["see the list", 1],
      ["tea", 0],
      ["*_*", 0],
    ]) {
      await act(tab, "loadThreads", query);
      expect([query, tab.state().threads.length]).toEqual([query, found]);
    }
  });
});

describe("with browser history", () => {
  const history = "browser";

  test.each([
    ["approve", "refund:cancelled", /did not run. Ask again/],
    ["deny", "refund:denied", /denied this call/],
  ])("after a restart without storage, %s says that nothing ran", async (action, shown, told) => {
    const { world, tab, act, ran, lastResults } = await chat(
      { history, database: false },
      calls("refund", "lookup"),
      calls("refund"),
    );
    for (const at of [0, 1]) world.servers.restart(at);
    await act(tab, action);
    expect([ran(), tab.said().slice(1)]).toEqual([[], [shown, "lookup:cancelled", "refund:waiting"]]);
    expect(lastResults()).toEqual([expect.stringMatching(told), expect.stringContaining("did not run")]);
  });

  test.each(["retry", "send"])("a result that was cut off on its way comes with the next %s", async (action) => {
    const { world, tab, act, ran, lastResults } = await chat({ history }, calls("refund"), "Unheard", "Done");
    void tab.do("approve", tab.state().tickets[0]);
    // Long enough for the tab to hear that the run began, and too short for the tool.
    await world.wait(100);
    tab.cut(30_000);
    await world.wait();
    expect(tab.said().at(-1)).toBe("refund:interrupted");
    await act(tab, action, "Well?");
    expect([ran(), tab.said()[1], lastResults()]).toEqual([["refund"], "refund:done", [expect.stringMatching(/^Did/)]]);
  });

  test.each(["approve", "deny"])("after an approval whose answer never came, %s shows that it ran", async (action) => {
    const { world, tab, act, ran } = await chat({ history }, calls("refund"), "Unheard", "Done");
    const { storage } = world.database;
    const { getThread } = storage;
    // The Runtime reads the ticket before it answers.
    storage.getThread = (key) => {
      storage.getThread = getThread;
      tab.cut(30_000);
      return getThread(key);
    };
    await act(tab, "approve");
    expect([ran(), tab.said()[1], tab.state().error?.code]).toEqual([["refund"], "refund:waiting", "network_error"]);
    await act(tab, action);
    expect([ran(), tab.said()[1]]).toEqual([["refund"], "refund:done"]);
  });

  test("a result that Stop could not ask for comes with the next message", async () => {
    const { world, tab, act, ran } = await chat({ history }, calls("refund"), "Sent");
    void tab.do("approve", tab.state().tickets[0]);
    await world.until(() => world.runs.length);
    tab.link.proxy = (url) => url.includes("stopped") && 503;
    await act(tab, "stop");
    expect(tab.said()).toEqual(["Go", "refund:interrupted"]);
    await act(tab, "send", "Well?");
    expect([ran(), tab.said()]).toEqual([["refund"], ["Go", "refund:done", "Well?", "Sent"]]);
  });

  test("a client call runs once if two tabs answer the approval before it at the same moment", async () => {
    const { tab, open, act, ran } = await chat({ history }, calls("refund", "note"), "Done", "Again");
    const other = await open();
    void tab.do("deny", tab.state().tickets[0]);
    await act(other, "approve");
    expect(ran()).toEqual(["note"]);
  });

  test("a client call never runs behind an approval that a reload has cancelled", async () => {
    for (let delay = 1; delay < 25; delay += 2) {
      const { world, tab, act, ran, reload } = await chat({ history }, calls("refund", "refund", "note"), "Done");
      void tab.do("approve", tab.state().tickets[0]);
      await world.wait(delay);
      await reload();
      await act(tab, "continueReply");
      expect(ran()).not.toContain("note");
    }
  });

  test("a no stands although the server could not take it", async () => {
    const { world, tab, act, ran } = await chat({ history }, calls("refund"), "Done");
    world.database.fault = "down";
    await act(tab, "deny");
    expect([tab.said()[1], tab.state().tickets]).toEqual(["refund:denied", []]);
    world.database.fault = undefined;
    await act(tab, "retry");
    expect([ran(), tab.said().slice(1)]).toEqual([[], ["refund:denied", "Done"]]);
  });

  test("an approval leaves the other tab although its own died in giving it", async () => {
    const { world, tab, open, reload } = await chat({ history }, calls("pay"));
    const other = await open();
    void tab.do("approve", tab.state().tickets[0]);
    await world.wait(0);
    await reload();
    expect([other.said()[1], other.state().tickets]).toEqual([tab.said()[1], tab.state().tickets]);
  });

  test("a retry waits for a slow tool that the first request is still running", async () => {
    const { world, tab, act, ran } = await chat({ history }, calls("refund"), "Unheard", "Done");
    world.toolTime = () => 25_000;
    await act(tab, "approve");
    tab.cut(60_000);
    await world.wait();
    await act(tab, "retry");
    await world.wait(30_000);
    expect([ran(), tab.said()[1]]).toEqual([["refund"], "refund:done"]);
  });

  test("deleting a chat removes its waiting approval from the Runtime", async () => {
    const { world, tab, act } = await chat({ history }, calls("refund"));
    const { threadId } = tab.state();
    expect(await ticketRows(world)).toEqual([threadId]);
    await act(tab, "deleteThread", threadId);
    expect(await ticketRows(world)).toEqual([]);
  });

  test("any user's next run sweeps expired approvals away, and leaves a later one of the same chat", async () => {
    const runtime = { approvalTimeout: 60_000 };
    const { world, tab, act, mock, ran } = await chat({ history, runtime }, calls("refund"));
    mock.reply(calls("refund"), calls("refund"), "Hello", "Done");
    await act(tab, "newThread");
    await act(tab, "send", "Second chat");
    await world.wait(50_000);
    await act(tab, "send", "Once more");
    await world.wait(15_000);
    expect(await ticketRows(world)).toHaveLength(2);
    const stranger = world.openTab(world.newBrowser());
    stranger.link.userId = "someone else";
    await act(stranger, "send", "Hi");
    expect(await ticketRows(world)).toEqual([tab.state().threadId]);
    await act(tab, "approve");
    expect([ran(), await ticketRows(world)]).toEqual([["refund"], []]);
  });

  test("a Runtime with storage keeps nothing of the chat, and needs its database only for approvals", async () => {
    const { world, tab, act, mock } = await chat({ history }, calls("refund"), "Done", calls("lookup", "note"), "Fine");
    await act(tab, "approve");
    const { adapter } = world.database;
    expect([await adapter.listThreads(world.userId, { limit: 9 }), await ticketRows(world)]).toEqual([[], []]);
    world.database.fault = "down";
    await act(tab, "send", "More");
    expect([tab.said().at(-1), mock.requests.length]).toEqual(["Fine", 4]);
  });
});

describe("with server history", () => {
  const history = "server";

  test("a reply that the server finished while the tab was offline appears by itself", async () => {
    const { world, tab, act, mock, ran } = await chat({ history }, "Hello", calls("lookup"), "Found");
    void tab.do("send", "Look");
    await world.until(() => mock.requests.length === 2);
    tab.setOffline(true);
    await act(tab, "retry");
    await act(tab, "retry");
    expect(tab.state().error.code).toBe("network_error");
    tab.link.offline = false;
    await world.wait(6000);
    expect([tab.said().slice(-2), tab.state().error, ran()]).toEqual([["lookup:done", "Found"], undefined, ["lookup"]]);
  });

  test("a load that fails beside one that works leaves no chat under another's id", async () => {
    const { world, tab, reload } = await chat({ history }, "Hello");
    const { threadId } = tab.state();
    let failures = Infinity;
    tab.link.proxy = (url) => url.includes(threadId) && failures-- > 0 && 503;
    await reload();
    failures = 1;
    void tab.do("retryStorage");
    void tab.do("retryStorage");
    await world.wait(10_000);
    expect([tab.state().threadId, tab.said(), tab.state().storageError]).toEqual([
      threadId,
      ["Go", "Hello"],
      undefined,
    ]);
  });

  test("a tab comes to rest if the other's turn ends during its load", async () => {
    const { world, tab, open, act, reload } = await chat({ history }, calls("peek"));
    const other = await open();
    const { storage } = world.database;
    const { getThread } = storage;
    storage.getThread = (...args) => {
      storage.getThread = getThread;
      return world.clock.sleep(3000).then(() => getThread(...args));
    };
    await reload(other);
    await act(tab, "stop");
    expect(other.state().status).toBe("loading");
    await world.wait(5000);
    expect(other.state().status).toBe("idle");
  });

  test("a second window shows a refund as it happens, and goes on in the same conversation", async () => {
    const { tab, act, open } = await chat({ history }, calls("refund"), "Sent", "Welcome");
    const other = await open();
    await act(tab, "approve");
    expect(other.said()).toEqual(["Go", "refund:done", "Sent"]);
    await act(other, "send", "Thanks");
    expect([tab.said(), tab.state().branches.size]).toEqual([["Go", "refund:done", "Sent", "Thanks", "Welcome"], 0]);
  });

  test("another device catches up before it sends", async () => {
    const { world, tab, act, open } = await chat({ history }, calls("refund"), "Sent", "Welcome");
    const other = await open(world.newBrowser());
    await act(tab, "approve");
    await act(other, "send", "Thanks");
    expect([other.said(), other.state().branches.size]).toEqual([
      ["Go", "refund:done", "Sent", "Thanks", "Welcome"],
      0,
    ]);
  });

  test("another device sees an open consent card as running, and can stop it", async () => {
    const { world, tab, open } = await chat({ history }, calls("peek"));
    await world.wait(60_000);
    const other = await open(world.newBrowser());
    expect([other.said().at(-1), other.state().canContinue]).toEqual(["peek:running", false]);
    other.do("stop");
    await world.wait(7000);
    for (const one of [tab, other]) expect([one.state().status, one.said().at(-1)]).toEqual(["idle", "peek:cancelled"]);
  });

  test.each(["network", "database"])(
    "a message sent while the %s is down outlives a reload, and waits for Continue",
    async (part) => {
      const { world, tab, act, reload, mock } = await chat({ history }, "Hello", "Late");
      function setDown(down) {
        if (part === "network") tab.setOffline(down);
        else world.database.fault = down && "down";
      }
      setDown(true);
      await act(tab, "send", "Keep this");
      await reload();
      setDown(false);
      await world.wait(6000);
      expect(tab.state()).toMatchObject({ canContinue: true, storageError: undefined });
      expect([tab.said().at(-1), (await world.savedMessages(tab.state().threadId)).length]).toEqual(["Keep this", 3]);
      expect(mock.requests).toHaveLength(1);
    },
  );

  describe.each(["down", "silent"])("while the database is %s", (fault) => {
    async function inOutage(replies, action, ...args) {
      const app = await chat({ history }, ...replies);
      const { threadId } = app.tab.state();
      app.world.database.fault = fault;
      await app.act(app.tab, action, ...args.map((arg) => arg ?? threadId));
      async function recover() {
        app.world.database.fault = undefined;
        await app.world.wait(25_000);
      }
      return { ...app, recover, saved: () => app.world.database.adapter.listThreads(app.world.userId, { limit: 9 }) };
    }

    test("a rename outlives a reload", async () => {
      const { tab, act, reload, recover, saved } = await inOutage(["Hello"], "renameThread", null, "Budget");
      await reload();
      await recover();
      await act(tab, "loadThreads");
      expect([tab.state().threads, await saved()]).toMatchObject([[{ title: "Budget" }], [{ title: "Budget" }]]);
      expect([tab.state().storageError, JSON.stringify(tab.browser.localStorage)]).toEqual([
        undefined,
        expect.not.stringContaining("Budget"),
      ]);
    });

    test("a deletion outlives a reload, also behind a message that is on its way", async () => {
      const { tab, act, reload, recover, saved } = await inOutage(["Hello"], "send", "More");
      await act(tab, "deleteThread", tab.state().threadId);
      await reload();
      await recover();
      await act(tab, "loadThreads");
      expect([tab.said(), tab.state().threads, await saved(), tab.state().storageError]).toEqual([
        [],
        [],
        [],
        undefined,
      ]);
    });

    test.each([
      ["deny", "refund:denied"],
      ["approve", "refund:done"],
    ])("%s counts at Retry", async (action, shown) => {
      const { world, tab, act } = await inOutage([calls("refund"), "Noted"], action);
      await world.until(() => tab.state().error);
      world.database.fault = undefined;
      await act(tab, "retry");
      expect(tab.said()).toEqual(["Go", shown, "Noted"]);
    });

    test.each([
      ["deny", "refund:denied", "refund:denied"],
      ["approve", "refund:queued", "refund:done"],
    ])("%s outlives a reload, and the reply waits for Continue", async (action, before, after) => {
      const { tab, act, reload, recover, ran } = await inOutage([calls("refund"), "Noted"], action);
      await reload();
      await recover();
      expect([ran(), tab.said(), tab.state().canContinue]).toEqual([[], ["Go", before], true]);
      await act(tab, "continueReply");
      expect(tab.said()).toEqual(["Go", after, "Noted"]);
    });
  });

  test("unsent messages and drafts are the user's own, and can be erased", async () => {
    const { world, tab, act, reload } = await chat({ history }, "Hello");
    world.database.fault = "down";
    await act(tab, "send", "Private");
    await act(tab, "setDraft", "Private too");
    tab.link.userId = "next";
    world.database.fault = undefined;
    await world.wait(6000);
    expect(tab.errors.at(-1).code).toMatch(/forbidden|storage_failed/);
    await reload();
    expect([tab.said(), tab.state().draft, await world.database.adapter.listThreads("next", { limit: 9 })]).toEqual([
      [],
      "",
      [],
    ]);

    tab.link.userId = world.userId;
    world.database.fault = "down";
    await reload();
    const stored = () => JSON.stringify([world.browser.localStorage, tab.page.globals.sessionStorage]);
    expect(stored()).toContain("Private");
    void tab.page.run(() => runtimeStorage().erase());
    await world.wait();
    expect(stored()).not.toContain("Private");
  });

  test.each([
    ["down", 3000],
    ["silent", 5000],
    ["down", 60_000],
  ])("nothing is lost if the database is %s for %i ms as a tool ends", async (fault, duration) => {
    const { world, tab, reload, ran } = await chat({ history }, calls("refund"), "Sent");
    void tab.do("approve", tab.state().tickets[0]);
    await world.until(() => world.runs.length);
    world.database.fault = fault;
    await world.wait(duration);
    world.database.fault = undefined;
    await world.wait(25_000);
    await reload();
    expect([ran(), tab.said().slice(1, 3)]).toEqual([
      ["refund"],
      ["refund:done", ...(duration < 15_000 ? ["Sent"] : [])],
    ]);
  });

  test("Stop works while the database is silent, and the text so far is kept", async () => {
    const { world, tab, act, reload, mock } = await chat({ history }, "Hello");
    world.servers.route = () => world.servers.instances[0];
    const live = mock.stream();
    live.text("Part");
    await act(tab, "send", "More");
    world.database.fault = "silent";
    await act(tab, "stop");
    expect(mock.requests[1].aborted).toBe(true);
    await world.wait(4000);
    world.database.fault = undefined;
    await world.wait(25_000);
    await reload();
    expect(tab.state().messages.at(-1)).toMatchObject({ finishReason: "stopped", content: [{ text: "Part" }] });
  });

  test.each([413, 403, 400])(
    "a message that a proxy refuses with %i returns to the box, and the thread goes on",
    async (status) => {
      const { tab, act, reload } = await chat({ history }, "Hello", "Fine");
      tab.link.proxy = (_, body) => body.includes("Unwelcome") && status;
      await act(tab, "send", "Unwelcome");
      expect(tab.state()).toMatchObject({ draft: "Unwelcome", storageError: undefined });
      expect(tab.state().error.message).toContain(status);
      await act(tab, "send", "Short");
      await reload();
      expect(tab.said()).toEqual(["Go", "Hello", "Short", "Fine"]);
    },
  );

  test.each([404, 503, "silent"])("a chat outlasts a proxy that answers %s, and recovers by itself", async (status) => {
    const { world, tab, act, reload } = await chat({ history }, "Hello");
    tab.link.proxy = () => status;
    tab.page.fire("focus");
    await act(tab, "send", "Keep this");
    expect(tab.said()).toEqual(["Go", "Hello", "Keep this"]);
    await reload();
    tab.link.proxy = undefined;
    await world.wait(40_000);
    expect([tab.said(), tab.state().storageError]).toEqual([["Go", "Hello", "Keep this"], undefined]);
    expect(await world.savedMessages(tab.state().threadId)).toHaveLength(3);
  });

  test("an approval is for the call that the person saw, whatever is next by the time it is sent", async () => {
    const { world, tab, act, open, ran } = await chat({ history }, calls("refund", "refund"), "Sent");
    const other = await open(world.newBrowser());
    const approving = other.do("approve", other.state().tickets[0]);
    await world.until(() => other.link.requests.at(-1).url.includes("since"));
    other.link.proxy = (_, body) => body.includes("Slow") && "silent";
    void other.do("renameThread", tab.state().threadId, "Slow");
    await act(tab, "approve");
    other.page.fire("focus");
    await world.wait(100_000);
    await approving;
    expect(ran()).toEqual(["refund"]);
  });

  test("text written while nobody knows the user comes back for that user only", async () => {
    const { world, tab, act, reload } = await chat({ history }, "Hello");
    tab.link.offline = true;
    await reload();
    await act(tab, "send", "Secret");
    tab.link.userId = "next";
    await reload();
    expect(tab.state().draft).toBe("");
    tab.link.offline = false;
    await reload();
    expect(tab.state().draft).toBe("");
    tab.link.userId = world.userId;
    await reload();
    expect(tab.state().draft).toBe("Secret");
  });

  test("what is typed after a failed load follows the person through every retry, and into the thread", async () => {
    const { world, tab, act, reload } = await chat({ history }, "Hello");
    const { threadId } = tab.state();
    await act(tab, "newThread");
    await act(tab, "setDraft", "Earlier");
    await act(tab, "switchThread", threadId);
    world.database.fault = "down";
    await reload();
    expect(tab.state()).toMatchObject({ threadId: null, draft: "Earlier", storageError: { code: "storage_failed" } });
    tab.do("setDraft", "Earlier, and more");
    for (let round = 0; round < 3; round++) await act(tab, "retryStorage");
    expect(tab.state()).toMatchObject({ threadId: null, draft: "Earlier, and more" });
    world.database.fault = undefined;
    await act(tab, "retryStorage");
    expect(tab.state()).toMatchObject({ threadId, draft: "Earlier, and more", storageError: undefined });
    await act(tab, "newThread");
    expect(tab.state().draft).toBe("");
  });

  test("a message sent as the network returns keeps its chat on screen, and the draft beside it", async () => {
    for (let delay = 0; delay < 50; delay += 5) {
      const { world, tab, act, reload } = await chat({ history }, "Hello", "Yes");
      tab.setOffline(true);
      await reload();
      await act(tab, "setDraft", "Half");
      tab.setOffline(false);
      await world.wait(delay);
      await act(tab, "send", "There?");
      expect([tab.said().slice(-2), tab.state().draft]).toEqual([["There?", "Yes"], "Half"]);
    }
  });

  test("what is sent during a load stays on screen if the load fails and is retried at once", async () => {
    const { world, tab, reload } = await chat({ history }, "Hello", "Yes");
    world.database.fault = "silent";
    await reload();
    void tab.do("send", "There?");
    await world.until(() => tab.state().storageError);
    world.database.fault = undefined;
    void tab.do("retryStorage");
    await world.wait(5000);
    expect(tab.said().slice(-2)).toEqual(["There?", "Yes"]);
  });

  test("retrying a failed load leaves alone the turn that began meanwhile", async () => {
    const { world, tab, act, reload } = await chat({ history }, "Hello", calls("peek"), "Seen");
    world.database.fault = "down";
    await reload();
    world.database.fault = undefined;
    await act(tab, "send", "Look");
    await act(tab, "retryStorage");
    expect([tab.said(), tab.state().storageError]).toEqual([["Look", "peek:running"], undefined]);
    tab.page.run(() => tab.state().consents[0].answer({ share: true }));
    await world.wait(3000);
    expect([tab.said(), tab.state().status]).toEqual([["Look", "peek:done", "Seen"], "idle"]);
  });

  test("an erased message is not uploaded", async () => {
    const { world, tab, act } = await chat({ history }, "Hello");
    const { threadId } = tab.state();
    tab.setOffline(true);
    await act(tab, "send", "Erase this");
    void tab.page.run(() => runtimeStorage().erase());
    await world.wait();
    tab.setOffline(false);
    await world.wait(10_000);
    expect(await world.savedMessages(threadId)).toHaveLength(2);
  });

  test("a client call runs and is saved although its step's instance died before saving the step", async () => {
    const adapter = memoryStorage();
    const { addMessage } = adapter;
    let isFailing = true;
    adapter.addMessage = (key, message) =>
      isFailing && message.role === "assistant" ? Promise.reject(new Error("down")) : addMessage(key, message);
    const { world, tab, act } = await chat({ history, adapter }, calls("pay"), "Paid");
    for (const at of [0, 1]) world.servers.restart(at);
    isFailing = false;
    await world.wait(20_000);
    await act(tab, "approve");
    await world.wait(3000);
    expect(tab.said()).toEqual(["Go", "pay:done", "Paid"]);
  });

  test("writing in a chat that was deleted elsewhere gives one notice, and moves the text to a new chat", async () => {
    const { world, tab, act, open } = await chat({ history }, "Hello", "Anew");
    await act(await open(world.newBrowser()), "deleteThread", tab.state().threadId);
    await act(tab, "send", "Still there?");
    expect(tab.state()).toMatchObject({
      threadId: null,
      draft: "Still there?",
      warnings: [{ code: "thread_deleted" }],
    });
    expect([tab.errors, tab.state().storageError, tab.state().canImport]).toEqual([[], undefined, false]);
    void tab.do("send");
    await world.wait();
    expect(tab.said()).toEqual(["Still there?", "Anew"]);
  });

  test("a draft and the open thread of format version 1 are found", async () => {
    const { world, tab } = await chat({ history }, "Hello");
    const prefix = `sightline-runtime:${world.browser.localStorage["sightline-runtime:user:"]}:`;
    const { threadId } = tab.state();
    const browser = world.newBrowser();
    Object.assign(browser.localStorage, {
      [`${prefix}current`]: `"${threadId}"`,
      [`${prefix}view:${threadId}`]: '{"draft":"Old"}',
    });
    const upgraded = world.openTab(browser);
    await world.wait();
    expect(upgraded.state()).toMatchObject({ threadId, draft: "Old" });
  });
});
