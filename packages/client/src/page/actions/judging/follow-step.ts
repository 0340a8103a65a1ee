// Follows one step from its first event, and says whether the app refused it.

import { closest } from "../../../dom/flat-tree.js";
import { BUSY_SECONDS, beginMotion, type Motion, type MotionOptions, type RestOptions } from "../../activity/motion.js";
import type { View } from "../../activity/requests.js";
import { LIVE_REGION } from "../../outline/roles.js";
import type { SharedLine } from "../../privacy/question.js";
import { type PageContext, type StepContext, StepFailure } from "../step-context.js";
import { watchDialogs } from "./dialogs.js";
import { watchForms } from "./forms.js";
import { failedRead, hasWritten, refusedWrite } from "./server-answers.js";
import { watchWindows } from "./windows.js";

export const STILL_BUSY = `The page was still busy after ${BUSY_SECONDS} seconds. Ask the person whether to go on.`;

export interface FollowOptions extends Omit<MotionOptions, "signal"> {
  maySubmit?: boolean;
  isField?: boolean;
  /** Another field follows, so only what is known to be going on is waited for. */
  isBrief?: boolean;
}

export interface FollowedStep extends StepContext {
  motion: Motion;
  /** What the browser's dialogs said. */
  lines: SharedLine[];
  hasOpenedTab(): boolean;
  /** Waits for what has begun since the step was judged. Throws if that is a write which fails, or it never ends. */
  restAgain(): Promise<void>;
  close(): void;
}

export function followStep(target: Element, page: PageContext, options: FollowOptions): FollowedStep {
  const { scopes, maySubmit, isField = false, isBrief } = options;
  const closing = new AbortController();
  const views = scopes.flatMap((scope) => ((scope as Document).defaultView as View | null) ?? []);
  const forms =
    maySubmit || (isField && !isBrief)
      ? watchForms(scopes, isField ? target : undefined, page, closing.signal)
      : undefined;
  const windows = watchWindows(views, scopes, closing.signal);
  const motion = beginMotion(target, { ...options, signal: page.signal });
  const dialogs = watchDialogs(views, page, closing.signal, motion.renew);
  const { requests, touched } = motion;

  const verdict = (): StepFailure | undefined => windows.refusal() ?? refusedWrite(requests) ?? dialogs.refusal();
  const hasAnswer = (): boolean => motion.hasAnswer() || windows.hasOpenedTab() || forms?.hasComplained() === true;

  /** Some apps show a change at once, and save it only when their offer to undo it has run out. */
  function offersUndo(): boolean {
    if (hasWritten(requests)) return false;
    return [...touched].some((element) => {
      const toast = element.querySelector(LIVE_REGION) ?? closest(element, LIVE_REGION);
      return toast?.isConnected && toast.querySelector("button") !== null;
    });
  }

  async function rest({ until, ...given }: RestOptions = {}): Promise<void> {
    const isOver = until && ((): boolean => verdict() !== undefined || until());
    const going = await motion.rest({ isBrief, ...given, until: isOver, awaitsLongTimers: offersUndo });
    const facts = {
      hasSaved: hasWritten(requests),
      hasAnswer: motion.hasAnswer(),
      hasChangedRoute: motion.hasChangedRoute(),
    };
    const ofForm = forms?.refusal(facts);
    const refusal = verdict() ?? ofForm;
    // What was prevented may have come after the save.
    const kind = refusal && refusal === windows.refusal() && facts.hasSaved ? "doubtful" : refusal?.kind;
    if (refusal) throw new StepFailure(refusal.message, ofForm?.evidence, kind);
    if (going) throw new StepFailure(STILL_BUSY, [], "busy");
    const stale = failedRead(requests, isField);
    if (stale) throw stale;
  }

  async function restAgain(): Promise<void> {
    const going = motion.isStirring() && (await motion.rest({ isBrief: true }));
    const refusal = verdict();
    if (refusal || going) throw refusal ?? new StepFailure(STILL_BUSY, [], "busy");
  }

  function close(): void {
    motion.close();
    closing.abort();
  }

  return {
    signal: page.signal,
    findMasks: page.findMasks,
    lines: dialogs.lines,
    hasOpenedTab: windows.hasOpenedTab,
    hasWritten: () => hasWritten(requests),
    ...{ motion, touched, hasAnswer, rest, restAgain, close },
  };
}
