// Real engines use a Runtime with a heap of 256 MB, well and badly. `SOAK_RUNS=20000` is the full length.
import { setTimeout as sleep } from "node:timers/promises";
import { createCopilot, runtimeStorage } from "sightline/client";
import { expect, test } from "vitest";
import { z } from "zod";
import { startInstance } from "./start-instance.js";

const RUNS = Number(process.env.SOAK_RUNS ?? 400);
const ROUNDS = process.env.SOAK_RUNS ? 10 : 2;
const APPROVAL_TIMEOUT = process.env.SOAK_RUNS ? 5000 : 1500;
const PEOPLE = 12;

const SETUPS = [
  { path: "/saving", storage: runtimeStorage },
  { path: "/saving", storage: () => undefined },
  { path: "/saving", storage: runtimeStorage },
  { path: "/plain", storage: () => undefined },
];

/** After a cut the server goes on, and a message sent meanwhile would wait behind any approval that comes of it. */
async function atRest(state) {
  while (state().status !== "idle") await sleep(20);
}

async function whileStreaming({ copilot, state }, act) {
  const count = state().messages.length;
  const sending = copilot.send("Do: slow");
  let hasEnded = false;
  void sending.then(() => (hasEnded = true));
  while (state().messages.length < count + 2 && !hasEnded) await sleep(10);
  act();
  await sending;
}

async function whenAsked({ copilot, state }, answer) {
  await copilot.send("Do: refund");
  await atRest(state);
  if (state().tickets[0]) await answer(state().tickets[0]);
}

const ask = (what) => (chat) => chat.copilot.send(`Do: ${what}`);
const TURNS = [
  ...["text", "lookup", "note", "fail", "error", "break"].map(ask),
  (chat) => whileStreaming(chat, chat.copilot.stop),
  (chat) => whileStreaming(chat, chat.cut),
  (chat) => whenAsked(chat, chat.copilot.approve),
  (chat) => whenAsked(chat, chat.copilot.deny),
  (chat) => whenAsked(chat, (call) => Promise.all([chat.copilot.approve(call), sleep(20).then(chat.copilot.stop)])),
];

test("after runs of every kind, the heap and the ticket rows are level", { timeout: 0 }, async () => {
  const { port, died, measure } = await startInstance(APPROVAL_TIMEOUT);
  const errors = new Set();
  let runs = 0;
  let chats = 0;

  function openChat(number) {
    const { path, storage } = SETUPS[number % SETUPS.length];
    let line;
    const copilot = createCopilot({
      runtimeUrl: `http://127.0.0.1:${port}${path}`,
      storage: storage(),
      headers: { "x-user": `user-${number}` },
      fetch(url, init) {
        if (!url.endsWith(path)) return fetch(url, init);
        runs++;
        line = new AbortController();
        return fetch(url, { ...init, signal: AbortSignal.any([init.signal, line.signal]) });
      },
      onError: ({ code }) => errors.add(code),
      onWarning() {},
    });
    copilot.registerTool("note", { description: "A tool", parameters: z.object({}), execute: () => "Noted." });
    return { copilot, state: copilot.store.getState, cut: () => line.abort() };
  }

  /** Five turns. Some chats end with an approval that nobody answers, and some of those are deleted. */
  async function haveChat(number) {
    const chat = openChat(number);
    const turns = [0, 1, 2, 3, 4].map((at) => TURNS[(number * 7 + at * 3) % TURNS.length]);
    for (const turn of number % 3 ? [...turns, ask("refund")] : turns) {
      const watch = new AbortController();
      const jammed = sleep(60_000, true, watch).catch(() => false);
      const isJammed = await Promise.race([
        atRest(chat.state)
          .then(() => turn(chat))
          .then(() => watch.abort()),
        jammed,
      ]);
      if (!isJammed) continue;
      const { status, queue, tickets, error } = chat.state();
      console.log("Jammed:", number, turns.indexOf(turn), JSON.stringify({ status, queue, tickets, error }));
      errors.add("jammed");
      break;
    }
    if (number % 3 === 1) await chat.copilot.deleteThread(chat.state().threadId);
    chat.copilot.dispose();
  }

  const samples = [];
  for (let round = 1; round <= ROUNDS; round++) {
    async function person() {
      while (runs < (RUNS * round) / ROUNDS) await haveChat(chats++);
    }
    await Promise.race([Promise.all(Array.from({ length: PEOPLE }, person)), died]);
    const abandoned = openChat(1);
    await ask("refund")(abandoned).finally(abandoned.copilot.dispose);
    const { ticketRows: rowsInUse } = await measure();
    // A sweep follows a run, once the approvals have expired.
    await sleep(APPROVAL_TIMEOUT + 200);
    for (const number of [1, 3]) {
      const { copilot } = openChat(number);
      await copilot.send("Do: text").finally(copilot.dispose);
    }
    let sample = await measure();
    for (let waited = 0; sample.ticketRows && waited < 20; waited++) sample = await sleep(100).then(measure);
    samples.push({ ...sample, rowsInUse });
    if (process.env.SOAK_RUNS) console.log(JSON.stringify({ runs, chats, ...samples.at(-1) }));
  }

  const [first, last] = [samples[0], samples.at(-1)];
  expect(Object.keys(last.outcomes).sort()).toEqual(["done", "failed", "stopped", "waiting"]);
  const caused = ["provider_error", "stream_interrupted", "network_error", "approval_expired", "thread_busy"];
  expect([...errors].filter((code) => !caused.includes(code))).toEqual([]);
  expect(samples.map(({ ticketRows }) => ticketRows)).toEqual(samples.map(() => 0));
  expect(samples.some(({ rowsInUse }) => rowsInUse > 0)).toBe(true);
  // Compiled code takes up to this much more. Requests that stayed would take twice that.
  expect(last.heap - first.heap).toBeLessThan(4_000_000);
});
