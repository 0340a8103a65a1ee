import { expect } from "@playwright/test";
import { withFullRows } from "../../../packages/server/src/testing/jobs/full-rows.js";
import { call, lastResult, resultIn } from "../provider/tool-calls.js";

/** The reference that stands before this pattern in an outline. */
export function refIn(outline, pattern) {
  const found = new RegExp(`\\[(\\w+)\\] (?:\\w+ )?${pattern}`).exec(withFullRows(outline));
  if (!found) throw new Error(`No ${pattern} in the outline:\n${outline}`);
  return found[1];
}

export function withReferences(steps, outline) {
  const resolve = (pattern) => pattern && refIn(outline, pattern);
  return steps.map((step) => ({ ...step, ref: resolve(step.ref), to: resolve(step.to) }));
}

/** Has the model read the page and send this plan. A step's `ref` and `to` are patterns for `refIn`. */
export async function sendPlan(chat, steps) {
  const reply = `Finished ${chat.mock.requests.length}.`;
  const plan = (request) => call("act_on_page", { steps: withReferences(steps, resultIn(request)) });
  chat.mock.reply(call("read_page"), plan, reply);
  await chat.send("Do it");
  return {
    /** Only this turn ends with it. */
    ending: chat.log.getByText(reply),
    /** Waits for the turn to end, and gives what the model was told of the plan. */
    async result() {
      await expect(chat.log.getByText(reply).or(chat.log.getByRole("alert"))).toHaveText(reply, { timeout: 60_000 });
      await expect(chat.button("Stop")).toBeHidden();
      return lastResult(chat);
    },
  };
}

/** Approves the plan once. A second question would leave the turn waiting. */
export async function runPlan(chat, steps) {
  const plan = await sendPlan(chat, steps);
  await chat.button("Approve").or(chat.log.getByRole("alert")).or(plan.ending).last().click();
  return plan.result();
}

export const fill = (name, value) => ({ action: "fill", name, value });
export const choose = (name, value) => ({ action: "choose", name, value });
export const click = (name, role) => ({ action: "click", name, role });
export const press = (name, value) => ({ action: "press", name, value });

/** Opens pages/actions-app with this content. Its handlers call `did(what)`, and `doneIn` lists those calls. */
export function openApp(chat, html, { storage, runtime, ...settings } = {}) {
  return chat.visit(
    { html, onServer: Boolean(storage), ...settings },
    { name: "actions-app", csp: "", storage, runtime },
  );
}

export const doneIn = (page) => page.evaluate(() => done());
export const button = (name, script = "") => `<button onclick="did(this.textContent);${script}">${name}</button>`;

export const card = (chat) => chat.log.locator(".sl-plan").last();
export const stepsIn = (chat) => card(chat).getByRole("listitem");

/** For an app that asks for no approval: what the model is told of this plan. */
export const resultOf = async (chat, steps) => (await sendPlan(chat, steps)).result();

/** The markup and the code of an app with 50,000 elements: 5,000 customers, each with a button called "Edit". */
export const LARGE_PAGE = [
  `<table id=list></table>${button("Export")}`,
  `list.innerHTML = Array.from({ length: 5000 }, (_, at) =>
    "<tr><td>Customer " + at + "<td><b>1</b><td><i>2</i><td><a>3</a><td><button onclick=did(" + at + ")>Edit</button>").join("")`,
];

/** Like `resultOf`, without Playwright's look-ups by role, which take seconds on that page. */
export async function resultOnLargePage(chat, page, steps) {
  const before = chat.mock.requests.length;
  chat.mock.reply(call("act_on_page", { steps }), "Finished.");
  await page.locator(".sl-composer textarea").evaluate((box) => box.focus());
  await page.keyboard.type("Do it\n");
  await expect.poll(() => chat.mock.requests.length, { timeout: 90_000, intervals: [100] }).toBe(before + 2);
  return lastResult(chat);
}
