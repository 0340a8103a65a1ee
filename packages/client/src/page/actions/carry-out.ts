// A plan's time in one page: it watches the person and the page's loads, runs the steps or the rows, and reports.
import { CopilotError, messageOf } from "#core/errors";
import type { ClientToolContext } from "../../tools/client-tool.js";
import { settle } from "../activity/settle.js";
import { clearHighlight, type Ring, showRing } from "../outline/highlight.js";
import { announcementLog } from "../outline/share-page.js";
import { keepStopInView } from "../outline/stop-button.js";
import { pageAccess } from "../privacy/page-access.js";
import type { SharedLine } from "../privacy/question.js";
import { ACTIONS } from "./actions.js";
import { planApproval } from "./approval.js";
import { clearHoverStyles } from "./input/hover-styles.js";
import { runJob } from "./jobs/run-job.js";
import { noteWayBack } from "./jobs/way-back.js";
import { isPageOf } from "./loads/next-page.js";
import { dropReferences, returnToPage, takeOwnLoad, takeReload } from "./loads/resume.js";
import { watchLoads } from "./loads/watch-loads.js";
import type { ActionLog } from "./log/action-log.js";
import { keepOpen } from "./person/keep-open.js";
import { watchPerson } from "./person/watch-person.js";
import {
  type JobTable,
  type PageActionOptions,
  type PauseReason,
  PLAN_TOPIC,
  type PlanAnswer,
  type PlanQuestion,
  type PlanRecord,
  type Step,
} from "./plan.js";
import type { PlanState } from "./plan-state.js";
import { type Ending, planProgress } from "./progress.js";
import { LOADED, whatChanged } from "./report.js";
import { type PlanRun, runSteps } from "./run-steps.js";
import { type StepChange, undoOf } from "./undo.js";

/** An app may load its next page this long after a step was judged, and that page judges it again. */
const LATE_LOAD_MS = 3000;

const USED: Ending = {
  kind: "interrupted",
  closing: "The person used the page themselves, which ended the plan. Ask them before you go on.",
};
const STOPPED: Ending = {
  kind: "stopped",
  closing: "The person stopped the plan. Do nothing more in the page unless they ask.",
};
const LOOK: Ending = { kind: "failed", closing: "The person asks you to look at why that row is not done." };

export interface PlanWork {
  plan: PlanState;
  table: JobTable | undefined;
  files: (File | undefined)[];
  log: ActionLog;
  /** The plan began in an earlier page. It goes on by the ticket of a load, or because the person said so. */
  arrival?: "load" | "continue";
}

export interface PlanResult {
  record: PlanRecord;
  report: string;
}

export async function carryOut(
  { plan, table, files, log, arrival }: PlanWork,
  call: ClientToolContext,
  options: PageActionOptions,
): Promise<PlanResult> {
  const { job, load } = plan;
  plan.load = undefined;
  const { findMasks } = pageAccess(call, options);
  const approval = planApproval(call, options, plan);
  const progress = planProgress(call, plan, table, arrival !== undefined, log);
  const [stepping, finished, stopped] = [new AbortController(), new AbortController(), new AbortController()];
  const loads = watchLoads(plan, progress, finished.signal);
  const announcements = announcementLog(findMasks);
  const changes = new Map<number, StepChange>();
  const evidence: SharedLine[] = [];
  /** A job outlives the person's use of the page, so this is made anew after each question. */
  let interrupted = new AbortController();
  let ring: Ring | undefined;

  const person = watchPerson((how, isAsked) => {
    if (how === "use") loads.forgetStep();
    if (isAsked) return;
    if (how === "use") interrupted.abort(USED);
    else stop();
  }, stepping.signal);

  function stop(): void {
    stopped.abort(STOPPED);
    plan.isStopped = true;
    void progress.save();
  }

  let signal = AbortSignal.any([call.signal, stopped.signal, interrupted.signal]);
  const run: PlanRun = {
    ...{ files, approval, progress, loads, person, evidence, changes, findMasks, withPerson },
    get pass() {
      return plan.pass;
    },
    get signal() {
      return signal;
    },
    stop: call.signal,
    arrivedAt: arrival && performance.now(),
    onPageChange: announcements.note,
    async handOver() {
      if (await askToGoOn("turn")) stop();
      signal.throwIfAborted();
    },
    pointAt(target: Element, { at }: Step) {
      ring?.moveTo(target, at);
      ring ??= showRing(target, { at });
    },
  };

  async function withPerson<Answer>(question: () => Promise<Answer>): Promise<Answer> {
    progress.publish();
    await progress.save();
    person.setAsked(true);
    return question().finally(() => person.setAsked(false));
  }

  /** Gives an ending unless the person says to go on. */
  async function askToGoOn(pause: PauseReason): Promise<Ending | undefined> {
    if (plan.isStopped) return STOPPED;
    ring?.remove();
    ring = undefined;
    loads.forgetStep();
    const fixed = { steps: [], hasChanged: false, canAllowRoutine: false, canAllowReading: false };
    const details: PlanQuestion = { ...fixed, toolCallId: call.toolCallId, pause };
    const content = "The plan is paused. Go on?";
    const answer = await withPerson(() =>
      call.askConsent({ topic: PLAN_TOPIC, content, details, evenIfAllowed: true }),
    );
    if (interrupted.signal.aborted) interrupted = new AbortController();
    signal = AbortSignal.any([call.signal, stopped.signal, interrupted.signal]);
    if (!answer.share) return STOPPED;
    return (answer.details as PlanAnswer | undefined)?.choice === "look" ? LOOK : undefined;
  }

  async function work(): Promise<Ending | undefined> {
    const isOwnLoad = arrival === "load" && load !== undefined && isPageOf(load);
    if (plan.isStopped) stopped.abort(STOPPED);
    if (arrival) dropReferences(plan);
    // The host's masks may come a moment after its tools.
    if (arrival) await settle(call.signal, { quietMs: 100 });
    const setback = isOwnLoad ? takeOwnLoad(run, load) : undefined;
    const reload = isOwnLoad ? undefined : arrival;
    if (job && table) return runJob({ plan, job, table, run, askToGoOn, setback, reload });
    const ending = reload ? takeReload(plan, run) : setback;
    const refusal = ending ?? (reload === "load" ? await askToGoOn("reloaded") : undefined);
    if (refusal) return refusal;
    await returnToPage(plan, run);
    return runSteps(run);
  }

  /** Once a step has begun the call must not fail as a whole, or the model would not learn what ran. */
  function endingFor(thrown: unknown): Ending {
    call.signal.throwIfAborted();
    if (signal.aborted) return signal.reason;
    if (!arrival && job?.row === undefined && progress.statusOf(0) === "pending") throw thrown;
    const isDenial = thrown instanceof CopilotError && thrown.code === "denied";
    return { kind: isDenial ? "denied" : "failed", closing: messageOf(thrown) };
  }

  /** What became of a load that began late. An app often loads the next page only once it has saved. */
  function lateLoad(): Promise<string[]> {
    return loads.checkPageStays(call.signal).then(
      () => [],
      (thrown) => [messageOf(thrown)],
    );
  }

  clearHighlight();
  keepOpen();
  keepStopInView(plan.id, stop, stepping.signal);
  try {
    let ending: Ending | undefined;
    try {
      progress.publish();
      ending = await work();
    } catch (thrown) {
      ending = endingFor(thrown);
    } finally {
      ring?.remove();
      keepOpen();
      person.returnFocus();
      stepping.abort();
      if (job) noteWayBack(call.notes, job);
      if (plan.pass.steps.at(-1)?.action !== "hover" || ending) clearHoverStyles();
      const isPartial = plan.pass.steps.some(({ action }) => !ACTIONS[action].setsValue && !ACTIONS[action].isHarmless);
      progress.end(
        ending,
        changes.size > 0 && !job ? { ...undoOf([...changes.values()], findMasks), isPartial } : undefined,
      );
    }
    await progress.save();
    // The report may wait long for the person's consent.
    if (!plan.load) log.release(plan.id, LATE_LOAD_MS);
    // After many rows, the page says nothing that the counts do not.
    const isPageWanted = !job || ending?.kind === "failed" || ending?.kind === "unconfirmed";
    // Kept steps may have run with no model, so nobody is asked to share the page after them.
    const isRead = isPageWanted && !plan.pass.steps.some(({ isKept }) => isKept);
    const page = isRead ? [await whatChanged(call, options, { preface: evidence, announcements })] : [];
    const lines = [progress.report(), ...(arrival ? [LOADED] : []), ...(await lateLoad()), ...page];
    return { record: progress.record(), report: lines.join("\n") };
  } finally {
    finished.abort();
    log.release(plan.id, 0);
  }
}
