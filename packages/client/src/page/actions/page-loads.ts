// Steps that load another page. The browser's reload button and address bar fire no `navigate` event, so those loads
// stay interruptions.
import { pause } from "../activity/clock.js";
import { OTHER_SITE } from "./judging/windows.js";
import type { Progress } from "./progress.js";
import { StepFailure } from "./step-context.js";

/** How long a page that has begun to unload is given to go. It stays if the answer is a download. */
const UNLOAD_MS = 20_000;
/** A load that begins later than this after a step is not taken for its effect. */
const CAUSE_MS = 15_000;
const NOT_LOADED = "It began to load another page, which has not arrived.";
const NO_STORAGE =
  "It would have loaded another page, which was prevented because this chat is not saved and would be lost. " +
  "Ask the person to do this themselves.";

export interface PageLoads {
  /** Saves the plan's progress, unless that would replace what the next page needs. */
  saveProgress(): Promise<void>;
  /** This step's first event is about to be sent, so a load from now on is its effect. */
  noteStep(at: number, isLink: boolean): void;
  /** The person has the page now, so a load is theirs. */
  forgetStep(): void;
  isUnloading(): boolean;
  /** Throws if a load was prevented. In a page that is on its way out it waits, so that no further step begins. */
  checkPageStays(signal: AbortSignal): Promise<void>;
}

export function watchLoads(progress: Progress, stop: AbortSignal): PageLoads {
  let lastStep: { at: number; isLink: boolean; time: number } | undefined;
  let loadedBy: typeof lastStep;
  let outlivesLoad = false;
  let isUnloading = false;
  let refusal: string | undefined;

  function onNavigate(event: NavigateEvent): void {
    const { destination, navigationType, downloadRequest } = event;
    // Chromium also calls a form that our click sent user-initiated, so the flag tells only of Back and Forward.
    const isPersons = event.userInitiated && navigationType === "traverse";
    loadedBy = undefined;
    if (destination.sameDocument || isPersons || downloadRequest !== null) return;
    if (!lastStep || performance.now() - lastStep.time > CAUSE_MS) return;
    const isOwnSite = new URL(destination.url).origin === location.origin;
    if (isOwnSite && outlivesLoad) loadedBy = { ...lastStep, isLink: lastStep.isLink && !event.formData };
    else {
      refusal = isOwnSite ? NO_STORAGE : OTHER_SITE;
      event.preventDefault();
    }
  }

  function onUnload(): void {
    // Without the Navigation API nobody knows whose load it is, but no step may begin in a page that is leaving.
    isUnloading = loadedBy !== undefined || (!window.navigation && lastStep !== undefined);
    if (loadedBy) progress.saveForNextPage(loadedBy.at, loadedBy.isLink);
  }

  window.navigation?.addEventListener("navigate", onNavigate, { signal: stop });
  // A router may take the navigation over, and then the page stays.
  window.navigation?.addEventListener("currententrychange", () => (loadedBy = undefined), { signal: stop });
  addEventListener("beforeunload", onUnload, { signal: stop });

  return {
    async saveProgress() {
      if (!isUnloading) outlivesLoad = await progress.save();
    },
    noteStep: (at, isLink) => (lastStep = { at, isLink, time: performance.now() }),
    forgetStep: () => (lastStep = undefined),
    isUnloading: () => isUnloading,
    async checkPageStays(signal) {
      if (isUnloading) await pause(UNLOAD_MS, signal);
      const problem = refusal ?? (isUnloading ? NOT_LOADED : undefined);
      if (!problem) return;
      [refusal, loadedBy, isUnloading] = [undefined, undefined, false];
      throw new StepFailure(problem, [], problem === NOT_LOADED ? "doubtful" : "failed");
    },
  };
}
