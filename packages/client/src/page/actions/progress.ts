// How far a plan has come: for its card, and for the model, also if Stop or a page load cuts the call short.
import type { ClientToolContext } from "../../tools/client-tool.js";
import { takeWaits } from "../activity/waits.js";
import { showPlace } from "../outline/highlight.js";
import { jobRecord, jobReport } from "./jobs/job-report.js";
import { publishPlan, type Undo } from "./live-plans.js";
import type { ActionLog } from "./log/action-log.js";
import { logStep } from "./log/log-step.js";
import type { JobTable, PlanRecord, StepDetails, StepStatus } from "./plan.js";
import { currentPath, type PlanState, toJson } from "./plan-state.js";
import { type Reasons, reportOf } from "./report.js";

const CUT_SHORT = "The plan was cut short, by Stop or a reload.";

/** How a plan ended, unless it simply did all its steps. */
export interface Ending extends Reasons {
  kind: NonNullable<PlanRecord["ending"]>;
}

export interface Progress {
  statusOf(at: number): StepStatus | undefined;
  set(at: number, status: StepStatus): void;
  /** The step is pending again, and had sent nothing. */
  withdraw(at: number): void;
  /** Draws the card anew. */
  publish(): void;
  /** Until the plan has ended, it can go on from what this saves. */
  save(): Promise<void>;
  /** Whether the last save would outlive a page load. */
  isSaved(): boolean;
  /** It would not, but an earlier one would, so a reload could repeat what is done from here on. */
  isBehind(): boolean;
  end(ending: Ending | undefined, undo: Undo | undefined): void;
  record(): PlanRecord;
  report(): string;
}

export function planProgress(
  call: ClientToolContext,
  plan: PlanState,
  table: JobTable | undefined,
  isResumed: boolean,
  log: ActionLog,
): Progress {
  const { id, title, job } = plan;
  let end: { ending?: Ending; undo?: Undo } | undefined;
  let isSaved = false;
  let wasSaved = isResumed;
  // These are left from an Undo, or from a plan that was stopped.
  takeWaits();

  /** `isLast`: as it stands if nothing more is heard of the plan. */
  function record(isLast = true): PlanRecord {
    const { statuses, intents } = plan.pass;
    const steps = (job?.intents ?? intents).map(({ step }, at) => ({ ...step, status: statuses[at] ?? "pending" }));
    const isDone = job ? /^[de]*$/.test(job.outcomes) : statuses.every((status) => status === "done");
    const ending = isDone ? undefined : end?.ending?.kind;
    return { id, title, ending, steps, job: job && jobRecord(job, plan.pass, isLast) };
  }

  function report(): string {
    const reasons = end ? (end.ending ?? {}) : { closing: CUT_SHORT };
    if (job && table) return jobReport(job, plan.pass, table, reasons.closing);
    return reportOf(plan.pass.steps, plan.pass.statuses, reasons);
  }

  function show(at: number): () => void {
    const { target, step } = plan.pass.intents[at] ?? {};
    const isOnPage = target?.element.isConnected && target.element !== document.documentElement;
    return isOnPage ? showPlace(target.element, step?.at) : () => {};
  }

  function pause(): void {
    if (job) job.pause ??= "asked";
    publish();
    void save();
  }

  function publish(): void {
    const live = end ? { undo: end.undo } : { show, pause: job && !job.pause ? pause : undefined };
    publishPlan(call.toolCallId, { record: record(end !== undefined), table, ...live });
  }

  async function save(): Promise<void> {
    plan.address = currentPath();
    // An app may load its next page only after the last step was judged, and that page has the last word.
    const state = !end || (plan.load && !end.ending) ? toJson(plan) : undefined;
    const continuesAfterLoad = plan.load !== undefined;
    isSaved = await call.saveProgress({ text: report(), result: toJson(record()), state, continuesAfterLoad });
    wasSaved ||= isSaved;
    await log.written();
  }

  function detailsOf(at: number): StepDetails | undefined {
    const { intents, approved } = plan.pass;
    const allowedBy = !approved[at] ? "app" : approved[at].wasShown ? "person" : "chat";
    return intents[at] && { ...intents[at].step, allowedBy, ...(job && { rowNumber: Number(job.row) + 1 }) };
  }

  function set(at: number, status: StepStatus): void {
    const details = detailsOf(at);
    plan.pass.statuses[at] = status;
    call.reportStep({ index: at, status, details: details && { ...details, waited: takeWaits() } });
    logStep(log, call, plan, at, status, details);
    publish();
  }

  return {
    record,
    report,
    publish,
    save,
    isSaved: () => isSaved,
    isBehind: () => wasSaved && !isSaved,
    statusOf: (at) => plan.pass.statuses[at],
    set,
    withdraw(at) {
      const id = plan.pass.tries[at]?.id;
      if (id) log.withdraw(id);
      set(at, "pending");
    },
    end(ending, undo) {
      end = { ending, undo };
      publish();
    },
  };
}
