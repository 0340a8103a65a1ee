// The requests that a step begins: all that begin after its event, less the background.
import { noteDisturbance } from "./background.js";
import {
  hasForerunner,
  isFamiliar,
  isOfNoInterest,
  markAsBackground,
  repeats,
  slowestUnseen,
} from "./background-requests.js";
import { causeNow, type Trail } from "./cause.js";
import { hookRequests, type PageRequest, type View, watchRequests } from "./requests.js";

const STREAM = /event-stream|ndjson|jsonl|json-seq|mixed-replace/;
/** How long a step that has led to nothing is given, in a page whose requests may go past our hooks. */
const UNEXPLAINED_MS = 5000;

export interface FollowedRequest {
  request: PageRequest;
  /** False if it may just as well be the page's own. It is waited for, but proves nothing. */
  isSure: boolean;
  /** It looks like one that the page sends by itself, so its failure is not the step's. */
  isDoubtful: boolean;
}

export interface Requests {
  followed: FollowedRequest[];
  isUnderWay(): boolean;
  /** The app is reading an answer, and may react at any moment. */
  isReading(): boolean;
  /** Whether a request that goes past our hooks may be under way, given when it would have begun. */
  mayHideOne(since: number, isUnexplained: boolean): boolean;
  onTimeline(request: PageRequest): void;
  /** What is still under way counts as background from now on. False if all of it looked like that anyway. */
  giveUp(): boolean;
}

export function followRequests(views: View[], trail: Trail): Requests {
  const beganAt = performance.now();
  const followed: FollowedRequest[] = [];
  const open = new Map<PageRequest, FollowedRequest>();
  const bodies = new Map<PageRequest, Response>();
  const read = new WeakSet<PageRequest>();
  const caused = new WeakSet<FollowedRequest>();
  let unseenEndedAt = -Infinity;
  let slowest = slowestUnseen();

  function onBegin(request: PageRequest): void {
    const cause = causeNow();
    if (
      cause !== "step" &&
      (repeats(request, trail.isReacting()) || (cause === "background" && hasForerunner(request)))
    ) {
      markAsBackground(request);
      return;
    }
    const isDoubtful = cause !== "step" && isFamiliar(request);
    const one = { request, isDoubtful, isSure: cause === "step" || (!cause && !isDoubtful && trail.isReacting()) };
    request.isPrompted = one.isSure;
    slowest = slowestUnseen();
    followed.push(one);
    open.set(request, one);
    if (cause === "step") caused.add(one);
  }

  function disown(one: FollowedRequest): void {
    markAsBackground(one.request);
    open.delete(one.request);
    followed.splice(followed.indexOf(one), 1);
  }

  function onEnd(request: PageRequest, response: Response | undefined): void {
    const one = open.get(request);
    open.delete(request);
    if (one?.isSure) trail.wake();
    else noteDisturbance();
    // Only an answer from the network gets the entry in the timeline that tells when its body has ended.
    const willEnd = response?.url && !STREAM.test(response.headers.get("content-type") ?? "");
    if (one && willEnd && !read.has(request) && request.address === response.url.split(/[?#]/)[0]) {
      bodies.set(request, response);
    }
  }

  function onTimeline(request: PageRequest): void {
    read.add(request);
    if (bodies.delete(request)) {
      if (request.isPrompted) trail.wake();
    } else if (!request.method && !isOfNoInterest(request)) {
      slowest = slowestUnseen();
      // A long poll from before our hooks shows only now, when the next has taken its place.
      for (const one of open.values()) if (!caused.has(one) && repeats(one.request, one.isSure)) disown(one);
      if (request.startedAt < beganAt || repeats(request)) noteDisturbance();
      else {
        followed.push({ request, isSure: true, isDoubtful: false });
        request.isPrompted = true;
        unseenEndedAt = performance.now();
        trail.wake();
      }
    }
  }

  const stop = watchRequests((request, response) => {
    if (isOfNoInterest(request)) return;
    if (request.endedAt === undefined) onBegin(request);
    else onEnd(request, response);
  });
  trail.signal.addEventListener("abort", stop);
  for (const view of views) if (view !== window) hookRequests(view, trail.signal);

  const beingRead = (): PageRequest[] => [...bodies].filter(([, { bodyUsed }]) => bodyUsed).map(([request]) => request);
  return {
    followed,
    onTimeline,
    isUnderWay: () => open.size > 0 || beingRead().length > 0,
    isReading: () => beingRead().some(({ isPrompted }) => isPrompted),
    mayHideOne(since, isUnexplained) {
      const limit = Math.max(1.5 * slowest + 300, isUnexplained ? UNEXPLAINED_MS : 0);
      return slowest > 0 && unseenEndedAt < since && performance.now() - since < limit;
    },
    giveUp() {
      const wasOwn =
        [...open.values()].some(({ isDoubtful }) => !isDoubtful) || beingRead().some(({ isPrompted }) => isPrompted);
      for (const request of open.keys()) markAsBackground(request);
      open.clear();
      bodies.clear();
      return wasOwn;
    },
  };
}
