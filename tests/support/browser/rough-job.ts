// A job whose person reloads, closes the tab, presses Stop and keeps a second tab open, and the referee for it.
import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "@playwright/test";
import { randomFor } from "../../weather/support/random.js";
import { call } from "../provider/tool-calls.js";
import { savedCsv } from "./jobs.js";

/** ROWS=200 runs the full size, and SEED another order of mishaps. */
export const ROWS = Number(process.env.ROWS ?? 6);
const SEED = Number(process.env.SEED ?? 1);
const MISHAPS = ["reload", "stop", "close", "reload", "second tab"];
const REQUEST = "Do the rows";
const STUCK_MS = 90_000;

/** What the person sees of the last job. It is read in one go, because the page may be leaving. */
function lookAt(page) {
  return page.evaluate(() => {
    const root = document.querySelector("sightline-copilot")?.shadowRoot ?? document;
    const buttons = [...root.querySelectorAll(".sl-root button")].filter((one) => one.checkVisibility());
    const card = [...root.querySelectorAll(".sl-plan")].at(-1);
    return {
      buttons: buttons.map((one) => one.getAttribute("aria-label") ?? one.textContent),
      ended: card?.querySelector("progress")?.value ?? 0,
      text: card?.textContent ?? "",
      lastReply: [...root.querySelectorAll("[data-role]")].at(-1)?.textContent ?? "",
    };
  });
}

/** Sees the job through. Gives each row's outcome as the saved CSV has it, and the mishaps that there were. */
export async function runRoughly({ context, url, mock, job, seed = SEED }) {
  const random = randomFor(seed, "mishaps");
  const isAsked = ({ messages }) =>
    messages.findLast(({ role, text }) => role === "tool" || text.includes(REQUEST)).role === "user";
  const reply = (request) => (isAsked(request) ? call("act_on_page", job) : "That is all.");
  mock.reply(...Array(1000).fill(reply));
  const errors = [];
  const mishaps = [];
  async function openTab() {
    const tab = await context.newPage();
    tab.on("pageerror", (error) => errors.push(error.message));
    await tab.goto(url);
    return tab;
  }
  let page = await openTab();
  let other;
  const press = (name, tab = page) =>
    tab
      .getByRole("button", { name, exact: true })
      .last()
      .click({ timeout: 5000, noWaitAfter: true })
      .then(
        () => true,
        () => false,
      );
  async function ask() {
    await page.getByRole("textbox", { name: "Message" }).fill(REQUEST);
    await page.keyboard.press("Enter");
  }
  const befall = {
    reload: () => page.reload({ waitUntil: "commit" }).catch(() => {}),
    stop: () => press("Stop"),
    async close() {
      await page.close();
      page = await openTab();
    },
    // It takes the job over if it ever offers to, and then the person works there.
    async "second tab"() {
      const isOffered = (await lookAt(other)).buttons.includes("Continue");
      if (isOffered && (await press("Continue", other))) [page, other] = [other, page];
    },
  };

  const gap = Math.max(1, Math.round(job.rows.length / 25));
  let [nextMishap, changedAt, last, hasAsked] = [1, Date.now(), "", false];
  for (; ; await sleep(150)) {
    const seen = await lookAt(page).catch(() => undefined);
    if (seen && seen.text !== last) [last, changedAt] = [seen.text, Date.now()];
    if (Date.now() - changedAt > STUCK_MS)
      throw new Error(`The job is stuck after ${mishaps}: ${JSON.stringify(seen)}`);
    if (!seen) continue;
    const has = (name) => seen.buttons.includes(name);
    if (has("Open assistant") && !has("Attach files")) await press("Open assistant");
    else if (!hasAsked && has("Attach files")) hasAsked = await ask().then(() => true);
    else if (has("Approve")) {
      expect(seen.text).not.toContain("not quite what you approved");
      await press("Approve");
    } else if (has("Skip this row")) await press("Skip this row");
    else if (has("Don't share")) await press("Don't share");
    else if (has("Continue")) await press("Continue");
    else if (seen.lastReply.includes("That is all.") && !has("Stop")) {
      if (seen.ended === job.rows.length) break;
      await ask();
    } else if (has("Pause") && seen.ended >= nextMishap && seen.ended < job.rows.length - 1) {
      other ??= await openTab();
      await page.bringToFront();
      await sleep(random.between(0, 2000));
      const mishap = MISHAPS[(mishaps.length + seed - 1) % MISHAPS.length];
      if ((await befall[mishap]()) !== false) mishaps.push(mishap);
      nextMishap = seen.ended + gap;
    }
  }
  const lines = (await savedCsv(page)).trim().split("\r\n").slice(1);
  expect(errors).toEqual([]);
  return { mishaps, outcomes: lines.map((line) => /,(Done|Did not work|Please check|Not done)/.exec(line)[1]), lines };
}

/** `saves[row]` is how often the database took that row, and `isRejected(row)` whether the app refuses it. */
export function expectHonest({ outcomes, mishaps, lines }, saves, isRejected) {
  const allowed = { Done: [1], "Did not work": [0], "Please check": [0, 1], "Not done": [] };
  const count = (outcome) => outcomes.filter((one) => one === outcome).length;
  console.log(
    `${outcomes.length} rows, ${mishaps.length} mishaps: ${Object.keys(allowed)
      .map((kind) => `${count(kind)} ${kind}`)
      .join(", ")}`,
  );
  expect(outcomes).toHaveLength(saves.length);
  expect(lines.filter((_, row) => !allowed[outcomes[row]].includes(saves[row]))).toEqual([]);
  // A mishap may leave one row to the person, and no other row may be left.
  const left = lines.filter((_, row) => outcomes[row] !== "Done" && !isRejected(row));
  expect(left.length, left.join("\n")).toBeLessThanOrEqual(mishaps.length);
  expect(mishaps.length).toBeGreaterThan(0);
}
