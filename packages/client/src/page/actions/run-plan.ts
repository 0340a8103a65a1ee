import { CopilotError } from "#core/errors";
import { newId } from "#core/ids";
import type { JsonValue } from "#core/messages";
import type { ClientToolContext } from "../../tools/client-tool.js";
import { clearHighlight, type Ring, showRing } from "../outline/highlight.js";
import { settle } from "../outline/settle.js";
import { shareChanges } from "../outline/share-page.js";
import type { Masks } from "../privacy/masks.js";
import { pageAccess } from "../privacy/page-access.js";
import { type Intent, intentOf, planApproval } from "./approval.js";
import { checkPlan } from "./check-plan.js";
import { clearHoverStyles } from "./input/hover-styles.js";
import { publishPlan } from "./live-plans.js";
import { badPlan, type PageActionOptions, type PlanRecord, type Step, type StepStatus } from "./plan.js";
import { ENDINGS, reportOf } from "./report.js";
import { isShown, refuseIfForbidden } from "./rules.js";
import { type Change, pause, StepChanged, type StepContext, StepFailure } from "./step-context.js";
import { perform } from "./steps/perform.js";
import { waitForTarget } from "./steps/wait.js";
import { watchLoads, watchPerson } from "./surroundings.js";
import { elementByReference, findTarget, isOwnKind, matchesOf, rowAround, rowText, workedElement } from "./targets.js";
import { undoOf } from "./undo.js";

/** How often a step starts over because its target has changed. */
const MAX_ATTEMPTS = 4;
/** How long a page that has begun to unload is given to go. It stays if the answer is a download. */
const UNLOAD_MS = 20_000;

/** Runs the plan of one call. `record` is for its card, and `report` for the model. */
export async function runPlan(
  input: unknown,
  call: ClientToolContext,
  options: PageActionOptions,
): Promise<{ record: PlanRecord; report: string }> {
  const steps = checkPlan(input);
  const { findMasks } = pageAccess(call, options);
  const intents = preview(steps, findMasks());
  const approval = planApproval(call, options);
  const id = newId();
  const statuses = steps.map((): StepStatus => "pending");
  const changes = new Map<number, Change>();
  const takenOver = new AbortController();
  const finished = new AbortController();
  const context: StepContext = { signal: AbortSignal.any([call.signal, takenOver.signal]), findMasks };
  let ring: Ring | undefined;
  let current = 0;
  let hasActed = false;
  let isAsking = false;
  let outlivesLoad = false;
  let isUnloading = false;
  let refusedLoad: string | undefined;

  function recordOf(ending?: PlanRecord["ending"], known = statuses): PlanRecord {
    return { id, ending, steps: intents.map(({ step }, at) => ({ ...step, status: known[at] ?? "pending" })) };
  }

  /** What the model and the card are left with if this is the last thing that runs. */
  async function saveProgress(): Promise<void> {
    publishPlan(call.toolCallId, { record: recordOf() });
    const text = reportOf(steps, statuses, "", ENDINGS.cutShort);
    outlivesLoad = await call.saveProgress({ text, result: asJson(recordOf()) });
  }

  function saveTicket(): void {
    isUnloading = true;
    const known = statuses.map((status) => (status === "running" ? "done" : status));
    const text = reportOf(steps, known, "", ENDINGS.loaded);
    const ending = known.includes("pending") ? "loaded" : undefined;
    void call.saveProgress({ text, result: asJson(recordOf(ending, known)), continuesAfterLoad: true });
  }

  function refuseLoad(url: URL): boolean {
    if (!hasActed || takenOver.signal.aborted) return false;
    refusedLoad = url.origin !== location.origin ? ENDINGS.otherSite : outlivesLoad ? undefined : ENDINGS.noStorage;
    return refusedLoad !== undefined;
  }

  /** No step may begin in a page that is on its way out. */
  async function checkPageStays(): Promise<void> {
    if (refusedLoad) throw new StepFailure(refusedLoad);
    if (!isUnloading) return;
    await pause(UNLOAD_MS, call.signal);
    isUnloading = false;
    throw new StepFailure(ENDINGS.notLoaded);
  }

  async function ask(at: number): Promise<void> {
    publishPlan(call.toolCallId, { record: recordOf() });
    // The person may look around the page before they answer.
    isAsking = true;
    await approval.secure(at, intents).finally(() => (isAsking = false));
  }

  async function runStep(at: number, step: Step): Promise<void> {
    if (step.action === "wait_for") {
      await ask(at);
      return waitForTarget(step, context);
    }
    for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      const target = await findTarget(step, context);
      refuseIfForbidden(target, findMasks());
      const look = (): Intent => intentOf(step, target, findMasks());
      intents[at] = look();
      await ask(at);
      // The app may have drawn the target anew while the person read the plan.
      if (!target.isConnected) continue;
      if (target !== document.documentElement) {
        ring?.moveTo(target);
        ring ??= showRing(target);
      }
      try {
        const change = await perform(
          {
            step,
            next: steps[at + 1],
            target,
            async onReady() {
              await checkPageStays();
              statuses[at] = "running";
              await saveProgress();
            },
            checkApproval() {
              if (!target.isConnected || !approval.covers(at, look())) throw new StepChanged();
              hasActed = true;
            },
          },
          context,
        );
        if (change) keepChange(at, change);
        return;
      } catch (thrown) {
        const isRedrawn = thrown instanceof StepFailure && statuses[at] === "pending" && !target.isConnected;
        if (!(thrown instanceof StepChanged) && !isRedrawn) throw thrown;
        if (thrown instanceof StepChanged && thrown.value) step.value = thrown.value;
        statuses[at] = "pending";
        await saveProgress();
      }
    }
    throw new StepFailure("The target keeps changing, so it was left alone.");
  }

  function keepChange(at: number, change: Change): void {
    changes.set(at, change);
    const [row, from] = [rowAround(change.field), intents[at]?.step.row];
    if (!row || from === undefined || !change.holds()) return;
    const to = rowText(row, findMasks());
    approval.renameRow(from, to);
    for (const later of intents.slice(at + 1)) if (later.step.row === from) later.step = { ...later.step, row: to };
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

  let failure: StepFailure | undefined;
  let ending: { kind: PlanRecord["ending"]; text: string } | undefined;
  clearHighlight();
  watchPerson(() => isAsking || takenOver.abort(), finished.signal);
  const onLoad = (): unknown => hasActed && !takenOver.signal.aborted && saveTicket();
  watchLoads({ refuse: refuseLoad, onLoad }, finished.signal);
  try {
    try {
      await saveProgress();
      for (const [at, step] of steps.entries()) {
        current = at;
        if (!isOwnKind(step)) checkFieldsHold(at);
        await runStep(at, { ...step }).finally(checkPageStays);
        statuses[at] = "done";
        await saveProgress();
      }
      if (changes.has(current)) await settle(context.signal, { limitMs: 1000 });
      checkFieldsHold(steps.length);
    } catch (thrown) {
      call.signal.throwIfAborted();
      if (thrown instanceof StepFailure) {
        failure = thrown;
        statuses[current] = "failed";
        ending = { kind: "failed", text: "" };
      } else if (takenOver.signal.aborted) ending = { kind: "interrupted", text: ENDINGS.interrupted };
      else if (!statuses.some((status) => status !== "pending")) throw thrown;
      else if (isDenial(thrown)) ending = { kind: "denied", text: thrown.message };
      else ending = { kind: "failed", text: `The plan broke off: ${thrown}` };
    } finally {
      ring?.remove();
      if (steps[current]?.action !== "hover") clearHoverStyles();
      const undo = changes.size > 0 ? undoOf([...changes.values()], findMasks) : undefined;
      publishPlan(call.toolCallId, { record: recordOf(ending?.kind), undo });
    }

    const record = recordOf(ending?.kind);
    const outcome = reportOf(steps, statuses, failure?.message, ending?.text);
    if (!isUnloading) await call.saveProgress({ text: outcome, result: asJson(record) });
    const page = await shareChanges(call, options, { preface: failure?.evidence }).catch((thrown) => {
      call.signal.throwIfAborted();
      // Whatever becomes of the page's text, the model must learn which steps ran.
      return `What changed is unknown. ${thrown instanceof CopilotError ? thrown.message : ""}`;
    });
    // An app often loads the next page only once it has saved.
    if (isUnloading) await pause(UNLOAD_MS, call.signal);
    const late = refusedLoad && failure?.message !== refusedLoad ? [refusedLoad] : [];
    return { record, report: [outcome, ...late, page].join("\n") };
  } finally {
    finished.abort();
  }
}

/** What each step would do, as far as the page shows that now. A plan that cannot work is refused before it starts. */
function preview(steps: Step[], masks: Masks): Intent[] {
  // After a click or a key, a name may well mean something that is not there yet.
  const firstToReveal = steps.findIndex((step) => !isOwnKind(step));
  return steps.map((step, at) => {
    try {
      if (step.action === "wait_for") return intentOf(step, undefined, masks);
      const isVisibleNow = step.name && (firstToReveal < 0 || at <= firstToReveal);
      const named = !step.ref && isVisibleNow ? matchesOf(step, masks).elements : [];
      const target = step.ref ? workedElement(elementByReference(step.ref), step.action) : named[0];
      if (named.length > 1) return intentOf(step, undefined, masks);
      if (target) refuseIfForbidden(target, masks);
      if (step.action === "drag") refuseIfForbidden(elementByReference(step.to ?? ""), masks);
      return intentOf(step, target, masks);
    } catch (thrown) {
      throw thrown instanceof StepFailure ? badPlan(`Step ${at + 1}: ${thrown.message}`) : thrown;
    }
  });
}

function isDenial(thrown: unknown): thrown is CopilotError {
  return thrown instanceof CopilotError && thrown.code === "denied";
}

function asJson(record: PlanRecord): JsonValue {
  return JSON.parse(JSON.stringify(record));
}
