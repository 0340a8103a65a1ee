// A job's rows, one after another. The first that is not done pauses it, and no row that has ended is begun again.
import type { Masks } from "../../privacy/masks.js";
import { ACTIONS } from "../actions.js";
import type { Intent } from "../intent.js";
import { returnToPage } from "../loads/resume.js";
import { type JobTable, OUTCOME, type PauseReason, type RowOutcome } from "../plan.js";
import { currentPath, type Job, type PlanState } from "../plan-state.js";
import type { Ending } from "../progress.js";
import { type PlanRun, runSteps } from "../run-steps.js";
import { StepFailure } from "../step-context.js";
import { isOpen } from "../steps/go-to.js";
import type { Target } from "../targets/find-target.js";
import { closeDialogs, openDialogs } from "./close-dialogs.js";
import { MAX_LISTED, outcomeIfCut, withOutcome } from "./job-report.js";
import { placeOf } from "./place-of.js";
import { passFor, takeCorrection } from "./row-steps.js";

/** A result keeps only so much, so the page's words are kept for the first rows that are not done. */
const MAX_QUOTED = 100;
const MAX_SAID = 200;
/** The time for a row follows about this many of the latest. */
const TIMED_ROWS = 10;
const ELSEWHERE =
  "What has that text is not of the same kind, or not in the same list and column, as for the first row.";
const CUT = "The page was reloaded or used while it ran.";

export interface JobRun {
  plan: PlanState;
  job: Job;
  table: JobTable;
  run: PlanRun;
  askToGoOn(pause: PauseReason): Promise<Ending | undefined>;
  /** Why the step that loaded this page is not done. */
  setback: Ending | undefined;
  /** No step loaded this page. With `continue`, the person has since said to go on. */
  reload: "load" | "continue" | undefined;
}

export async function runJob({
  plan,
  job,
  table,
  run,
  askToGoOn,
  setback,
  reload,
}: JobRun): Promise<Ending | undefined> {
  const { approval, progress, loads, evidence } = run;
  /** The page is not as a row that is done leaves it. */
  let isDisturbed = false;

  function checkTarget(at: number, target: Target, masks: Masks): void {
    if (!target.isExact) return;
    const place = placeOf(target, masks);
    job.places[at] ??= place;
    if (job.places[at] !== place) throw new StepFailure(ELSEWHERE);
  }

  function beginRow(row: number): Ending | undefined {
    const [first] = job.steps;
    if (first?.action !== "go_to" && isDisturbed && job.rowAddress && !isOpen(job.rowAddress))
      plan.returnTo = job.rowAddress;
    const { pass, problem } = passFor(job, table, row);
    const path = first?.action === "go_to" && !problem ? pass.steps[0]?.value : undefined;
    // What the last row left in the form must not become part of this one.
    if (path && isDisturbed && isOpen(path)) plan.returnTo = path;
    Object.assign(job, { row, isInRow: true, rowAddress: plan.returnTo ?? currentPath(), rowBeganAt: Date.now() });
    plan.pass = pass;
    isDisturbed &&= problem !== undefined;
    run.changes.clear();
    evidence.length = 0;
    loads.passOn();
    progress.publish();
    if (!problem) return undefined;
    plan.returnTo = undefined;
    progress.set(problem[0], "failed");
    return { kind: "failed", problem: problem[1] };
  }

  function endRow(outcome: RowOutcome, step: number, reason?: string): void {
    const row = job.row as number;
    Object.assign(job.wrote, plan.pass.wrote);
    job.outcomes = withOutcome(job.outcomes, row, outcome);
    job.isInRow = false;
    if (outcome === "done" && job.isTrial) Object.assign(job, { pause: "first", isTrial: false });
    if (outcome === "done") return;
    isDisturbed = true;
    // Only a row that was done vouches for the places that it found.
    if (!job.outcomes.includes(OUTCOME.done)) job.places = {};
    if (outcome === "pending") return;
    const count = Object.keys(job.problems).length;
    const said = evidence
      .filter(({ text }) => text.startsWith("Error"))
      .map(({ shown }) => shown)
      .join(" ");
    job.problems[row] = { step, said: (count < MAX_QUOTED && said.slice(0, MAX_SAID)) || undefined };
    if (reason && count < MAX_LISTED) job.reasons[row] = reason;
  }

  function finishRow(ending: Ending | undefined): void {
    const { statuses, steps, wrote } = plan.pass;
    if (ending) {
      const { outcome, step } = outcomeIfCut(job, plan.pass);
      // A row that has saved something is not simply failed: running it again would save that twice.
      const hasSaved = statuses.some((status, at) => status === "done" && wrote[at] && !plan.pass.isRepeatable[at]);
      const hasFailed = outcome === "pending" || (ending.kind === "failed" && !hasSaved);
      endRow(hasFailed ? "failed" : "unconfirmed", Math.max(step, 0), ending.problem ?? ending.closing);
      job.pause = "row";
      return;
    }
    if (!job.outcomes.includes(OUTCOME.done)) {
      const saving = steps.findLastIndex(({ action }, at) => wrote[at] && ACTIONS[action].maySubmit);
      job.savingStep = saving < 0 ? undefined : saving;
    }
    const took = Date.now() - (job.rowBeganAt as number);
    job.msPerRow = Math.round(job.msPerRow ? job.msPerRow + (took - job.msPerRow) / TIMED_ROWS : took);
    // After a pause the next row begins here, as it does without one. A "Save and next" has left the last record.
    job.rowAddress = currentPath();
    endRow("done", 0);
  }

  function cutRow(pause: PauseReason | undefined): void {
    const { outcome, step } = outcomeIfCut(job, plan.pass);
    job.pause = pause;
    if (job.isInRow && outcome === "done") job.rowAddress = plan.address;
    if (job.isInRow) endRow(outcome, step, CUT);
    isDisturbed = true;
  }

  async function runRow(): Promise<void> {
    const { signal } = run;
    const onApproved = (at: number): void => takeCorrection(job, at, plan.pass.intents[at] as Intent);
    try {
      await returnToPage(plan, run);
      finishRow(await runSteps({ ...run, savingStep: job.savingStep, checkTarget, onApproved }));
    } catch (thrown) {
      if (run.stop.aborted || (signal.reason as Ending | undefined)?.kind !== "interrupted") throw thrown;
      cutRow("used");
    }
  }

  if (!job.approval) {
    const isNeeded = job.outcomes.includes(OUTCOME.pending) && approval.isNeeded(0);
    const answer = isNeeded ? await run.withPerson(() => approval.secure(0, table)) : undefined;
    job.approval = answer ? "given" : "needless";
    job.isTrial = answer?.choice === "first";
  } else if (reload) cutRow(reload === "load" ? "reloaded" : undefined);
  else if (setback && job.isInRow) finishRow(setback);

  for (;;) {
    if (job.isInRow) await runRow();
    const row = job.outcomes.indexOf(OUTCOME.pending);
    if (row < 0) return /^[de]*$/.test(job.outcomes) ? undefined : { kind: job.pause === "row" ? "failed" : "skipped" };
    if (job.pause) {
      const ending = await askToGoOn(job.pause);
      if (ending) return ending;
      job.pause = undefined;
      isDisturbed = true;
    }
    if (plan.isStopped) run.signal.throwIfAborted();
    if (isDisturbed) await closeDialogs(job.rowDialogs, run);
    job.rowDialogs = openDialogs(run).length;
    const refusal = beginRow(row);
    if (refusal) finishRow(refusal);
  }
}
