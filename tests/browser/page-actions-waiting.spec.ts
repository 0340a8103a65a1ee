// A step waits for what it has set in motion, and for nothing else.
import { expect } from "@playwright/test";
import { button, card, click, doneIn, fill, resultOf, sendPlan } from "#support/browser/page-actions";
import { test } from "#support/browser/slow-server";

/** Grace's form stays until `show()` puts Ada's in its place. */
const records = (open) => `<button onclick="${open}">Ada</button><h1 id=who>Grace</h1>
  <label>Credit limit <input id=limit></label><button onclick="did(who.textContent + ' ' + limit.value)">Save</button>`;
const SHOW = `function show() { who.textContent = "Ada"; limit.value = "" }`;
const CHANGE_ADA = [click("Ada", "button"), fill("Credit limit", "500"), click("Save")];
const TICKER = `var clock = app.appendChild(document.createElement("p")); setInterval(() => (clock.textContent = Date.now()), 1000);`;

for (const [how, open, script = ""] of [
  ["by fetch", "get('/ada?ms=2500').then(show)"],
  [
    "by XMLHttpRequest",
    "var x = new XMLHttpRequest(); x.onload = show; x.open('GET', server + '/ada?ms=2500'); x.send()",
  ],
  [
    "several times at once",
    "for (let i = 0; i < 6; i++) get('/ada?ms=500&bodyMs=500').then((r) => r.text()).then(show)",
  ],
  ["by two requests that together outlast the limit", "get('/a?ms=5300').then(() => get('/ada?ms=5300')).then(show)"],
  ["with a slow body", "get('/ada?bodyMs=2500').then((r) => r.text()).then(show)"],
  [
    "after a change of route",
    "history.pushState(0, '', '#/ada'); setTimeout(() => get('/ada?ms=2000').then(show), 300)",
  ],
  [
    "after its code",
    "document.head.append(Object.assign(document.createElement('script'), { src: server + '/a.js?ms=2000', onload: () => get('/ada?ms=500').then(show) }))",
  ],
  [
    "behind a spinner",
    "who.ariaBusy = true; later(() => { show(); who.ariaBusy = false }, 2500)",
    "var later = setTimeout.bind(window);",
  ],
  ["by a long timer, behind a highlight", "this.style.color = 'red'; setTimeout(show, 3000)"],
  [
    "behind words that say so",
    "var p = app.appendChild(document.createElement('p')); p.append('Loading…'); later(() => { show(); p.remove() }, 2500)",
    "var later = setTimeout.bind(window);",
  ],
  [
    "after several sleeps",
    "this.style.color = 'red'; (async () => { for (let i = 0; i < 6; i++) await new Promise((go) => setTimeout(go, 300)); show() })()",
  ],
  [
    "over a busy WebSocket",
    "who.title = 1; socket.send(2500)",
    `var socket = new WebSocket(server.replace("http", "ws")); socket.onmessage = ({ data }) => data === "reply" && show();`,
  ],
  [
    "by a fetch that the app took hold of early",
    "this.style.color = 'red'; early(server + '/ada?ms=2000').then((r) => r.text()).then(show)",
    `var early = fetch.bind(window); early(server + "/list").then((r) => r.text());`,
  ],
  [
    "from the address that the page also polls",
    "this.style.color = 'red'; requestAnimationFrame(() => get('/data?ms=2500&id=ada').then(show))",
    `setInterval(() => get("/data"), 300);`,
  ],
]) {
  test(`waits for a record that loads ${how}`, async ({ app, chat, page }) => {
    await app.open(records(open), script + SHOW);
    expect(await resultOf(chat, CHANGE_ADA)).toMatch(/^All 3 steps are done/);
    expect(await doneIn(page)).toEqual(["Ada 500"]);
  });
}

test("waits for the record that the person has just opened", async ({ app, chat, page }) => {
  await app.open(records("get('/ada?ms=7000').then(show)"), SHOW);
  await expect(chat.input).toBeVisible();
  await page.getByRole("button", { name: "Ada" }).click();
  await resultOf(chat, CHANGE_ADA.slice(1));
  expect(await doneIn(page)).toEqual(["Ada 500"]);
});

test("waits for a debounced search before it selects all", async ({ app, chat, page }) => {
  await app.open(
    `<input aria-label=Search oninput="clearTimeout(t); t = setTimeout(() => get('/find?ms=600').then(() => (rows = 2)), 500)">
     <button onclick="did('Archive ' + rows)">Archive</button>`,
    "var t, rows = 5",
  );
  await resultOf(chat, [fill("Search", "Mills"), click("Archive")]);
  expect(await doneIn(page)).toEqual(["Archive 2"]);
});

test("leaves the old record alone when the next one cannot be fetched", async ({ app, chat, page }) => {
  await app.open(records("get('/ada?status=503')"));
  expect(await resultOf(chat, CHANGE_ADA)).toMatch(/^Step 1 .*unconfirmed.*503.*\nStep 2 .*did not run/);
  expect(await doneIn(page)).toEqual([]);
});

test("stops at a page that stays busy, and takes that for background when the person goes on", async ({
  app,
  chat,
  page,
}) => {
  await app.open(records("get('/ada?ms=90000').catch(() => {})"));
  expect(await resultOf(chat, CHANGE_ADA)).toMatch(
    /^Step 1 .*unconfirmed. The page was still busy.*\nStep 2 .*did not run/,
  );
  await expect(card(chat)).toContainText("The page was still busy");
  expect(await doneIn(page)).toEqual([]);
  expect(await resultOf(chat, [click("Save")])).toMatch(/^The step is done/);
});

test("is held up by no poll, long poll, open stream or endless timer, even one that the step starts", async ({
  app,
  chat,
}) => {
  await app.open(
    button(
      "Live",
      "get('/stream').then((r) => r.body.getReader().read()); (function tick() { setTimeout(tick, 300) })()",
    ) + button("Next"),
    `(async () => { for (let since = 0; ; since++) await get("/wait?ms=" + (since < 2 ? 1200 : 60000) + "&since=" + since) })().catch(() => {});
     new EventSource(server + "/stream");
     var cursor = 0; setInterval(() => get("/news?ms=1500&after=" + cursor++).catch(() => {}), 1000);`,
  );
  expect(await resultOf(chat, [click("Live"), click("Next"), click("Next"), click("Next")])).toMatch(
    /^All 4 steps are done/,
  );
});

for (const [page, script] of [
  ["ticks", TICKER],
  [
    "polls",
    `var badge = app.appendChild(document.createElement("p")); setInterval(() => get("/inbox").then(() => (badge.textContent = Date.now())), 250);`,
  ],
  [
    "marks what is clicked",
    `addEventListener("click", ({ target }) => { target.dataset.seen = Date.now(); target.classList.add("seen") });`,
  ],
  ["reports clicks", `addEventListener("click", () => post("/api/analytics") && post("/api/events"));`],
]) {
  test(`a dead button is unconfirmed on a page that ${page}`, async ({ app, chat, page }) => {
    await app.open(`<button>Pay</button>${button("Next")}`, script);
    expect(await resultOf(chat, [click("Pay"), click("Next")])).toMatch(
      /^Step 1 .*unconfirmed.*do not repeat it.*\nStep 2 .*did not run/,
    );
    await expect(card(chat).getByRole("img", { name: "Done", exact: true })).toHaveCount(0);
    await expect(card(chat)).toContainText("This step may have gone through: Click “Pay”.");
    expect(await doneIn(page)).toEqual([]);
  });
}

test("a wait_for confirms a silent step only with something that was not there before", async ({ app, chat, page }) => {
  await app.open(
    `<button onclick="later(() => app.append('Exported'), 3000)">Export</button><button>Pay</button>${button("Next")}`,
    "var later = setTimeout.bind(window)",
  );
  const exported = { action: "wait_for", name: "Exported" };
  expect(await resultOf(chat, [click("Export"), exported, click("Next")])).toMatch(/^All 3 steps are done/);
  expect(await resultOf(chat, [click("Pay"), exported, click("Next")])).toMatch(/^Step 1 .*unconfirmed/);
  expect(await doneIn(page)).toEqual(["Next"]);
});

test("a switch that flips when the server answers is clicked once", async ({ app, chat }) => {
  await app.open(
    `<button role=switch aria-checked=false onclick="post('/flip?ms=3000').then(() => (this.ariaChecked = true))">Paid</button>`,
  );
  expect(await resultOf(chat, [fill("Paid", "true")])).toMatch(/^The step is done/);
  expect(app.heard).toEqual(["POST /flip"]);
});

test("a reload between Save and its answer says that it may have gone through", async ({ app, chat, page }) => {
  await app.open(button("Save", "post('/save?ms=60000')"));
  await sendPlan(chat, [click("Save")]);
  await expect.poll(() => app.heard).toEqual(["POST /save"]);
  await page.reload();
  await expect(card(chat)).toContainText("This step may have gone through: Click “Save”.");
  await expect(card(chat)).not.toContainText("Cancelled");
});
