import { CopilotError, messageOf } from "#core/errors";
import type { ClientToolContext } from "../../tools/client-tool.js";
import { clearHighlight, type Ring, showRing } from "../outline/highlight.js";
import { settle } from "../outline/settle.js";
import { shareChanges } from "../outline/share-page.js";
import { pageAccess, type SharedLine } from "../privacy/page-access.js";
import { type Intent, intentOf, planApproval } from "./approval.js";
import { checkPlan } from "./check-plan.js";
import { clearHoverStyles } from "./input/hover-styles.js";
import { watchLoads } from "./page-loads.js";
import type { PageActionOptions, PlanRecord, Step } from "./plan.js";
import { preview } from "./preview.js";
import { type Ending, planProgress } from "./progress.js";
import { isShown, refuseIfForbidden } from "./rules.js";
import { type Change, StepChanged, type StepContext, StepFailure } from "./step-context.js";
import { perform } from "./steps/perform.js";
import { waitForTarget } from "./steps/wait.js";
import { findTarget, takesValue } from "./targets.js";
import { undoOf } from "./undo.js";
import { watchPerson } from "./watch-person.js";

/** How often a step starts over because its target has changed. */
const MAX_ATTEMPTS = 4;
const TAKEN_OVER = "The person used the page themselves, which ended the plan. Ask them before you go on.";

/** Runs the plan of one call. `record` is for its card, and `report` for the model. */
export async function runPlan(
  input: unknown,
  call: ClientToolContext,
  options: PageActionOptions,
): Promise<{ record: PlanRecord; report: string }> {
  const steps = checkPlan(input);
  const { findMasks } = pageAccess(call, options);
  const intents = preview(steps, findMasks());
  const approval = planApproval(call, options, intents);
  const progress = planProgress(call, steps, intents);
  const finished = new AbortController();
  const loads = watchLoads(progress, finished.signal);
  const takenOver = new AbortController();
  const context: StepContext = { signal: AbortSignal.any([call.signal, takenOver.signal]), findMasks };
  const changes = new Map<number, Change>();
  let evidence: SharedLine[] = [];
  let ring: Ring | undefined;
  let current = 0;
  let isAsking = false;

  function onPersonUsesPage(): void {
    loads.forgetStep();
    // They may look around the page before they answer.
    if (!isAsking) takenOver.abort();
  }

  async function askIfNeeded(at: number): Promise<void> {
    progress.publish();
    isAsking = true;
    await approval.secure(at).finally(() => (isAsking = false));
  }

  async function runSteps(): Promise<void> {
    await loads.saveProgress();
    for (const [at, step] of steps.entries()) {
      current = at;
      if (!takesValue(step)) checkFieldsHold(at);
      await runStep(at, step).finally(() => loads.checkPageStays(call.signal));
      progress.set(at, "done");
      await loads.saveProgress();
    }
    if (changes.has(current)) await settle(context.signal, { limitMs: 1000 });
    checkFieldsHold(steps.length);
  }

  async function runStep(at: number, written: Step): Promise<void> {
    if (written.action === "wait_for") return askIfNeeded(at).then(() => waitForTarget(written, context));
    let step = written;
    for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      const target = await findTarget(step, context);
      try {
        return await workTarget(at, step, target);
      } catch (thrown) {
        // The app may draw a target anew, for one while the person reads the plan.
        const isRedrawn = thrown instanceof StepFailure && progress.statusOf(at) === "pending" && !target.isConnected;
        if (thrown instanceof StepChanged) step = { ...step, value: thrown.value ?? step.value };
        else if (!isRedrawn) throw thrown;
        progress.set(at, "pending");
        await loads.saveProgress();
      }
    }
    throw new StepFailure("The target keeps changing, so it was left alone.");
  }

  async function workTarget(at: number, step: Step, target: Element): Promise<void> {
    const look = (): Intent => intentOf(step, target, findMasks());
    refuseIfForbidden(target, findMasks());
    intents[at] = look();
    await askIfNeeded(at);
    if (target !== document.documentElement) {
      ring?.moveTo(target);
      ring ??= showRing(target);
    }

    async function onReady(): Promise<void> {
      await loads.checkPageStays(call.signal);
      progress.set(at, "running");
      await loads.saveProgress();
    }
    function checkApproval(): void {
      if (loads.isUnloading() || !target.isConnected || !approval.covers(at, look())) throw new StepChanged();
      loads.noteStep(at);
    }
    const change = await perform({ step, next: steps[at + 1], target, onReady, checkApproval }, context);
    if (!change) return;
    changes.set(at, change);
    approval.renameRowOf(at, findMasks());
  }

  /** An app may take a value back late, or clear one field when another changes. Save must not follow then. */
  function checkFieldsHold(before: number): void {
    const seen = new Set<Element>();
    for (let at = before - 1; changes.has(at); at--) {
      const { field, holds } = changes.get(at) as Change;
      if (!seen.has(field) && isShown(field) && !holds()) {
        current = at;
        throw new StepFailure("The field took the value, but has lost it since.");
      }
      seen.add(field);
    }
  }

  /** Once a step has begun the call must not fail as a whole, or the model would not learn what ran. */
  function endingFor(thrown: unknown): Ending {
    call.signal.throwIfAborted();
    if (thrown instanceof StepFailure) {
      evidence = thrown.evidence;
      progress.set(current, "failed");
      return { kind: "failed", text: thrown.message };
    }
    if (takenOver.signal.aborted) return { kind: "interrupted", text: TAKEN_OVER };
    if (progress.statusOf(0) === "pending") throw thrown;
    const isDenial = thrown instanceof CopilotError && thrown.code === "denied";
    return { kind: isDenial ? "denied" : "failed", text: messageOf(thrown) };
  }

  /** What became of a load that began late. An app often loads the next page only once it has saved. */
  function lateLoad(): Promise<string[]> {
    return loads.checkPageStays(call.signal).then(
      () => [],
      (thrown) => [messageOf(thrown)],
    );
  }

  clearHighlight();
  watchPerson(onPersonUsesPage, finished.signal);
  try {
    let ending: Ending | undefined;
    try {
      await runSteps();
    } catch (thrown) {
      ending = endingFor(thrown);
    } finally {
      ring?.remove();
      if (steps[current]?.action !== "hover") clearHoverStyles();
      progress.end(ending, changes.size > 0 ? undoOf([...changes.values()], findMasks) : undefined);
    }
    await loads.saveProgress();
    const page = await shareChanges(call, options, { preface: evidence }).catch((thrown) => {
      call.signal.throwIfAborted();
      return `What changed is unknown. ${thrown instanceof CopilotError ? thrown.message : ""}`;
    });
    return { record: progress.record(), report: [progress.report(), ...(await lateLoad()), page].join("\n") };
  } finally {
    finished.abort();
  }
}
