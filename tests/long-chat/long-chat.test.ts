import fc from "fast-check";
import { deserializeThread } from "sightline";
import { postgresStorage } from "sightline/postgres";
import { tool } from "sightline/server";
import { afterAll, describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { formats } from "#support/provider/models";
import { calls } from "#support/provider/tool-calls";
import { openDatabase } from "#support/runtime/database";
import { imageOutput, png } from "#support/runtime/loop";
import { measurePrefix } from "../../apps/bench/long-chat/prefix.js";
import { playChat } from "../../apps/bench/long-chat/turn-cost.js";
import { asksForSummary, everything, filler, openChat, refusal } from "./open-chat.js";

const { db, close } = await openDatabase();
afterAll(close);
vi.setConfig({ testTimeout: 600_000 });

async function talk(chat, turns, characters = 600) {
  for (let turn = 0; turn < turns; turn++) await chat.say(filler(characters));
}

describe.each([
  ["the browser", undefined],
  ["the server", postgresStorage(db)],
])("when %s keeps the chat", (_, storage) => {
  test("200 turns through an 8k window show no error, and keep what the first turn said", async () => {
    const chat = openChat({ window: 8000, storage });
    chat.copilot.addContext({ description: "Page", value: "Orders" });
    await chat.say("Remember FACT-1.");
    await talk(chat, 199);

    expect(chat.refusals()).toEqual([]);
    expect(chat.state().messages).toHaveLength(400);
    expect(chat.summaries().length).toBeGreaterThan(3);
    expect(chat.mock.requests.filter(asksForSummary)).toHaveLength(chat.summaries().length);
    expect(everything(chat.lastRequest())).toMatch(/Page: Orders.*Summary\. FACT-1/s);
    expect(everything(chat.lastRequest())).not.toContain("Remember");
    expect(chat.lastRequest().system).toBe("");
    expect(deserializeThread(await chat.copilot.exportThreads()).messages).toEqual(chat.state().messages);
  });

  test("a turn costs no more late in a chat than early", async () => {
    const costs = await playChat({ turns: 120, db: storage && db, contextTokens: 4000 });
    for (const measure of ["bytesUploaded", "rowsRead"]) {
      const most = (from, to) => Math.max(...costs.slice(from, to).map((cost) => cost[measure]));
      expect(most(80, 120)).toBeLessThanOrEqual(most(0, 40) * 1.2);
    }
  });

  test.each([
    ["paste", (chat, text) => chat.say(text)],
    ["file", (chat, text) => chat.copilot.attach([new File([text], "a.csv")]).then(() => chat.say())],
    [
      "tool result",
      (chat, text) => {
        chat.addTool("export", () => ({ text }));
        chat.script.replies.push(calls("export"));
        return chat.say("Export");
      },
    ],
  ])("one huge %s is cut, and the turns before it stay", async (_, bring) => {
    const chat = openChat({ window: 8000, storage });
    for (let turn = 0; turn < 16; turn++) await chat.say(`Turn ${turn}.`);
    await bring(chat, `START ${filler(100_000)} MIDDLE ${filler(100_000)} END`);

    const first = chat.lastRequest();
    expect(everything(first)).toMatch(/Turn 0\..*Turn 15\..*START.*was left out.*END/s);
    expect(everything(first)).not.toContain("MIDDLE");
    expect(chat.state().leftOut.cuts).toEqual([{ id: chat.state().messages.at(-2).id, keep: expect.any(Number) }]);
    expect(chat.state().warnings).toMatchObject([{ code: "text_cut" }]);
    await chat.say("Thanks");
    expect(chat.lastRequest().messages.slice(0, first.messages.length)).toEqual(first.messages);
    expect(chat.mock.requests.filter((request) => request.refusal || asksForSummary(request))).toEqual([]);
  });

  test("twelve large results of one step are cut, and the turns before them stay", async () => {
    const chat = openChat({ window: 128_000, storage });
    await chat.say("Remember FACT-1.");
    chat.addTool("export", () => Array(61_500).fill(7));
    chat.script.replies.push(calls(...Array(12).fill("export")));
    await chat.say("Export");
    await chat.say("And now?");
    expect(chat.refusals()).toEqual([]);
    expect(everything(chat.lastRequest())).toContain("FACT-1");
  });

  test("a server tool still gets a file that a summary covers", async () => {
    const read = tool({
      description: "Read",
      parameters: z.object({ id: z.string() }),
      execute: async ({ id }, { getAttachment }) => new TextDecoder().decode((await getAttachment(id)).bytes),
    });
    const chat = openChat({ window: 2000, storage, runtime: { tools: { read } } });
    await chat.copilot.attach([new File(["The contents"], "notes.txt")]);
    await chat.say();
    await talk(chat, 25);
    expect(everything(chat.lastRequest())).not.toContain("The contents");
    const [, id] = /"notes.txt", id (\w+)/.exec(everything(chat.lastRequest()));

    chat.script.replies.push({ toolCalls: [{ name: "read", args: { id } }] });
    await chat.say("Read it");
    expect(chat.lastRequest().messages.at(-1).text).toBe("The contents");
  });

  test("a summary belongs to its branch", async () => {
    const chat = openChat({ window: 2000, storage });
    await chat.say("FACT-1");
    await chat.say("FACT-2");
    await talk(chat, 25);
    const [, , second] = chat.state().messages;
    await chat.copilot.edit(second.id, "Otherwise");
    expect(chat.lastRequest().texts).toEqual(["FACT-1", "Noted.", "Otherwise"]);

    chat.copilot.switchBranch(second.id);
    await chat.say("Back");
    expect(everything(chat.lastRequest())).toContain("Summary. FACT-1 FACT-2");
  });

  test("if summarising fails, the chat goes on while it fits, and then offers a way on that can be undone", async () => {
    const chat = openChat({ window: 2000, storage });
    const { summarize } = chat.script;
    chat.script.summarize = () => refusal("Down", 503);
    await chat.say("FACT-1");
    await talk(chat, 11);
    expect(chat.state().warnings).toMatchObject([{ code: "summary_failed" }]);
    await expect(talk(chat, 5)).rejects.toMatchObject({ code: "context_overflow" });
    expect(chat.state().recovery).toBe("omit-turns");
    await chat.copilot.recover();
    expect(chat.state()).toMatchObject({ error: undefined, omit: { turnsBefore: expect.any(String) } });
    expect(everything(chat.lastRequest())).not.toContain("FACT-1");

    chat.script.summarize = summarize;
    chat.copilot.restoreOmitted("turns");
    await chat.say("And now?");
    expect(everything(chat.lastRequest())).toContain("Summary. FACT-1");
  });

  test("a refusal that we cannot read has ways on, ending in a summary", async () => {
    const chat = openChat({ storage });
    chat.addTool("look", () => png(), { toModelOutput: imageOutput });
    chat.script.replies.push({ reasoning: "THOUGHT", ...calls("look") });
    await chat.say("POISON FACT-1");
    chat.script.reply = (request) => (everything(request).includes("POISON") ? refusal("Code 7731") : "Fine.");
    await chat.copilot.send("Next");
    expect(chat.errors[0].providerMessage).toBe("Code 7731");

    expect(chat.state().recovery).toBe("omit-files");
    await chat.copilot.recover();
    expect(chat.lastRequest().images).toEqual([]);
    expect(everything(chat.lastRequest())).not.toContain("THOUGHT");
    expect(chat.state().recovery).toBe("summarize");
    await chat.copilot.recover();
    await chat.say("More");
    expect(everything(chat.lastRequest())).toMatch(/Summary\. FACT-1.*Next.*More/s);
    expect(chat.summaries()).toHaveLength(1);
  });
});

test.each(formats)("on %s a window that proves smaller costs one refusal", async (transport) => {
  const chat = openChat({ window: 3000, transport, model: { contextTokens: undefined } });
  await chat.say("FACT-1");
  await talk(chat, 50);
  expect(chat.refusals()).toHaveLength(1);
  expect(everything(chat.lastRequest())).toContain("FACT-1");
});

test("a huge paste reaches a model whose small window nobody stated", async () => {
  const chat = openChat({ window: 4000, model: { contextTokens: undefined } });
  await chat.say(`${filler(300_000)} What is this?`);
  expect(everything(chat.lastRequest())).toContain("What is this?");
});

test("Ollama, which would cut silently, forgets nothing", async () => {
  const chat = openChat({ window: 2048, transport: "ollama", service: "ollama", model: { contextTokens: undefined } });
  await chat.say("FACT-1");
  await talk(chat, 40);
  expect(chat.mock.requests.filter((request) => !everything(request).includes("FACT-1"))).toEqual([]);
});

test("the provider's count decides that the window is full", async () => {
  const chat = openChat();
  await chat.say("FACT-1");
  chat.script.replies.push({ text: "Noted.", usage: { inputTokens: 120_000 } });
  for (const text of ["Two", "Three", "Four"]) await chat.say(text);
  expect(chat.summaries()).toMatchObject([{ text: "Summary. FACT-1" }]);
});

test("a chat that is far past the window is summarised in pieces", async () => {
  const initialMessages = Array.from({ length: 60 }, (_, at) => ({
    role: at % 2 ? "assistant" : "user",
    content: `FACT-${at} ${filler(1000)}`,
  }));
  const chat = openChat({ window: 4000, client: { initialMessages } });
  await chat.say("Go on");
  expect(chat.refusals()).toEqual([]);
  expect(new Set(everything(chat.lastRequest()).match(/FACT-\d+/g)).size).toBe(60);
  expect(chat.reports[0].usage.inputTokens).toBeGreaterThan(15_000);
});

test.each([
  ["is cut off", { text: "Summary. FACT-1", finish: "length" }],
  ["runs on", { text: ["Summary. FACT-1", ...Array(500).fill(" and so on, and on"), " FACT-2"] }],
])("a summary that %s is made again, shorter, or not used", async (_, bad) => {
  const said = (content) => ["user", "assistant"].map((role) => ({ role, content }));
  const initialMessages = [...said(`FACT-1 ${filler(3400)}`), ...said(`FACT-2 ${filler(3400)}`)];
  const chat = openChat({ window: 4000, client: { initialMessages } });
  const { summarize } = chat.script;
  chat.script.summarize = () => bad;
  await chat.say("Go on");
  expect([chat.summaries(), chat.state().warnings[0].code]).toEqual([[], "summary_failed"]);

  const words = ({ system }) => Number(/(\d+) words/.exec(system)[1]);
  const first = words(chat.mock.requests[0]);
  chat.script.summarize = (request) => (words(request) < first ? summarize(request) : bad);
  await chat.say("Again");
  expect(chat.summaries()).toMatchObject([{ text: "Summary. FACT-1 FACT-2" }]);
});

test.each(formats)("on %s, a model with a low limit on its output can still summarise", async (transport) => {
  const chat = openChat({ window: 4096, transport, model: { maxOutputTokens: 100 } });
  await talk(chat, 12, 2000);
  expect(chat.refusals()).toEqual([]);
  expect(chat.summaries()).not.toEqual([]);
});

test("a chat of very short messages is summarised by their number", async () => {
  const initialMessages = Array.from({ length: 800 }, (_, at) => ({
    role: at % 2 ? "assistant" : "user",
    content: "k",
  }));
  const chat = openChat({ client: { initialMessages } });
  await chat.say("Go on");
  expect(chat.lastRequest().messages.length).toBeLessThan(250);
});

test("Stop during a summary leaves the chat as it was", async () => {
  const chat = openChat({ window: 2000 });
  chat.script.summarize = () => new Promise(() => chat.copilot.stop());
  while (!chat.mock.requests.some(asksForSummary)) await talk(chat, 1);
  expect(chat.state().messages.at(-1).role).toBe("user");
  expect(chat.summaries()).toEqual([]);
});

test("a reply that is stopped keeps the summary that preceded it", async () => {
  const initialMessages = ["user", "assistant"].map((role) => ({ role, content: filler(3300) }));
  const chat = openChat({ window: 2000, client: { initialMessages } });
  chat.script.replies.push(
    (async function* () {
      yield { type: "text", delta: "Well" };
      await new Promise(() => {});
    })(),
  );
  const sending = chat.copilot.send("Go on");
  await vi.waitUntil(() => chat.state().messages.length === 4, 20_000);
  chat.copilot.stop();
  await sending;
  expect(chat.state().messages.at(-1)).toMatchObject({ finishReason: "stopped", summary: { text: "Summary." } });
});

test("old values of a changing draft leave in batches, and the newest is always sent", async () => {
  const chat = openChat();
  let turn = 0;
  chat.copilot.addContext({ description: "Draft", value: () => `DRAFT-${turn} ${filler(12_000)}` });
  while (++turn <= 20) await chat.say("Better?");
  const drafts = chat.mock.requests.map((request) => everything(request).match(/DRAFT-\d+/g));
  expect(drafts.map(({ length }) => length)).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 1, 2, 3, 4, 5, 6, 7, 8, 9, 1, 2]);
  expect(drafts.at(-1)).toEqual(["DRAFT-19", "DRAFT-20"]);
  expect(chat.bodies.at(-1).length).toBeLessThan(60_000);
});

test("superseded outlines and screenshots go before anything is summarised, and tools can tell", async () => {
  const chat = openChat({ window: 8000 });
  const ids = [];
  let stillSent;
  chat.addTool("read_page", (_, { toolCallId, isInRequest }) => {
    stillSent = ids.map(isInRequest);
    return `OUTLINE-${ids.push(toolCallId)} ${filler(3000)}`;
  });
  chat.addTool("capture_screenshot", () => png(), { toModelOutput: imageOutput });
  for (let turn = 0; turn < 5; turn++) {
    chat.script.replies.push(calls("read_page", "capture_screenshot"));
    await chat.say("Look");
  }
  expect(chat.summaries()).toEqual([]);
  expect(everything(chat.lastRequest()).match(/OUTLINE-\d/g)).toEqual(["OUTLINE-4", "OUTLINE-5"]);
  expect(chat.lastRequest().images).toHaveLength(2);
  expect(chat.state().leftOut.files).toHaveLength(3);
  expect(stillSent).toEqual([false, false, false, true]);
});

test("over 60 turns of changing context, outlines and screenshots, 80% of input is cached", async () => {
  const { prefixShare, cachedShare } = await measurePrefix();
  expect(prefixShare).toBeGreaterThan(0.8);
  expect(cachedShare).toBeGreaterThan(0.8);
});

test("any chat fits a small window, with its latest question and context, and whole calls", async () => {
  const size = fc.oneof(fc.nat(300), fc.nat(4000), fc.nat(40_000));
  const turn = fc.record({
    question: size,
    context: size,
    results: fc.array(size, { maxLength: 6 }),
    reply: fc.nat(1500),
  });
  const chats = fc.tuple(fc.constantFrom(...formats), fc.array(turn, { minLength: 4, maxLength: 10 }));

  async function play([transport, turns]) {
    const chat = openChat({ window: 4000, transport });
    let context;
    const sizes = [];
    chat.copilot.addContext({ description: "Page", value: () => context });
    chat.addTool("fetch", () => filler(sizes.shift()));
    for (const [at, { question, results, reply, ...turn }] of turns.entries()) {
      context = `CONTEXT-${at} ${filler(turn.context)}`;
      sizes.push(...results);
      chat.script.replies.push(...results.map(() => calls("fetch")), `Well. ${filler(reply)}`);
      await chat.say(`QUESTION-${at} ${filler(question)}`);
      expect(everything(chat.lastRequest())).toMatch(new RegExp(`CONTEXT-${at}.*QUESTION-${at}`, "s"));
    }
    expect(chat.refusals()).toEqual([]);
  }

  await fc.assert(fc.asyncProperty(chats, play), { seed: 20261230, numRuns: Number(process.env.HISTORY_RUNS ?? 15) });
});
