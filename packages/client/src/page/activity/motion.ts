// What one step has set in motion. Everything that waits after an event of ours asks here.
import { untilAborted } from "#core/abort";
import { follow, learnBackground } from "./background.js";
import { isPrompted, mayBeAnalytics } from "./background-requests.js";
import { runAs, type Trail } from "./cause.js";
import { drawn, noteQueuedTask, pause } from "./clock.js";
import { followChanges } from "./follow-changes.js";
import { followLoads } from "./follow-loads.js";
import { type FollowedRequest, followRequests } from "./follow-requests.js";
import { followSockets } from "./follow-sockets.js";
import { followTimers } from "./follow-timers.js";
import type { PageRequest, View } from "./requests.js";
import { lastingSigns, loadingSigns, MAX_TRANSITION_MS, transitionsIn } from "./signs.js";
import { type Activity, beginWait } from "./waits.js";
import { wrapMethod } from "./wrap.js";

export const BUSY_SECONDS = 10;
const LOOK_MS = 25;
/** Time for an app to ask a worker or its own database before it sends a request. */
const GRACE_MS = 100;
/** How long an app that shows no sign of work is given to answer. */
const PATIENCE_MS = 1500;
/** How long a new route may show the old page with no sign of loading. */
const ROUTE_MS = 3000;
/** A chain of timers that sends no request is an animation or a clock after this long. */
const CHAIN_MS = 4000;

export interface RestOptions {
  /** The answer that is expected. Without it, an app that shows no sign of work is given a little longer. */
  until?: () => boolean;
  /** Waits only for what is known to be going on. Right between two fields of a form. */
  isBrief?: boolean;
  /** The event may have asked for anything, as against one whose effect can be read back. */
  mayLeadOn?: boolean;
  /** Whether there is a reason to wait for the step's timers of over two seconds too. */
  awaitsLongTimers?: () => boolean;
}

export interface Motion {
  /** Resolves when all that the step began has ended. If something outlasts the limit, it resolves with that. */
  rest(options?: RestOptions): Promise<Activity | undefined>;
  /** Whether a request, a debounce or a spinner has begun since the last rest. */
  isStirring(): boolean;
  /** Whether the app has done anything about the step. */
  hasAnswer(): boolean;
  hasChangedRoute(): boolean;
  requests: readonly FollowedRequest[];
  /** The elements that have come or changed. */
  touched: ReadonlySet<Element>;
  /** The page has been held up, as by a dialog of the browser's, so the limit counts from now. */
  renew(): void;
  /** Our next events are not the step's. What the page begins is still followed. */
  stopSending(): void;
  close(): void;
}

export interface MotionOptions {
  signal: AbortSignal;
  scopes: ParentNode[];
  takesTooltips?: boolean;
  /** Called while the page changes. */
  onChange?: () => void;
}

let onEvent: (() => void) | undefined;

/** Everything that we do to the page goes through this, so that its effects are known for the step's. */
export function send<Result>(event: () => Result): Result {
  if (!onEvent) return event();
  onEvent();
  return runAs("step", event);
}

/** Call just before a step's first event. */
export function beginMotion(
  target: Element,
  { signal, scopes, takesTooltips = false, onChange }: MotionOptions,
): Motion {
  const closing = new AbortController();
  const views = [...new Set([window, target.ownerDocument.defaultView ?? window])] as View[];
  const routeBefore = routeNow();
  const signsBefore = new Set(loadingSigns(scopes));
  const transitionsBefore = new Set(transitionsIn(scopes));
  let reaction: Promise<void> | undefined;
  let sentAt = performance.now();
  let wokenAt = sentAt;
  let fetchedAt = sentAt;
  const beganAt = sentAt;
  let hasChanged = false;
  let lookedAt = -Infinity;
  let hasNewContent = false;
  let shownRoute = routeBefore;

  function wake(): void {
    wokenAt = performance.now();
    const own = drawn().then(() => {
      if (reaction === own) reaction = undefined;
    });
    reaction = own;
  }

  function renew(): void {
    sentAt = fetchedAt = performance.now();
    timers.renew();
  }

  const trail: Trail = {
    signal: closing.signal,
    wake,
    isReacting: () => Boolean(reaction) || requests.isReading(),
    isFollowingUp: () => wokenAt - sentAt > GRACE_MS,
  };
  learnBackground(scopes);
  const timers = followTimers(views, trail);
  const requests = followRequests(views, trail);
  const sockets = followSockets(views, trail);
  const loads = followLoads(views, trail);
  const changes = followChanges(target, { views, scopes, takesTooltips }, trail);
  function onChanges(records: MutationRecord[]): boolean {
    hasChanged = true;
    if (trail.isReacting()) loads.onChanges(records);
    return changes.onChanges(records);
  }
  follow({ onChanges, onTimeline: requests.onTimeline }, closing.signal);
  for (const view of views) countQueuedTasks(view, closing.signal);

  // One wake serves all the events of a task.
  let isWoken = false;
  function onOwnEvent(): void {
    renew();
    if (isWoken) return;
    isWoken = true;
    queueMicrotask(() => (isWoken = false));
    wake();
  }
  onEvent = onOwnEvent;

  const newSigns = (): Element[] =>
    loadingSigns(scopes).filter((sign) => !signsBefore.has(sign) && !lastingSigns.has(sign));
  const showsLoading = (): boolean => newSigns().length > 0 || changes.saysLoading();
  const hasDebounce = (): boolean => timers.hasDebounce() && performance.now() - fetchedAt < CHAIN_MS;
  const hasChangedRoute = (): boolean => routeNow() !== routeBefore;
  const isFetching = (): boolean => requests.isUnderWay() || loads.isUnderWay();
  const hasRequest = (): boolean => requests.followed.some((one) => isPrompted(one) && !mayBeAnalytics(one.request));
  const underWay = (): PageRequest[] =>
    requests.followed.map(({ request }) => request).filter(({ endedAt }) => endedAt === undefined);

  function look(): void {
    changes.compareValues(wokenAt >= lookedAt);
    lookedAt = performance.now();
    if (!hasChanged) return;
    hasChanged = false;
    onChange?.();
    if (!changes.look()) return;
    hasNewContent = true;
    shownRoute = routeNow();
    sockets.noteEffect();
  }

  function activity({ until, isBrief, mayLeadOn = false, awaitsLongTimers }: RestOptions): Activity | undefined {
    const now = performance.now();
    // The limit counts from the end of such a wait, since the app's work begins only then.
    if (timers.hasLong() && now - beganAt < 2 * BUSY_SECONDS * 1000 && awaitsLongTimers?.()) {
      sentAt = fetchedAt = now;
      return "timer";
    }
    if (isFetching()) {
      fetchedAt = now;
      return "request";
    }
    if (showsLoading()) return "spinner";
    if (hasDebounce()) return "timer";
    if (sockets.awaitsReply(isBrief)) return "socket";
    if (shownRoute !== routeNow() && now - wokenAt < ROUTE_MS) return "route";
    if (reaction) return "reaction";
    const isMissing = until !== undefined && !until();
    if (isMissing && (now - wokenAt < PATIENCE_MS || timers.hasLong() || changes.isUndecided())) return "reaction";
    if (isBrief) return undefined;
    // A long timer mostly takes a toast away. With nothing else to show for the step, it may be the app's work.
    const isUnexplained = !hasNewContent && !hasRequest();
    if (timers.hasLong() && isUnexplained) return "timer";
    if (requests.mayHideOne(Math.max(sentAt, timers.firedAt()), isUnexplained && mayLeadOn)) return "reaction";
    const isMoving =
      now - wokenAt < MAX_TRANSITION_MS && transitionsIn(scopes).some((one) => !transitionsBefore.has(one));
    return isMoving ? "transition" : now - sentAt < GRACE_MS ? "reaction" : undefined;
  }

  /** An app that saves and then reloads its list is getting on, so each answer starts the limit anew, up to twice its length. */
  function isOverdue(): boolean {
    const answers = requests.followed.filter(isPrompted).map(({ request }) => request.endedAt ?? 0);
    const since = Math.min(Math.max(sentAt, ...answers), sentAt + BUSY_SECONDS * 1000);
    return performance.now() - since > BUSY_SECONDS * 1000;
  }

  async function rest(options: RestOptions = {}): Promise<Activity | undefined> {
    let noteLastWait: (() => void) | undefined;
    for (;;) {
      await untilAborted(() => reaction ?? drawn(), signal);
      noteLastWait?.();
      look();
      const going = activity(options);
      if (!going) return undefined;
      noteLastWait = beginWait(going, going === "request" ? underWay() : []);
      if (isOverdue()) {
        const isBusy = requests.giveUp() || loads.isUnderWay() || showsLoading();
        loads.giveUp();
        for (const sign of newSigns()) lastingSigns.add(sign);
        if (isBusy) changes.touched.clear();
        return isBusy ? going : undefined;
      }
      if (!reaction) await pause(LOOK_MS, signal);
    }
  }

  function stopSending(): void {
    if (onEvent === onOwnEvent) onEvent = undefined;
  }

  return {
    rest,
    renew,
    stopSending,
    requests: requests.followed,
    touched: changes.touched,
    isStirring: () => isFetching() || hasDebounce() || newSigns().length > 0,
    hasChangedRoute,
    hasAnswer: () => changes.hasAnswer() || hasChangedRoute() || hasRequest(),
    close() {
      stopSending();
      closing.abort();
    },
  };
}

/** Without the query, which an app may rewrite with nothing to show for it. */
function routeNow(): string {
  return location.pathname + (location.hash.match(/^#!?\/[^?]*/)?.[0] ?? "");
}

function countQueuedTasks(view: View, signal: AbortSignal): void {
  wrapMethod(view.MessagePort.prototype, "postMessage", signal, function (original, ...args) {
    noteQueuedTask();
    original.apply(this, args);
  });
}
