// The steps of a plan, one after another. Each begins only when what the last one set in motion has ended.
import { nextTask, pause, waitFor } from "../activity/clock.js";
import { BUSY_SECONDS } from "../activity/motion.js";
import { untilLoaded } from "../activity/settle.js";
import { waitingFor } from "../activity/waits.js";
import type { Masks } from "../privacy/masks.js";
import type { SharedLine } from "../privacy/question.js";
import { ACTIONS } from "./actions.js";
import type { PlanApproval } from "./approval.js";
import { type Intent, intentOf, isSameIntent } from "./intent.js";
import { type FollowedStep, followStep, STILL_BUSY } from "./judging/follow-step.js";
import type { PageLoads } from "./loads/watch-loads.js";
import type { Person } from "./person/watch-person.js";
import type { Step } from "./plan.js";
import { isRepeatable, type Pass } from "./plan-state.js";
import type { Ending, Progress } from "./progress.js";
import { approach, type ReachOptions, scrollToReach, usableSpot } from "./reach.js";
import { isShown, refuseIfForbidden } from "./rules.js";
import { type PageContext, StepChanged, StepFailure } from "./step-context.js";
import { isAwaitedThere } from "./steps/wait.js";
import { findTarget, type Target } from "./targets/find-target.js";
import type { StepChange } from "./undo.js";

/** How often a step starts over because its target or the page has changed. */
const MAX_ATTEMPTS = 8;
/** Before a press, the ring needs this long to arrive, and the person to see where. */
const GLIDE_MS = 200;
const NO_ROOM = "It was not sent, because the browser could not save how far the plan has come. Tell the person.";
const NOT_SAVED = "The app sent nothing to its server, though it did for earlier rows.";
const NEW_TAB = "It opened a new tab, which you cannot see or work. This page is as it was.";

export interface PlanRun extends PageContext {
  pass: Pass;
  files: (File | undefined)[];
  approval: PlanApproval;
  progress: Progress;
  loads: PageLoads;
  person: Person;
  /** Words of the page for the model. The steps add to it. */
  evidence: SharedLine[];
  /** What Undo needs, by step. The steps add to it. */
  changes: Map<number, StepChange>;
  /** Fires on Stop alone. A page that is leaving is waited for even if the person has used it. */
  stop: AbortSignal;
  /** The step that has saved in earlier rows of a job, and so is not done until it does. */
  savingStep?: number;
  /** Throws if this target must not be used for the step. It is called again just before the first event. */
  checkTarget?(at: number, target: Target, masks: Masks): void;
  /** The person has approved a step that differs from what they were first shown. */
  onApproved?(at: number): void;
  /** Waits for the person, who has the page meanwhile. */
  withPerson<Answer>(question: () => Promise<Answer>): Promise<Answer>;
  /** Waits until the person has done a step that is theirs. Throws if they stop the plan. */
  handOver(): Promise<void>;
  pointAt(target: Element, step: Step): void;
  onPageChange(): void;
}

/** Runs those that are not done. Resolves with why the plan ended early, if it did. Throws on Stop, a denial or the person's interruption. */
export async function runSteps(run: PlanRun): Promise<Ending | undefined> {
  const { pass, approval, progress, loads, person, changes, signal, findMasks } = run;
  const { steps, intents } = pass;
  const first = pass.statuses.indexOf("pending");
  /** The step that a failure is laid to. */
  let blamed = first;
  /** The last step that sent anything. What it begins late still holds up the next. */
  let last: { at: number; followed: FollowedStep; isSent?: true } | undefined;
  /** Whether this attempt at a step has sent an event. */
  let hasSent = false;

  function noteWrite(): void {
    if (last?.isSent && last.followed.hasWritten()) pass.wrote[last.at] = true;
  }

  function letGo(): void {
    noteWrite();
    run.evidence.push(...(last?.followed.lines ?? []));
    last?.followed.close();
    last = undefined;
  }

  /** Nothing is done to a page that is about to be replaced. */
  async function untilAtRest(at: number): Promise<void> {
    if (last) {
      blamed = last.at;
      await last.followed.restAgain();
      await loads.checkPageStays(run.stop);
    }
    blamed = at;
    if (last) return;
    // Nothing has followed the page until now, or since the person had it.
    const { scopes } = findMasks();
    const hasLoaded = await waitingFor("loading", untilLoaded(scopes, signal, BUSY_SECONDS * 1000));
    if (!hasLoaded) throw new StepFailure(STILL_BUSY, [], "busy");
    // The pointer's arrival may begin a request too, which the click then counts on.
    last = { at, followed: followStep(document.documentElement, run, { scopes }) };
    last.followed.motion.stopSending();
  }

  async function ask(at: number): Promise<void> {
    letGo();
    await run.withPerson(() => approval.secure(at));
  }

  async function leaveToPerson(at: number): Promise<void> {
    await untilAtRest(at);
    letGo();
    progress.set(at, "running");
    await run.handOver();
  }

  async function runStep(at: number, written: Step): Promise<void> {
    if (written.byPerson) return leaveToPerson(at);
    let step = written;
    for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      await waitingFor(
        "typing",
        waitFor(() => !person.isTyping(), signal, Infinity),
      );
      await untilAtRest(at);
      const { reaches } = ACTIONS[step.action];
      const target = reaches === "nothing" ? undefined : await findTarget(step, run);
      hasSent = false;
      try {
        return await workTarget(at, step, target, attempt < MAX_ATTEMPTS / 2);
      } catch (thrown) {
        // The app may draw a target anew, for one while the person reads the plan.
        const isRedrawn = thrown instanceof StepFailure && !hasSent && target?.element.isConnected === false;
        if (thrown instanceof StepChanged) step = { ...step, value: thrown.value ?? step.value };
        else if (!isRedrawn) throw thrown;
        if (hasSent) progress.set(at, "pending");
        else progress.withdraw(at);
        await progress.save();
      }
    }
    throw new StepFailure("The target keeps changing, so it was left alone. Tell the person.");
  }

  async function workTarget(at: number, step: Step, target: Target | undefined, isWary: boolean): Promise<void> {
    const action = ACTIONS[step.action];
    const element = target?.element ?? document.documentElement;
    const usesPointer = action.reaches === "itself" || action.reaches === "area";
    const how: ReachOptions = { mayHoldControls: action.reaches === "area", at: step.at, isField: action.setsValue };
    const look = (masks: Masks): Intent => intentOf(step, target, masks, run.files[at]);

    await nextTask();
    const before = findMasks();
    refuseIfForbidden(element, before);
    if (step.at) scrollToReach(element, step.at);
    if (target) run.checkTarget?.(at, target, before);
    const found = look(before);
    intents[at] = found;
    if (approval.isNeeded(at)) {
      await ask(at);
      run.onApproved?.(at);
      throw new StepChanged();
    }
    if (element !== document.documentElement) run.pointAt(element, step);
    if (usesPointer) {
      // The glide needs the target in its place. Without one, `approach` scrolls.
      if (!step.at && !action.setsValue) scrollToReach(element);
      await (action.setsValue ? nextTask() : pause(GLIDE_MS, signal));
      // For a hover, the pointer's arrival is the step itself.
      if (!action.isHarmless) await approach(element, run, how);
    }
    await loads.checkPageStays(run.stop);
    pass.isRepeatable[at] = isRepeatable(steps, at, found);
    progress.set(at, "running");
    await progress.save();
    if (progress.isBehind()) throw new StepFailure(NO_ROOM);
    await nextTask();

    // Nothing else runs from here to the first event.
    signal.throwIfAborted();
    const masks = findMasks();
    const isStirring = isWary && last?.followed.motion.isStirring();
    if (isStirring || loads.isUnloading() || !element.isConnected) throw new StepChanged();
    const now = look(masks);
    if ((target && !isSameIntent(found, now)) || !approval.covers(at, now)) throw new StepChanged();
    const spot = usesPointer ? usableSpot(element, masks, how) : { x: 0, y: 0, receiver: element };
    if (target) run.checkTarget?.(at, target, masks);
    if (step.action === "go_to") loads.checkMayOpen(step.value ?? "");
    if (!action.isHarmless) loads.noteStep(at, step.action === "go_to" || (now.isRoutine && !action.setsValue));
    const next = steps[at + 1];
    const renameRows = action.setsValue && approval.followRows(at, element, masks);
    person.watchFrames(masks.scopes);
    letGo();
    hasSent = true;
    const followed = followStep(element, run, {
      scopes: masks.scopes,
      maySubmit: action.maySubmit,
      isField: action.setsValue,
      isBrief: step.action === "fill" && next !== undefined && ACTIONS[next.action].setsValue,
      takesTooltips: step.action === "hover",
      onChange: run.onPageChange,
    });
    last = { at, followed, isSent: true };
    const change = await action
      .perform({ step, next, target: element, spot, file: run.files[at] }, followed)
      .finally(followed.motion.stopSending);
    if (at === run.savingStep) await untilSaved(followed);
    if (!change) return;
    changes.set(at, { ...change, step: now.step });
    if (renameRows) renameRows(findMasks());
  }

  async function untilSaved(followed: FollowedStep): Promise<void> {
    const hasSaved = await waitFor(() => followed.hasWritten() || loads.isUnloading(), signal, BUSY_SECONDS * 1000);
    await followed.rest({ isBrief: true });
    if (!hasSaved) throw new StepFailure(NOT_SAVED, [], "doubtful");
  }

  /** An app may take a value back late, or clear one field when another changes. Save must not follow then. */
  function checkFieldsHold(before: number): void {
    const seen = new Set<Element>();
    for (let at = before - 1; changes.has(at); at--) {
      const { field, holds } = changes.get(at) as StepChange;
      if (!seen.has(field) && isShown(field) && !holds()) {
        blamed = at;
        throw new StepFailure("The field took the value, but has lost it since. Fill it after the others.");
      }
      seen.add(field);
    }
  }

  /** Runs a step. With no sign either way, the plan goes on only to a `wait_for` that looks for something new. */
  async function judgeStep(at: number, step: Step): Promise<void> {
    const next = steps[at + 1];
    const mayBeConfirmed = next?.action === "wait_for" && !(await isAwaitedThere(next, run));
    try {
      await runStep(at, step).finally(() => loads.checkPageStays(run.stop));
      if (progress.statusOf(at - 1) === "unconfirmed") progress.set(at - 1, "done");
      progress.set(at, "done");
    } catch (thrown) {
      const isOpen = thrown instanceof StepFailure && (thrown.kind === "silent" || thrown.kind === "busy");
      if (!isOpen || at === run.savingStep || !mayBeConfirmed || progress.statusOf(at) !== "running") throw thrown;
      progress.set(at, "unconfirmed");
    }
  }

  function endingFor({ kind, message, evidence }: StepFailure): Ending {
    run.evidence.push(...evidence);
    if (kind !== "failed" && progress.statusOf(blamed) === "pending") return { kind: "busy", closing: message };
    progress.set(blamed, kind === "failed" ? "failed" : "unconfirmed");
    return { kind: kind === "failed" || kind === "busy" ? kind : "unconfirmed", problem: message };
  }

  try {
    if (first < 0) return undefined;
    await (approval.isNeeded(first) ? ask(first) : progress.save());
    for (const [at, step] of [...steps.entries()].slice(first)) {
      const address = location.href;
      if (!ACTIONS[step.action].setsValue) checkFieldsHold(at);
      await judgeStep(at, step);
      noteWrite();
      if (location.href !== address) pass.firstOnPage = at + 1;
      await progress.save();
      // The steps that follow were meant for that tab.
      if (last?.followed.hasOpenedTab()) return { kind: "loaded", closing: NEW_TAB };
    }
    await untilAtRest(steps.length - 1);
    checkFieldsHold(steps.length);
    return undefined;
  } catch (thrown) {
    if (thrown instanceof StepFailure && !signal.aborted) return endingFor(thrown);
    throw thrown;
  } finally {
    letGo();
  }
}
