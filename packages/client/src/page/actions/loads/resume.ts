// Where a plan goes on in a new page: after a load of its own, or after one that has undone part of its work.
import { settle } from "../../activity/settle.js";
import { ACTIONS, type Action } from "../actions.js";
import { byName, type Intent } from "../intent.js";
import type { Step } from "../plan.js";
import type { Load, PlanState } from "../plan-state.js";
import type { Ending } from "../progress.js";
import type { PlanRun } from "../run-steps.js";
import { StepFailure } from "../step-context.js";
import { isOpen, openPage } from "../steps/go-to.js";
import { judgeNextPage } from "./next-page.js";

const UNDONE = "The page was reloaded, which undid what earlier steps had opened or filled in. Make a new plan.";

/** References mean nothing in another page, but the words that the person approved do. */
export function dropReferences({ pass }: PlanState): void {
  pass.steps = pass.steps.map((step, at) => byName(step, pass.intents[at] as Intent));
}

/** Takes up the plan in the page that its own step has loaded. Gives an ending if that step is not done. */
export function takeOwnLoad({ pass, progress, evidence, findMasks }: PlanRun, load: Load): Ending | undefined {
  const at = load.step;
  // These had sent nothing yet, or only waited.
  for (const [later, status] of pass.statuses.entries())
    if (later > at && status === "running") progress.withdraw(later);
  if (at < 0) return undefined;
  pass.firstOnPage = at + 1;
  if (load.method === "post") pass.wrote[at] = true;
  if (load.method === "get") pass.isRepeatable[at] = at < pass.steps.length - 1;
  const setback = judgeNextPage(pass.steps[at] as Step, load, findMasks());
  const status = !setback ? "done" : setback.kind === "failed" ? "failed" : "unconfirmed";
  if (progress.statusOf(at) !== status) progress.set(at, status);
  if (status === "done") return undefined;
  evidence.push(...(setback?.evidence ?? []));
  return { kind: status, problem: setback?.message };
}

/** Takes up a plan after any other load. Fields that it emptied are filled again, and nothing else is repeated. */
export function takeReload(plan: PlanState, { pass, progress }: PlanRun): Ending | undefined {
  const { steps, statuses, isRepeatable, wrote, firstOnPage } = pass;
  const actionAt = (at: number): Action => ACTIONS[(steps[at] as Step).action];
  const unknown = statuses.findIndex((status, at) => /running|unconfirmed/.test(status) && !isRepeatable[at]);
  if (unknown >= 0) {
    progress.set(unknown, "unconfirmed");
    return { kind: "unconfirmed", problem: "The page was reloaded before its answer came." };
  }
  let from = statuses.findIndex((status) => status !== "done");
  if (from < 0) return undefined;
  const isLost = (at: number): boolean => Boolean(actionAt(at).isHarmless || actionAt(at).setsValue) && !wrote[at];
  while (from > firstOnPage && isLost(from - 1)) from--;
  // With the dialog closed or another record selected, a field of the same name would be the wrong one.
  const hasOpened = steps.some((_, at) => at >= firstOnPage && at < from && !isLost(at) && !wrote[at]);
  const hasFields = steps.some((_, at) => at >= from && actionAt(at).setsValue);
  for (let at = from; at < steps.length; at++) if (statuses[at] !== "pending") progress.set(at, "pending");
  if (hasOpened && hasFields) return { kind: "loaded", closing: UNDONE };
  if (!isOpen(plan.address)) plan.returnTo = plan.address;
  return undefined;
}

/** Opens the page that the next step was meant for. If that is a load, this never resolves. */
export async function returnToPage(plan: PlanState, { progress, loads, signal, stop }: PlanRun): Promise<void> {
  const path = plan.returnTo;
  if (path === undefined) return;
  await progress.save();
  signal.throwIfAborted();
  plan.returnTo = undefined;
  // Loading it would lose a chat that is not saved.
  if (isOpen(path) && !progress.isSaved()) return;
  try {
    loads.checkMayOpen(path);
    loads.noteStep(-1, true);
    await openPage(path);
    await settle(signal);
    await loads.checkPageStays(stop);
  } catch (thrown) {
    throw thrown instanceof StepFailure
      ? new Error(`The page for the next step could not be opened. ${thrown.message}`)
      : thrown;
  }
}
