// A routine that the person does themselves: each step is ringed in turn, across page loads, and no event is sent.
import { untilAborted } from "#core/abort";
import { newId } from "#core/ids";
import type { Copilot } from "../copilot/api.js";
import { ACTIONS } from "../page/actions/actions.js";
import type { PlanResult } from "../page/actions/carry-out.js";
import { checkPlan } from "../page/actions/check-plan.js";
import { publishPlan } from "../page/actions/live-plans.js";
import { KEPT, type PlanRecord, type Step, type StepStatus } from "../page/actions/plan.js";
import { toJson } from "../page/actions/plan-state.js";
import { StepFailure } from "../page/actions/step-context.js";
import { isOpen, openPage } from "../page/actions/steps/go-to.js";
import { findTarget } from "../page/actions/targets/find-target.js";
import { pause } from "../page/activity/clock.js";
import { settle } from "../page/activity/settle.js";
import { type Outcome, watchPerson } from "../page/outline/walk-through.js";
import { maskFinder } from "../page/privacy/masks.js";
import type { CallProgress, ClientToolContext } from "../tools/client-tool.js";
import { shownStep } from "./fill-inputs.js";
import type { RoutineStep } from "./routine.js";
import { routinesOf, WALK_TOPIC } from "./state.js";

/** How long a page that has begun to unload is given to go. */
const UNLOAD_MS = 20_000;

interface Walk {
  id: string;
  title: string;
  steps: Step[];
  captions: string[];
  /** The step that the person is at. */
  at: number;
}

/** The `details` of a question about a step that cannot be ringed: a page to open, or a masked field. */
export interface WalkQuestion {
  caption: string;
}

export function beginWalk(
  copilot: Copilot,
  title: string,
  given: RoutineStep[],
  call: ClientToolContext,
): Promise<PlanResult> {
  const steps = checkPlan({ [KEPT]: "person", steps: given }).filter(({ action }) => !ACTIONS[action].isHarmless);
  const { describe } = routinesOf(copilot);
  const captions = steps.map((step) => describe?.(shownStep(step)) ?? step.name ?? step.value ?? "");
  return walkOn(copilot, { id: newId(), title, steps, captions, at: 0 }, call);
}

export async function resumeWalk(
  copilot: Copilot,
  saved: CallProgress,
  call: ClientToolContext,
): Promise<CallProgress> {
  await settle(call.signal, { quietMs: 100 });
  const { record, report } = await walkOn(copilot, saved.state as unknown as Walk, call, performance.now());
  return { text: report, result: toJson(record) };
}

function resultOf({ id, title, steps, at }: Walk, ending?: PlanRecord["ending"]): PlanResult {
  const statusOf = (index: number): StepStatus =>
    index < at ? "done" : index === at && ending === "failed" ? "failed" : "pending";
  const shown = steps.map((step, index) => ({ ...shownStep(step), status: statusOf(index) }));
  const missing = ending === "failed" ? " The next one is not on the page." : "";
  const report = `The person was walked through ${at} of ${steps.length} steps.${missing}`;
  return { record: { id, title, steps: shown, ending }, report };
}

async function walkOn(copilot: Copilot, walk: Walk, call: ClientToolContext, arrivedAt?: number): Promise<PlanResult> {
  const { signal } = call;
  const findMasks = maskFinder(undefined, call.notes);
  const ended = new AbortController();
  let isUnloading = false;
  for (const type of ["beforeunload", "pagehide"])
    addEventListener(type, () => (isUnloading = true), { signal: ended.signal });

  function save(at: number, continuesAfterLoad: boolean): Promise<boolean> {
    const { record, report } = resultOf({ ...walk, at });
    return call.saveProgress({
      text: report,
      result: toJson(record),
      state: toJson({ ...walk, at }),
      continuesAfterLoad,
    });
  }

  async function ask(caption: string): Promise<Outcome> {
    const details: WalkQuestion = { caption };
    const { share } = await call.askConsent({ topic: WALK_TOPIC, content: caption, details, evenIfAllowed: true });
    return share ? "used" : "left";
  }

  async function show(step: Step, caption: string): Promise<Outcome> {
    if (step.byPerson) return ask(caption);
    if (step.action === "go_to") {
      const path = step.value ?? "";
      if (isOpen(path)) return "used";
      if ((await ask(caption)) === "left") return "left";
      await save(walk.at + 1, true);
      await openPage(path);
      return "used";
    }
    const { element } = await findTarget(step, { signal, findMasks, arrivedAt });
    // Saved as the press begins, because a link may take the page away as soon as it ends.
    const beforeUse = (): void => void save(walk.at + 1, true);
    const guidance = { element, caption, store: copilot.store, isBegun: false };
    return untilAborted(
      () => new Promise<Outcome>((resolve) => watchPerson(guidance, { beforeUse, resolve }, ended.signal)),
      signal,
    );
  }

  try {
    for (let step = walk.steps[walk.at]; step; step = walk.steps[walk.at]) {
      publishPlan(call.toolCallId, { record: resultOf(walk).record });
      await save(walk.at, false);
      const outcome = await show(step, walk.captions[walk.at] ?? "");
      if (outcome === "left" || outcome === "wrote" || outcome === "idle") return resultOf(walk, "stopped");
      if (outcome === "used") walk.at++;
      await settle(signal, { quietMs: 200 });
      if (isUnloading) await pause(UNLOAD_MS, signal);
      isUnloading = false;
    }
    return resultOf(walk);
  } catch (thrown) {
    if (thrown instanceof StepFailure) return resultOf(walk, "failed");
    throw thrown;
  } finally {
    ended.abort();
  }
}
