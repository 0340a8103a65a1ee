// Steps that load another page. The browser's reload button and address bar fire no `navigate` event, so those loads
// are never taken for a step's. Without the Navigation API any load may be, and the next page tells.
import { closest } from "../../../dom/flat-tree.js";
import { pause } from "../../activity/clock.js";
import { ACTIONS } from "../actions.js";
import { formSetting, OTHER_SITE } from "../judging/windows.js";
import type { Load, PlanState } from "../plan-state.js";
import type { Progress } from "../progress.js";
import { StepFailure } from "../step-context.js";
import { loadsPage } from "../steps/go-to.js";

/** How long a page that has begun to unload is given to go. It stays if the answer is a download. */
const UNLOAD_MS = 20_000;
/** A load that begins later than this after a step is not taken for its effect. */
const CAUSE_MS = 15_000;
const NOT_LOADED = "It began to load another page, which has not arrived.";
const NO_STORAGE =
  "It would have loaded another page, which was prevented because this chat is not saved and would be lost. " +
  "Ask the person to do this themselves.";

export interface PageLoads {
  /** This step's first event is about to be sent, so a load from now on is its effect. */
  noteStep(at: number, isLink: boolean): void;
  /** Throws if opening this path would lose the chat, in a browser where a load that has begun cannot be prevented. */
  checkMayOpen(path: string): void;
  /** The person has the page now, so a load is theirs. */
  forgetStep(): void;
  /** The next row begins. A load that the last one begins late is followed, but says nothing of this one's steps. */
  passOn(): void;
  isUnloading(): boolean;
  /** Throws if a load was prevented. In a page that is on its way out it waits, so that no further step begins. */
  checkPageStays(signal: AbortSignal): Promise<void>;
}

export function watchLoads(plan: PlanState, progress: Progress, signal: AbortSignal): PageLoads {
  let lastStep: { at: number; isLink: boolean; time: number } | undefined;
  let begun: Load | undefined;
  let method: Load["method"];
  let unloadingSince = -Infinity;
  let refusal: string | undefined;

  /** A page that reloads itself after a field was set has lost that field's value. */
  function loadBy(destination?: string, isReload = false): Load | undefined {
    if (!lastStep || performance.now() - lastStep.time > CAUSE_MS) return undefined;
    const { at, isLink } = lastStep;
    const action = plan.pass.steps[at]?.action;
    if (action && ACTIONS[action].setsValue && (isReload || progress.statusOf(at) !== "running")) return undefined;
    return { step: at, isLink: isLink && method !== "post", method, isReload, destination };
  }

  function onLeave(event: Event, destination: string, isReload?: boolean): void {
    if (!lastStep || performance.now() - lastStep.time > CAUSE_MS) return;
    const isOwnSite = new URL(destination).origin === location.origin;
    if (isOwnSite && progress.isSaved()) begun = loadBy(destination, isReload);
    else {
      refusal = isOwnSite ? NO_STORAGE : OTHER_SITE;
      event.preventDefault();
    }
  }

  function onNavigate(event: NavigateEvent): void {
    const { destination, navigationType, downloadRequest } = event;
    // Chromium also calls a form that our click sent user-initiated, so the flag tells only of Back and Forward.
    const isPersons = event.userInitiated && navigationType === "traverse";
    begun = undefined;
    if (event.formData) method = "post";
    if (destination.sameDocument || isPersons || downloadRequest !== null) return;
    onLeave(event, destination.url, navigationType === "reload");
  }

  function onSubmit(event: SubmitEvent): void {
    const given = (name: string): string | null => formSetting(name, event.target as Element, event.submitter);
    const sent = given("method")?.toLowerCase();
    if (event.defaultPrevented || sent === "dialog" || given("target")) return;
    method = sent === "post" ? "post" : "get";
    if (!window.navigation) onLeave(event, new URL(given("action") || location.href, document.baseURI).href);
  }

  function onClick(event: Event): void {
    const link = closest(event.composedPath()[0] as Node, "a[href]:not([download], [target])");
    const href = (link as HTMLAnchorElement | undefined)?.href ?? "";
    const isFragment = href.includes("#") && href.split("#")[0] === location.href.split("#")[0];
    if (!event.isTrusted && !event.defaultPrevented && /^https?:/.test(href) && !isFragment) onLeave(event, href);
  }

  function onUnload(event: Event): void {
    if (plan.load) return;
    unloadingSince = performance.now();
    plan.load = begun ?? (window.navigation ? undefined : loadBy());
    if (!plan.load) return;
    // A script's load cannot be prevented here, but the browser can ask the person.
    if (progress.isSaved()) void progress.save();
    else event.preventDefault();
  }

  const isUnloading = (): boolean => plan.load !== undefined || performance.now() - unloadingSince < UNLOAD_MS;

  window.navigation?.addEventListener("navigate", onNavigate, { signal });
  // A router may take the navigation over, and then the page stays.
  window.navigation?.addEventListener("currententrychange", () => (begun = undefined), { signal });
  if (!window.navigation) addEventListener("click", onClick, { signal });
  addEventListener("submit", onSubmit, { signal });
  // Safari on a phone fires only the second.
  for (const type of ["beforeunload", "pagehide"]) addEventListener(type, onUnload, { signal });
  // Back may bring this page out of the browser's cache, with a plan in it that has since gone on elsewhere.
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload(), { signal });

  return {
    isUnloading,
    noteStep(at, isLink) {
      lastStep = { at, isLink, time: performance.now() };
      [begun, method] = [undefined, undefined];
    },
    checkMayOpen(path) {
      if (!window.navigation && !progress.isSaved() && loadsPage(path)) throw new StepFailure(NO_STORAGE);
    },
    forgetStep() {
      lastStep = undefined;
      if (!plan.load) return;
      // Their click may have begun another load in its place.
      [begun, plan.load] = [undefined, undefined];
      void progress.save();
    },
    passOn: () => (lastStep &&= { ...lastStep, at: -1, isLink: true }),
    async checkPageStays(stop) {
      if (isUnloading()) await pause(unloadingSince + UNLOAD_MS - performance.now(), stop);
      const problem = refusal ?? (plan.load && NOT_LOADED);
      if (!problem) return;
      [refusal, begun, plan.load] = [undefined, undefined, undefined];
      throw new StepFailure(problem, [], problem === NOT_LOADED ? "doubtful" : "failed");
    },
  };
}
