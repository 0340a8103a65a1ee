// The requests that a step begins: all that begin after its event, less the background.
import { noteDisturbance } from "./background.js";
import {
  hasForerunner,
  isFamiliar,
  isOfNoInterest,
  isPrompted,
  isRead,
  repeats,
  slowestUnseen,
} from "./background-requests.js";
import { causeNow, type Trail } from "./cause.js";
import { readRefusal } from "./refusal-in-body.js";
import { type Answer, hookRequests, type Owner, type PageRequest, type View, watchRequests } from "./requests.js";

const STREAM = /event-stream|ndjson|jsonl|json-seq|mixed-replace/;
/** How long a step that has led to nothing is given, in a page whose requests may go past our hooks. */
const UNEXPLAINED_MS = 5000;

export interface FollowedRequest {
  request: PageRequest;
  /** As it began. Only `step` and `reaction` prove an answer, and the failure of a `familiar` one is not the step's. */
  owner?: Owner;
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
  const judging = new Set<PageRequest>();
  const read = new WeakSet<PageRequest>();
  let unseenEndedAt = -Infinity;
  let slowest = slowestUnseen();

  function ownerOf(request: PageRequest): Owner | undefined {
    const cause = causeNow();
    if (cause === "step") return "step";
    if (repeats(request, trail.isReacting()) || (cause && hasForerunner(request))) return "page";
    if (isFamiliar(request)) return "familiar";
    return !cause && trail.isReacting() ? "reaction" : undefined;
  }

  function onBegin(request: PageRequest): void {
    request.owner = ownerOf(request);
    if (request.owner === "page") return;
    const one = { request, owner: request.owner };
    slowest = slowestUnseen();
    followed.push(one);
    open.set(request, one);
  }

  function disown(one: FollowedRequest): void {
    one.request.owner = "page";
    open.delete(one.request);
    followed.splice(followed.indexOf(one), 1);
  }

  function judge(request: PageRequest, answer: Answer): void {
    const reading = readRefusal(answer);
    if (reading) judging.add(request);
    void reading?.then((isRefused) => {
      request.isRefused = isRefused;
      judging.delete(request);
    });
  }

  function onEnd(request: PageRequest, answer: Answer | undefined): void {
    const one = open.get(request);
    open.delete(request);
    if (one && answer?.status && !isRead(request)) judge(request, answer);
    const response = answer && "headers" in answer ? answer : undefined;
    if (one && isPrompted(one)) trail.wake();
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
      if (isPrompted(request)) trail.wake();
    } else if (!request.method && !isOfNoInterest(request)) {
      slowest = slowestUnseen();
      // A long poll from before our hooks shows only now, when the next has taken its place.
      for (const one of open.values()) if (one.owner !== "step" && repeats(one.request, isPrompted(one))) disown(one);
      if (request.startedAt < beganAt || repeats(request)) noteDisturbance();
      else {
        request.owner = "reaction";
        followed.push({ request, owner: request.owner });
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
    isUnderWay: () => open.size + judging.size > 0 || beingRead().length > 0,
    isReading: () => beingRead().some(isPrompted),
    mayHideOne(since, isUnexplained) {
      const limit = Math.max(1.5 * slowest + 300, isUnexplained ? UNEXPLAINED_MS : 0);
      return slowest > 0 && unseenEndedAt < since && performance.now() - since < limit;
    },
    giveUp() {
      const wasOwn = [...open.values()].some(({ owner }) => owner !== "familiar") || beingRead().some(isPrompted);
      for (const request of open.keys()) request.owner = "page";
      open.clear();
      bodies.clear();
      judging.clear();
      return wasOwn;
    },
  };
}
