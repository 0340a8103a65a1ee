// The fixture is called as Playwright would call it, so that one test can record and then replay.
import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { openai } from "sightline/openai";
import { copilotFixture, createMockProvider, serveRecordings } from "sightline/testing";
import { button, click, doneIn, fill, refIn } from "#support/browser/page-actions";
import { listen, servePage } from "#support/browser/site";
import { call, resultIn } from "#support/provider/tool-calls";
import { mockRuntime } from "#support/runtime/mock-runtime";

const KEY = "sk-the-real-key";
const ASK = "Ship the order of Basil Cycles";
const row = (name) => `<tr><td>${name}<td><button onclick="did('${name}')">Pick</button>`;
const app = ({ names = ["Alder Timber", "Basil Cycles"], pick = "Pick", ship = "Ship" } = {}) =>
  `<table>${names.map(row).join("").replaceAll("Pick", pick)}</table><label>Note <input></label>${button(ship)}`;

/** Runs `job` in a new tab of this app, whose Runtime reaches its model over a socket. */
async function inApp(browser, { html, baseURL, apiKey = "none", status = "passed", ...options }, job) {
  const model = openai("gpt-6-luna", { baseURL, apiKey, headers: { "x-team": "a-private-header" } });
  const { runtime } = mockRuntime({ model, system: "A private prompt", onError() {} });
  const site = await servePage("actions-app", { api: runtime.fetch });
  const page = await browser.newPage();
  const details = { titlePath: ["orders.spec.ts", "Ships an order"], status, attach: async () => {} };
  try {
    const use = async (copilot) => {
      await page.goto(`${site.url}/?set=${encodeURIComponent(JSON.stringify({ html, defaultOpen: true }))}`);
      await job(copilot, page);
    };
    await copilotFixture(options)({ page }, use, details);
  } finally {
    await page.close();
    site.close();
  }
}

const mock = createMockProvider();
let provider;
test.beforeAll(async () => {
  provider = await listen((request) => mock.fetch(request));
});
test.afterAll(() => provider.close());

test("records a job, replays it with no key in a changed page, and says where it no longer fits", async ({ browser }, {
  outputDir: recordings,
}) => {
  const planned = (request) => ({
    ...call("act_on_page", {
      steps: [
        { action: "click", ref: refIn(resultIn(request), '"Pick"(?<=Basil.*)') },
        fill("Note", "Fragile"),
        click("Ship"),
      ],
    }),
    usage: { inputTokens: 700, outputTokens: 30, cachedInputTokens: 200 },
  });
  const usage = { inputTokens: 100, outputTokens: 5 };
  mock.reply({ ...call("read_page"), usage }, planned, { text: "It is shipped.", usage });

  async function ships(copilot, page) {
    expect(await copilot.ask(ASK)).toMatchObject({
      reply: "It is shipped.",
      modelCalls: 3,
      tokens: { input: 900, output: 40, cached: 200 },
      calls: [{ tool: "read_page" }, { tool: "act_on_page", output: expect.stringContaining("All 3 steps are done") }],
      cards: [{ type: "plan", answer: "approve", steps: [{ name: "Pick" }, { name: "Note" }, { name: "Ship" }] }],
      steps: ["Pick", "Note", "Ship"].map((name) => ({ name, status: "done", allowedBy: "person" })),
    });
    expect(await doneIn(page)).toEqual(["Basil Cycles", "Ship"]);
  }
  await inApp(browser, { html: app(), baseURL: provider.url, apiKey: KEY, recordings, record: true }, ships);

  expect(mock.requests.at(-1).headers).toMatchObject({ authorization: `Bearer ${KEY}` });
  const [file] = readdirSync(recordings);
  expect(file).toMatch(/^ships-an-order-\w+\.json$/);
  expect(readFileSync(`${recordings}/${file}`, "utf8")).not.toMatch(/real-key|private|Bearer|Alder/);

  const { baseURL, close } = await serveRecordings(recordings);
  const replay = (changes, job) => inApp(browser, { html: app(changes), baseURL, recordings }, job);
  try {
    await replay({ names: ["Basil Cycles", "Cedar Tools", "Alder Timber"] }, ships);
    await replay({ pick: "Remove" }, async (copilot, page) => {
      await expect(copilot.ask("Ship another")).rejects.toThrow(/Message 1 is "Ship another".*Record it again/);
      await expect(copilot.ask(ASK)).rejects.toThrow(
        'Reply 2, act_on_page, step 1: the page has no button "Pick" near "Basil Cycles". It has button "Remove"',
      );
      expect(await doneIn(page)).toEqual([]);
    });
    await replay({ ship: "Dispatch" }, (copilot) =>
      expect(copilot.ask(ASK)).rejects.toThrow(
        /Reply 2, act_on_page: .*"failed at step 3".*Step 3 \(click "Ship"\): failed/s,
      ),
    );
  } finally {
    close();
  }
});

test("denies as told, reports a failed turn, and records no test that fails", async ({ browser }, { outputDir }) => {
  const options = {
    html: app(),
    baseURL: provider.url,
    recordings: `${outputDir}/none`,
    record: true,
    status: "failed",
  };
  await inApp(browser, options, async (copilot, page) => {
    const shipping = call("act_on_page", { steps: [click("Ship")] });
    mock.reply(shipping, "As you like.", { error: { status: 401 } }, shipping);
    expect(await copilot.ask(ASK, { answer: "deny" })).toMatchObject({
      reply: "As you like.",
      cards: [{ type: "plan", answer: "deny" }],
      steps: [],
    });
    await expect(copilot.ask(ASK)).rejects.toThrow("The assistant failed: ");
    await expect(copilot.ask(ASK, { answer: () => true })).rejects.toThrow('is "approve" or "deny", not true');
    expect(await doneIn(page)).toEqual([]);
  });
  expect(() => readdirSync(`${outputDir}/none`)).toThrow("ENOENT");
});
