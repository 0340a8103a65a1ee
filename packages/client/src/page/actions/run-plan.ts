import { CopilotError, messageOf } from "#core/errors";
import type { ClientToolContext } from "../../tools/client-tool.js";
import { learnBackground } from "../activity/background.js";
import { clearHighlight, type Ring, showRing } from "../outline/highlight.js";
import { announcementLog } from "../outline/share-page.js";
import { keepStopInView } from "../outline/stop-button.js";
import { pageAccess, type SharedLine } from "../privacy/page-access.js";
import { planApproval } from "./approval.js";
import { checkPlan } from "./check-plan.js";
import { clearHoverStyles } from "./input/hover-styles.js";
import { watchLoads } from "./page-loads.js";
import { keepOpen } from "./person/keep-open.js";
import { type Interruption, watchPerson } from "./person/watch-person.js";
import type { PageActionOptions, PlanRecord, Step } from "./plan.js";
import { filesFor, preview } from "./preview.js";
import { type Ending, planProgress } from "./progress.js";
import { whatChanged } from "./report.js";
import { runSteps } from "./run-steps.js";
import { type StepChange, undoOf } from "./undo.js";

const INTERRUPTED: Record<Interruption, Ending> = {
  use: {
    kind: "interrupted",
    closing: "The person used the page themselves, which ended the plan. Ask them before you go on.",
  },
  escape: { kind: "stopped", closing: "The person stopped the plan. Do nothing more in the page unless they ask." },
};

/** Runs the plan of one call. `record` is for its card, and `report` for the model. */
export async function runPlan(
  input: unknown,
  call: ClientToolContext,
  options: PageActionOptions,
): Promise<{ record: PlanRecord; report: string }> {
  const steps = checkPlan(input);
  const { findMasks } = pageAccess(call, options);
  learnBackground();
  const files = await filesFor(steps, call);
  const intents = await preview(steps, files, { signal: call.signal, findMasks });
  const approval = planApproval(call, options, intents);
  const progress = planProgress(call, steps, intents);
  const [stepping, finished, interrupted] = [new AbortController(), new AbortController(), new AbortController()];
  const loads = watchLoads(progress, finished.signal);
  const announcements = announcementLog(findMasks);
  const changes = new Map<number, StepChange>();
  const evidence: SharedLine[] = [];
  let ring: Ring | undefined;

  const person = watchPerson((how, isAsked) => {
    if (how === "use") loads.forgetStep();
    if (!isAsked) interrupted.abort(INTERRUPTED[how]);
  }, stepping.signal);

  function pointAt(target: Element, { at }: Step): void {
    ring?.moveTo(target, at);
    ring ??= showRing(target, { at });
  }

  /** Once a step has begun the call must not fail as a whole, or the model would not learn what ran. */
  function endingFor(thrown: unknown): Ending {
    call.signal.throwIfAborted();
    if (interrupted.signal.aborted) return interrupted.signal.reason;
    if (progress.statusOf(0) === "pending") throw thrown;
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
  keepStopInView(progress.record().id, () => interrupted.abort(INTERRUPTED.escape), stepping.signal);
  try {
    let ending: Ending | undefined;
    try {
      progress.publish();
      ending = await runSteps({
        ...{ steps, files, intents, approval, progress, loads, person, evidence, changes, findMasks, pointAt },
        signal: AbortSignal.any([call.signal, interrupted.signal]),
        stop: call.signal,
        onPageChange: announcements.note,
      });
    } catch (thrown) {
      ending = endingFor(thrown);
    } finally {
      ring?.remove();
      keepOpen();
      person.returnFocus();
      stepping.abort();
      if (steps.at(-1)?.action !== "hover" || ending) clearHoverStyles();
      progress.end(ending, changes.size > 0 ? undoOf([...changes.values()], findMasks) : undefined);
    }
    await loads.saveProgress();
    const page = await whatChanged(call, options, { preface: evidence, announcements });
    return { record: progress.record(), report: [progress.report(), ...(await lateLoad()), page].join("\n") };
  } finally {
    finished.abort();
  }
}
