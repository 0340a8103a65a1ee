// The requests that are no step's doing: polls, long polls, analytics, and the chat's own.
import { ownAddresses } from "../../connection/request.js";
import { describeRequest, type PageRequest, requestLog } from "./requests.js";

const AT_ONCE_MS = 250;
const LONG_POLL_MS = 1000;
/** A request that the page has sent so often by itself in this time is a poll, however unevenly it comes. */
const MIN_REPEATS = 3;
const RECENT_MS = 20_000;
const MAX_UNLOGGED = 100;
const ANALYTICS_HOST =
  /(^|[./-])(analytics|telemetry|doubleclick|googletagmanager|segment|mixpanel|amplitude|posthog|sentry|hotjar|clarity|datadoghq|plausible|nr-data|bugsnag|fullstory)\.(com|io|net|ms|eu|google\.com)(:\d+)?\//;
/** Only at the end of a path with no record's number in it: "/payments/7/collect" is a real write. */
const ANALYTICS_PATH =
  /^\D*(v\d\D*)?\/((analytics|telemetry|tracking|insights|rum)(\/(v\d\/)?(events?|track|collect|batch|click|view))?|track|collect|beacon|vitals|matomo\.php)\/?$/i;

/** These are as often a calendar's, or a dashboard's own records. */
const DOUBTFUL_PATH = /\/(events?|logs?|metrics|stats|activity|pings?|errors?)\/?$/i;

/** What the resource timeline has and the log lacks: requests from before the hooks, and those that went past them. */
const unlogged: PageRequest[] = [];
/** The chat's own addresses, taken over from `ownAddresses` so that each is parsed once. */
const parsedOwn = new Set<string>();
/** Those whose entry in the timeline has come. */
const timed = new WeakSet<PageRequest>();

export function isRead({ method }: PageRequest): boolean {
  return /^(GET|HEAD|OPTIONS|)$/.test(method);
}

export function isOfNoInterest(request: PageRequest): boolean {
  const { address, method } = request;
  const path = address.replace(/^\w+:\/\/[^/]*/, "");
  if (ANALYTICS_HOST.test(address) || (method !== "GET" && ANALYTICS_PATH.test(path))) return true;
  for (const own of ownAddresses) parsedOwn.add(describeRequest("", own).address);
  ownAddresses.clear();
  return parsedOwn.has(address);
}

/** It is waited for, but is no answer by itself, and it is no refusal if nobody is there to take it. */
export function mayBeAnalytics(request: PageRequest): boolean {
  return !isRead(request) && DOUBTFUL_PATH.test(request.address);
}

/** The person or a step began it, so the page may be about to show something else. */
export function isPrompted({ owner }: Pick<PageRequest, "owner">): boolean {
  return owner === "person" || owner === "step" || owner === "reaction";
}

/** Earlier requests to the same place. */
function forerunnersOf(request: PageRequest): PageRequest[] {
  const { address, method, startedAt } = request;
  return [...unlogged, ...requestLog.requests]
    .filter((other) => other.address === address && other.startedAt < startedAt)
    .filter((other) => !other.method || !method || other.method === method)
    .sort((a, b) => a.startedAt - b.startedAt);
}

export function hasForerunner(request: PageRequest): boolean {
  return forerunnersOf(request).length > 0;
}

/** Whether the page has sent this very request by itself before. */
export function isFamiliar(request: PageRequest): boolean {
  return forerunnersOf(request).some((one) => one.variant === request.variant && !isPrompted(one));
}

/** Whether it takes the place of a long poll that has just ended. On a busy device that can take a moment. */
function renews(request: PageRequest, earlier: PageRequest[]): boolean {
  const last = earlier.at(-1);
  const isChain = [...earlier.slice(-3), request].every((one, at, all) => {
    const gap = at === 0 ? 0 : one.startedAt - (all[at - 1]?.endedAt ?? Infinity);
    return gap > -AT_ONCE_MS && gap < LONG_POLL_MS;
  });
  return last !== undefined && isChain && Number(last.endedAt) - last.startedAt > LONG_POLL_MS;
}

/** An interval counts from start to start, and a chain of timers from each answer. */
function keepsBeat(request: PageRequest, earlier: PageRequest[]): boolean {
  const [first, second] = earlier.slice(-2);
  if (!first || !second) return false;
  return (["startedAt", "endedAt"] as const).some((from) => {
    const [before, now] = [second.startedAt - Number(first[from]), request.startedAt - Number(second[from])];
    return Math.abs(now - before) < Math.max(AT_ONCE_MS / 2, before / 10);
  });
}

/**
 * Whether the request is one more of a poll or a long poll.
 * `isStrict` is for one that may well be a step's, so that a mere likeness must not count.
 */
export function repeats(request: PageRequest, isStrict = false): boolean {
  const isSame = ({ variant }: PageRequest): boolean => variant === request.variant;
  const earlier = forerunnersOf(request)
    .filter((one) => !isPrompted(one) && (isSame(one) || (isRead(request) && one.fields === request.fields)))
    // Two at once are one, as when React mounts a component twice.
    .filter(({ startedAt }, at, all) => (all[at + 1] ?? request).startedAt - startedAt > AT_ONCE_MS / 5);
  if (renews(request, earlier)) return true;
  if (isStrict) return keepsBeat(request, earlier.filter(isSame));
  const recent = earlier.filter(({ startedAt }) => request.startedAt - startedAt < RECENT_MS);
  const hasJustEnded = Math.abs(request.startedAt - Number(earlier.at(-1)?.endedAt)) < AT_ONCE_MS;
  return recent.length >= MIN_REPEATS || hasJustEnded || keepsBeat(request, earlier);
}

/** The requests under way that may change what the page shows, since the person or a step began them. */
export function promptedUnderWay(): PageRequest[] {
  return requestLog.requests.filter((request) => {
    if (!isPrompted(request) || request.endedAt !== undefined || isOfNoInterest(request)) return false;
    // A poll that happens to follow a click looks prompted, and so may those before it.
    const unprompted = forerunnersOf(request).filter((one) => !isPrompted(one) && one.variant === request.variant);
    return unprompted.length < 2 && !repeats(request);
  });
}

/** Whether the page is fetching something for the first time, as it does when it has just loaded. */
export function isFetchingAnew(): boolean {
  return requestLog.requests.some(
    (one) => one.endedAt === undefined && one.owner !== "page" && !isOfNoInterest(one) && !hasForerunner(one),
  );
}

/** The logged request that an entry of the resource timeline stands for, or else one that is made from the entry. */
export function requestBehind(entry: PerformanceResourceTiming): PageRequest | undefined {
  if (!/^(fetch|xmlhttprequest)$/.test(entry.initiatorType)) return undefined;
  const { startTime: startedAt, responseEnd: endedAt, responseStatus } = entry;
  const made = { ...describeRequest("", entry.name), startedAt, endedAt, status: responseStatus || undefined };
  const known = [...requestLog.requests, ...unlogged].filter(
    (one) =>
      one.address === made.address && one.startedAt - 2 <= startedAt && startedAt <= (one.endedAt ?? Infinity) + 2,
  );
  known.sort((a, b) => Math.abs(a.startedAt - startedAt) - Math.abs(b.startedAt - startedAt));
  // Requests that begin together, as React's strict mode sends them, have an entry each.
  const own = known.find((one) => !timed.has(one)) ?? known[0];
  timed.add(own ?? made);
  if (own) return own;
  if (unlogged.push(made) > MAX_UNLOGGED) unlogged.shift();
  return made;
}

/**
 * How long the slowest request took that went past our hooks, because the app took hold of `fetch` before them.
 * Such a request shows only when it has ended. 0 if there is no sign of any.
 */
export function slowestUnseen(): number {
  // Until a request has come through the hooks, those from before them may have gone the same way.
  const since = requestLog.requests.every(isOfNoInterest) ? 0 : requestLog.since;
  const unseen = unlogged.filter((one) => one.startedAt > since && !isOfNoInterest(one));
  const isPoll = (one: PageRequest): boolean => unseen.some((other) => other.address === one.address && repeats(other));
  return Math.max(0, ...unseen.filter((one) => !isPoll(one)).map(({ startedAt, endedAt = 0 }) => endedAt - startedAt));
}
