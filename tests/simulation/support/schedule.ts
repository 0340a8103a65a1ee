// One seeded schedule: two tabs on one thread, beside two spare ones, under random actions and faults.
import { createRandom } from "./clock.js";
import { createReferee } from "./referee.js";
import { createWorld, TOOLS } from "./world.js";

const ACTIONS = 20;

const SETUPS = [
  { history: "server", devices: 1 },
  { history: "browser", database: true },
  { history: "server", devices: 2 },
  { history: "browser", database: false },
];

/** Gives what went wrong, with the actions that led to it. Undefined if nothing did. */
export async function runSchedule(seed, { adapter, tally = {} } = {}) {
  const setup = SETUPS[seed % SETUPS.length];
  const referee = createReferee(setup.history);
  const regenerated = new Set();
  const sent = [];
  const log = [];
  const spares = [];
  const deleted = new Set();
  /** The last title that each browser gave the thread. */
  const titles = new Map();
  let isCalm = true;
  let outageEndedAt = 0;

  async function* reply(question, steps) {
    // The same question gets the same calls, as from a model at temperature 0.
    const choice = createRandom(seed * 1000 + Number(question.slice(1, -1)) * 10 + steps);
    const length = !isCalm && choice.chance(steps ? 0.3 : 0.85) ? choice.between(1, 3) : 0;
    const made = Array.from({ length }, (_, at) => ({
      name: choice.pick(Object.keys(TOOLS)),
      id: `c${referee.calls.size + at}`,
    }));
    referee.noteStep(made, !regenerated.has(question) && `${question}/${steps}`);
    for (const event of [
      { type: "text", delta: "Well, " },
      { type: "text", delta: "yes." },
      ...made.map((call) => ({ type: "tool-call", ...call })),
    ]) {
      await clock.sleep(random.between(10, 300));
      if (!isCalm && random.chance(0.015)) return yield { type: "finish", reason: "cut" };
      yield event;
    }
  }

  function respond(request) {
    referee.checkRequest(request);
    const at = request.messages.findLastIndex(({ role, text }) => role === "user" && /^Q\d+\.$/.test(text));
    return reply(
      request.messages[at].text,
      request.messages.slice(at).filter(({ role }) => role === "assistant").length,
    );
  }

  const world = createWorld({ seed, ...setup, adapter, respond, onRun: referee.onRun });
  const { clock, random, database, servers } = world;
  world.toolTime = () => random.pick([5, 50, 300, 2000]);
  const onState = (state) => referee.checkScreen(state, false);
  const isIdle = (tab) => tab.state().status === "idle";

  function send(tab) {
    sent.push(`Q${sent.length}.`);
    void tab.do("send", sent.at(-1));
  }

  function answer(tab, approved) {
    const {
      tickets: [ticket],
      consents: [consent],
    } = tab.state();
    if (ticket) {
      // Approving a call that only asks for consent later is no consent.
      referee.noteAnswer(ticket.toolCallId, approved && referee.calls.get(ticket.toolCallId).name !== "peek", tab);
      void tab.do(approved ? "approve" : "deny", ticket);
    } else if (consent) {
      referee.noteAnswer(consent.content, approved);
      tab.page.run(() => consent.answer({ share: approved }));
    }
  }

  function later(work) {
    clock.schedule(clock.world, work, random.pick([100, 1000, 3000, 5000, 20_000]));
  }

  function stop(tab) {
    referee.noteStop();
    tab.do("stop");
  }

  function rename(tab) {
    titles.set(tab.browser, `Title ${log.length}`);
    void tab.do("renameThread", threadId, titles.get(tab.browser));
  }

  function deleteSpare(tab) {
    const id = random.pick(spares);
    deleted.add(id);
    void tab.do("deleteThread", id);
  }

  /** The database or the network fails just before, and the person may reload while it is down. */
  const inOutage = (act) => async (tab) => {
    actions[random.pick(["outage", "offline"])].act(tab);
    act(tab);
    if (random.chance(0.5)) return;
    await world.wait(random.pick([3, 150, 1000]));
    actions.reload.act(tab);
  };

  const showsThread = (state) => state.threadId === threadId && state.status !== "loading";
  const isAsked = ({ tickets, consents }) => tickets.length + consents.length > 0;
  /** Each is drawn by its `weight`, among those that the screen offers. */
  const actions = {
    send: { weight: 3, act: send },
    approve: { weight: 8, offered: isAsked, act: (tab) => answer(tab, true) },
    "approve in both": { weight: 2, offered: isAsked, act: () => tabs.map((tab) => answer(tab, true)) },
    deny: { weight: 3, offered: isAsked, act: (tab) => answer(tab, false) },
    "approve, then stop": {
      weight: 1.5,
      offered: ({ tickets }) => tickets.length,
      takesTime: true,
      async act(tab) {
        answer(tab, true);
        await world.wait(random.pick([0, 3, 15, 40, 150, 400]));
        stop(tab);
      },
    },
    "answer in an outage": {
      weight: 1.5,
      offered: isAsked,
      takesTime: true,
      act: inOutage((tab) => answer(tab, random.chance(0.5))),
    },
    rename: { weight: 0.5, offered: showsThread, act: rename },
    "rename in an outage": { weight: 0.5, offered: showsThread, takesTime: true, act: inOutage(rename) },
    "delete in an outage": { weight: 0.5, offered: showsThread, takesTime: true, act: inOutage(deleteSpare) },
    respond: {
      weight: 1,
      offered: ({ tickets }) => tickets.length,
      act: (tab) => tab.do("respond", tab.state().tickets[0], { approved: false }).catch(() => {}),
    },
    stop: { weight: 1, offered: ({ status }) => status === "running", act: stop },
    retry: { weight: 8, offered: ({ error }) => error, act: (tab) => tab.do("retry") },
    continue: { weight: 5, offered: ({ canContinue }) => canContinue, act: (tab) => tab.do("continueReply") },
    regenerate: {
      weight: 0.5,
      offered: ({ status, messages }) => status === "idle" && messages.length,
      act(tab) {
        const question = tab.state().messages.findLast(({ role }) => role === "user");
        regenerated.add(question.content[0].text);
        void tab.do("regenerate", question.id);
      },
    },
    focus: { weight: 1, act: (tab) => tab.page.fire("focus") },
    reload: {
      weight: 1,
      act(tab) {
        referee.noteDeath(tab.page, clock.now(), false);
        tab.reload();
      },
    },
    cut: {
      weight: 2,
      offered: ({ status }) => status === "running",
      act: (tab) => tab.cut(random.pick([0, 1000, 30_000])),
    },
    offline: {
      weight: 0.5,
      act(tab) {
        tab.setOffline(true);
        later(() => tab.setOffline(false));
      },
    },
    restart: {
      weight: 0.5,
      act() {
        const at = random.between(0, 1);
        // A silent call is given up only after 10 seconds, and another may be queued behind it.
        const wasCutOff = !!database.fault || clock.now() < outageEndedAt + 21_000;
        referee.noteDeath(servers.instances[at], clock.now(), wasCutOff);
        servers.restart(at);
      },
    },
    outage: {
      weight: 0.5,
      act() {
        database.fault = random.pick(["down", "silent"]);
        later(endOutage);
      },
    },
  };

  function draw(tab) {
    const offered = Object.entries(actions).filter(([, action]) => !action.offered || action.offered(tab.state()));
    return random.pick(offered.flatMap(([name, { weight }]) => Array(weight * 2).fill(name)));
  }

  function endOutage() {
    if (database.fault) outageEndedAt = clock.now();
    database.fault = undefined;
  }

  async function stored() {
    const threads = await database.adapter.listThreads(world.userId, { limit: 50 });
    const rows = await Promise.all(threads.map(({ id }) => world.savedMessages(id)));
    if (setup.history === "browser" && threads.length) referee.fail("The server keeps a browser's chat");
    return JSON.stringify([rows, tabs.map(({ browser, page }) => [browser.localStorage, page.globals.sessionStorage])]);
  }

  async function checkMessages() {
    const held = (await stored()) + JSON.stringify(tabs.map((tab) => tab.state()));
    for (const text of sent) if (!held.includes(text)) referee.fail(`The message ${text} is lost`);
  }

  async function checkThreads() {
    for (const tab of tabs) void tab.do("loadThreads");
    await world.wait(1000);
    const lists = tabs.map((tab) => tab.state().threads);
    if (setup.history === "server") lists.push(await database.adapter.listThreads(world.userId, { limit: 50 }));
    for (const list of lists) {
      for (const id of spares) {
        if (list.some((thread) => thread.id === id) === deleted.has(id))
          referee.fail(deleted.has(id) ? "A deleted chat is back" : "A chat is lost");
      }
      const title = list.find(({ id }) => id === threadId)?.title;
      if (titles.size && ![...titles.values()].includes(title)) referee.fail(`A rename is undone: ${title}`);
    }
  }

  /** Once all is well again, the tabs come to rest by themselves, agree, and can go on. */
  async function calmDown() {
    isCalm = true;
    endOutage();
    for (const tab of tabs) tab.setOffline(false);
    await world.wait(22_000);
    for (let round = 0; !tabs.every(isIdle) && round < 20; round++) {
      for (const tab of tabs) if (tab.state().consents.length) answer(tab, true);
      await world.wait(4000);
    }
    if (!tabs.every(isIdle)) return referee.fail("A tab never comes to rest");
    for (const tab of tabs) tab.page.fire("focus");
    await world.wait(1000);
    for (const tab of tabs) if (isIdle(tab) && setup.history === "server") referee.checkScreen(tab.state(), true);

    for (const tab of tabs) void tab.do("switchThread", threadId);
    await world.wait(1000);
    // A message that one tab has queued behind an approval goes out after the other's.
    tabs.forEach(stop);
    send(tabs[0]);
    await clock.advance(25_000, () => tabs.every(isIdle));
    tabs[1].page.fire("focus");
    await world.wait(1000);
    for (const tab of tabs) {
      const said = tab.said().slice(-2).join(" ");
      if (said !== `${sent.at(-1)} Well, yes.`)
        referee.fail(`The chat does not go on: ${said} ${tab.state().error ?? ""}`);
      if (tab.state().storageError) referee.fail(`An alert stays: ${tab.state().storageError}`);
    }
    if (`${tabs[0].said()}` !== `${tabs[1].said()}`)
      referee.fail(`The tabs differ:\n${tabs[0].said()}\n${tabs[1].said()}`);
    await checkMessages();
    await checkThreads();
    referee.checkResults(await stored());
  }

  const tabs = [world.openTab(world.browser, { onState })];
  for (const text of ["Q900.", "Q901."]) {
    void tabs[0].do("send", text);
    await world.wait(1000);
    spares.push(tabs[0].state().threadId);
    void tabs[0].do("newThread");
    await world.wait(100);
  }
  send(tabs[0]);
  await world.wait(2000);
  const { threadId } = tabs[0].state();
  tabs.push(world.openTab(setup.devices === 2 ? world.newBrowser() : world.browser, { onState }));
  void tabs[1].do("switchThread", threadId);
  await world.wait(500);
  isCalm = false;

  for (let count = 0; count < ACTIONS && !referee.faults.length; count++) {
    const at = random.between(0, 1);
    const name = draw(tabs[at]);
    log.push(
      `${(clock.now() % 1e6).toFixed()} ms, tab ${at}: ${name}, at ${tabs[at].state().status} ${tabs[at].said().slice(-4)}`,
    );
    const acting = actions[name].act(tabs[at]);
    if (actions[name].takesTime) await acting;
    await world.wait(random.pick([0, 3, 15, 40, 150, 400, 1000, 1000, 3000]));
    await checkMessages();
    tabs.forEach(referee.checkAnswers);
  }
  if (!referee.faults.length) await calmDown();

  for (const { refusal } of world.mock.requests)
    if (refusal) referee.fail(`The provider refused a request: ${refusal}`);
  for (const [name, count] of Object.entries({
    actions: log.length,
    requests: world.mock.requests.length,
    runs: world.runs.length,
  })) {
    tally[name] = (tally[name] ?? 0) + count;
  }
  const steps = [...referee.calls.values()].map(
    ({ id, name, run }) => `${id} ${name}${run ? ` at ${(run.startedAt % 1e6).toFixed()}` : ""}`,
  );
  return (
    referee.faults[0] &&
    [`Seed ${seed} (${JSON.stringify(setup)}): ${referee.faults[0]}`, ...log, steps.join(", ")].join("\n")
  );
}
