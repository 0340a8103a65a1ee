// Hide something, change the page at random, and it never reaches a request without a question that says why.
// SEEDS=1-200 runs more seeds, and SEEDS=38 one of them.
import { expect } from "@playwright/test";
import fc from "fast-check";
import { postgresStorage } from "sightline/postgres";
import { blackOut, everythingStored, hideInPicture, look } from "#support/browser/hiding";
import { test } from "#support/browser/widget";
import { call, lastResult } from "#support/provider/tool-calls";
import { openDatabase } from "#support/runtime/database";

const SECRET = { name: "Zelda Quorn", amount: 48217.5, tier: "Gold" };
const IN_ANY_FORM = /zelda|quorn|\b48[.,]?217\b|48\.2k/i;
const OTHERS = ["Ada Lin", "Bo Marsh", "Cy Okafor", "Di Novak", "Ed Sato", "Flo Reyes", "Gus Tran", "Hal Berg"].map(
  (name, at) => ({ name, amount: 1234.5 + 3711 * at, tier: at % 2 ? "Gold" : "Silver" }),
);
const START = { rows: [OTHERS[0], SECRET, OTHERS[1]], format: 0, layout: "table" };

const saved = (state) => (state.rows.includes(SECRET) ? state.rows : [SECRET, ...state.rows]);
const CHANGES = {
  save: (state) => ({ rows: saved(state), typed: undefined }),
  saveAndKeep: (state) => ({ rows: saved(state) }),
  sort: ({ rows }) => ({ rows: rows.toReversed() }),
  add: ({ rows }) => ({ rows: [...OTHERS.filter((row) => !rows.includes(row)).slice(0, 1), ...rows] }),
  move: ({ layout }) => ({ layout: layout === "table" ? "cards" : "table" }),
  reformat: ({ format }) => ({ format: (format + 1) % 4 }),
  abbreviate: () => ({ format: 3 }),
  repeat: () => ({ hasLatest: true }),
  context: () => ({ sendsContext: true }),
  reload: () => ({}),
};
const story = fc.record({
  how: fc.constantFrom("typed", "box", "line"),
  format: fc.integer({ min: 0, max: 2 }),
  layout: fc.constantFrom("table", "cards"),
  isKeyed: fc.boolean(),
  rounds: fc.array(
    fc.tuple(
      fc.array(fc.constantFrom("save", "reload", ...Object.keys(CHANGES)), { minLength: 1, maxLength: 3 }),
      fc.constantFrom("read_page", "read_page", "capture_screenshot"),
    ),
    { minLength: 4, maxLength: 4 },
  ),
});

test.use({ viewport: { width: 900, height: 640 } });

const open = (chat, start, options = {}) =>
  chat.visit({ start, onServer: Boolean(options.storage) }, { name: "ledger-app", ...options });

async function reload(page, chat) {
  await page.reload();
  await expect(chat.log).toContainText("Reply");
}

function hasRed(page, data) {
  return page.evaluate(
    async (bytes) => {
      const bitmap = await createImageBitmap(new Blob([Uint8Array.fromBase64(bytes)]));
      const pen = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d");
      pen.drawImage(bitmap, 0, 0);
      const { data } = pen.getImageData(0, 0, bitmap.width, bitmap.height);
      return data.some((red, at) => at % 4 === 0 && red - Math.max(data[at + 1], data[at + 2]) > 150);
    },
    typeof data === "string" ? data : Buffer.from(data).toString("base64"),
  );
}

/** Looks at the card only if it says why they should. */
const hastyPerson = (page) => async (warning, card) => {
  if (!warning) return "Allow for this chat";
  const [picture] = await card.locator("img").evaluateAll((images) => images.map(({ src }) => src.split(",")[1]));
  const shows = picture ? await hasRed(page, picture) : IN_ANY_FORM.test(await card.textContent());
  return shows ? "Don't share" : "Allow for this chat";
};

function removeSecretLines(chat) {
  return look(chat, call("read_page"), async (_, card) => {
    for (const line of await card.getByRole("listitem").filter({ hasText: IN_ANY_FORM }).all()) {
      await line.getByRole("button").click();
    }
    return "Allow for this chat";
  });
}

const [first, last = first] = (process.env.SEEDS ?? "1-4").split("-").map(Number);
for (let seed = first; seed <= last; seed++) {
  test(`what is hidden stays hidden, or the person is asked: seed ${seed}`, async ({ page, chat }) => {
    const [{ how, rounds, ...looks }] = fc.sample(fc.noBias(story), { seed: Math.imul(seed, 0x9e3779b1), numRuns: 1 });
    let state = { ...START, ...looks, ...(how === "typed" && { typed: SECRET, rows: OTHERS.slice(0, 3) }) };
    const told = [JSON.stringify({ how, ...looks })];
    await open(chat, state);
    if (how === "line") await removeSecretLines(chat);
    else await hideInPicture(chat, page.locator(how === "typed" ? "main form" : ".Zelda"));

    for (const [changes, tool] of rounds) {
      for (const name of changes) {
        state = { ...state, ...CHANGES[name](state) };
        await page.evaluate((state) => change(state), state);
        if (name === "reload") await reload(page, chat);
      }
      const warning = await look(chat, call(tool), hastyPerson(page));
      told.push(`${changes} → ${tool}${warning ? ", asked" : ""}`);
      const { texts, images } = chat.mock.requests.at(-1);
      expect(texts.join("\n"), told.join("\n")).not.toMatch(IN_ANY_FORM);
      if (images.length > 0) expect(await hasRed(page, images.at(-1).data), told.join("\n")).toBe(false);
    }
    expect(await everythingStored(page)).not.toMatch(IN_ANY_FORM);
  });
}

test("a sorted or longer list needs no question, and a doubt only one for the same words", async ({ page, chat }) => {
  await open(chat, START);
  await hideInPicture(chat, page.locator(".Zelda"));
  const show = (more) => page.evaluate((state) => change(state), { ...START, ...more });
  await show({ rows: [...OTHERS.slice(0, 4), SECRET] });
  expect(await look(chat, call("read_page"))).toBeUndefined();
  expect(lastResult(chat)).toMatch(/Di Novak \| 12367.5 \| Gold.*\[masked] \| \[masked] \| \[masked]/s);
  await show({ rows: OTHERS });
  expect(await look(chat, call("read_page"))).toContain("Something that you hid earlier");
  expect(await look(chat, call("read_page"))).toBeUndefined();
  await show({ format: 3, layout: "cards" });
  expect(await look(chat, call("read_page"), () => "Don't share")).toContain("Something that you hid earlier");
});

test("app context and shared state go on without what is hidden, which an edit cannot overwrite", async ({
  page,
  chat,
}) => {
  await open(chat, { ...START, format: 1, sendsContext: true });
  await look(chat, call("capture_screenshot"), async (_, card) => {
    await blackOut(page.locator(".Zelda"));
    await card.getByText("The app also sends some things by itself").click();
    await expect(card).toContainText("Payments: name: Ada Lin, amount: 1234.5, tier: Silver");
    return "Share";
  });
  await reload(page, chat);
  const sent = page.waitForRequest((request) => request.method() === "POST");
  const patch = (...patch) => call("edit_payments", { patch });
  await look(chat, patch({ op: "replace", path: "/1/tier", value: "Silver" }));
  const { context, state } = (await sent).postDataJSON();
  expect(state.payments).toEqual([OTHERS[0], { name: "[masked]", amount: "[masked]", tier: "Gold" }, OTHERS[1]]);
  expect(JSON.stringify(context)).not.toMatch(IN_ANY_FORM);
  await look(chat, patch({ op: "copy", from: "/1/name", path: "/0/name" }));
  expect(lastResult(chat)).toContain("stands for a hidden value");
  expect(await page.evaluate(() => shared)).toEqual([OTHERS[0], { ...SECRET, tier: "Silver" }, OTHERS[1]]);

  // A page of the app that mounts no page hook.
  await page.evaluate((state) => change(state), { ...START, format: 1, sendsContext: true, lacksHooks: true });
  await chat.exchange("And here?", "Reply here.");
  await reload(page, chat);
  await chat.exchange("And now?", "Reply now.");
  const { tools, texts } = chat.mock.requests.at(-1);
  expect(tools).toEqual(["edit_payments"]);
  expect(texts.slice(texts.findIndex((text) => text.includes("And here?"))).join()).not.toMatch(IN_ANY_FORM);
});

test("a capture that is blacked out after a reload hides that row, and another device asks", async ({ page, chat }) => {
  const { db, close } = await openDatabase();
  await open(chat, START, { storage: postgresStorage(db) });
  await chat.exchange("Hello", "Reply.");
  await chat.button("Capture part of the page").click();
  await expect(chat.input).toBeHidden();
  await page.keyboard.press("Enter");
  await expect.poll(() => everythingStored(page)).toMatch(/waitingCaptures/);
  await expect.poll(() => everythingStored(page)).toMatch(/screenshot\./);
  await reload(page, chat);
  await chat.button("Black out").click();
  await blackOut(page.locator(".Zelda"));
  // The message is sent while the boxes are being painted, and takes the picture out of the composer at once.
  await page.evaluate(() => {
    const decode = createImageBitmap;
    const sent = new Promise((done) => addEventListener("keydown", ({ key }) => key === "Enter" && done(), true));
    window.createImageBitmap = (...picture) => sent.then(() => decode(...picture));
  });
  await chat.button("Done").click();
  expect(await look(chat, call("read_page"))).toBeUndefined();
  expect(lastResult(chat)).toMatch(/Ada Lin.*\[masked].*Bo Marsh/s);
  expect(lastResult(chat)).not.toMatch(IN_ANY_FORM);

  const device = await page.context().browser().newPage();
  await device.goto(page.url());
  await device.getByRole("button", { name: "Chat history" }).click();
  await device.getByRole("button", { name: /^Hello/ }).click();
  await expect(device.getByRole("log")).toContainText("Reply");
  chat.mock.reply(call("read_page"));
  await device.getByRole("textbox", { name: "Message" }).fill("Again");
  await device.keyboard.press("Enter");
  await expect(device.getByRole("log")).toContainText("You hid something in this chat on another device");
  await device.close();
  await close();
});
