// How a job of the scorecard runs. The variables are in CONTRIBUTING.md.
import { test as base, expect } from "@playwright/test";
import { copilotFixture, createMockProvider, replayFrom } from "sightline/testing";
import { withReferences } from "#support/browser/page-actions";
import { modelOn } from "#support/provider/models";
import { call, resultIn } from "#support/provider/tool-calls";
import { serviceNamed } from "../../live/services.js";

const { LIVE_SERVICE, BROKEN, RECORD, REPLAY } = process.env;
const ALL_DONE = /^(The step is|All \d+ (steps|rows) are) done/;
const isScripted = !LIVE_SERVICE && !REPLAY;

/** A scripted reply. A step's `ref` is a pattern for its line in the last result. */
export const plan =
  (...steps) =>
  (request) =>
    call("act_on_page", { steps: steps.some(({ ref }) => ref) ? withReferences(steps, resultIn(request)) : steps });
export const read = call("read_page");
export const fileIn = ({ texts }) => /\[Attachment "[^"]+", id ([^\]]+)\]/.exec(texts.join("\n"))[1];

export const scorecard = base.extend({
  copilot: copilotFixture({ recordings: RECORD ?? REPLAY, record: Boolean(RECORD) }),
  assistant: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const assistant = { script: [] };
      const scripted = (request) => {
        const reply = assistant.script.shift() ?? "That is all.";
        return typeof reply === "function" ? reply(request) : reply;
      };
      const mock = createMockProvider({ respond: REPLAY ? replayFrom(REPLAY) : scripted, keepRequests: false });
      assistant.model = LIVE_SERVICE ? serviceNamed(LIVE_SERVICE).model() : modelOn(mock, "responses");
      await use(assistant);
    },
    { scope: "worker" },
  ],
});

/**
 * The body of a test that has an `app` fixture. A job has:
 * - `at`, where the app is opened, and `ask`, `files` and `answer`, as for `copilot.ask`;
 * - `check(app)`, which reads the app's own state, and holds for any way in which a model does the job;
 * - `breakApp(app)`, a fault of the app that `check` must notice;
 * - `script`, the replies that stand in for a model, and `refusals`, how many of their plans the app refuses.
 */
export const job =
  ({ at, ask, files, answer, script, refusals = 0, check, breakApp }) =>
  async ({ app, assistant, copilot, page }) => {
    const uncaught = [];
    page.on("pageerror", (error) => uncaught.push(error.message));
    assistant.script = [...script];
    if (BROKEN) await breakApp(app);
    await app.open(at);
    const result = await copilot.ask(ask, { files, answer });
    if (BROKEN) {
      // A failed assertion, since any other error would be the test's own.
      await expect((async () => check(app))(), "the job fails in a broken app").rejects.toHaveProperty("matcherResult");
      return;
    }
    await check(app);
    expect(uncaught).toEqual([]);
    if (isScripted) expectSmooth(result, script, refusals);
  };

/** A script is a right way to do its job, so nothing else in it may fail, and no plan may ask twice. */
function expectSmooth({ calls, cards, modelCalls, steps }, script, refusals) {
  const plans = calls.filter(({ tool }) => tool === "act_on_page");
  const denied = cards.filter(({ answer }) => answer === "deny");
  expect(modelCalls).toBe(script.length + 1);
  expect(calls.filter(({ error }) => error)).toHaveLength(denied.length);
  expect(cards.filter(({ type }) => type === "plan" || type === "pause")).toHaveLength(plans.length);
  expect(plans.map(({ output }) => output).filter((output) => !ALL_DONE.test(output))).toHaveLength(refusals);
  expect(steps.filter(({ status }) => status !== "done")).toMatchObject(Array(refusals).fill({ status: "failed" }));
}
