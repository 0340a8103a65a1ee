// Learns what the page does by itself. It watches from the first use of a page tool until a while after the last.
import { isOwnUi } from "../../dom/flat-tree.js";
import { pageScopes } from "../dom/contents.js";
import { requestBehind } from "./background-requests.js";
import { drawn, later } from "./clock.js";
import type { PageRequest } from "./requests.js";

const LINGER_MS = 120_000;
/** Changes of one node that lie closer together are one change. */
const EPISODE_MS = 150;
const EFFECT_MS = 150;

/** Whoever follows a step. */
export interface Follower {
  /** Gets the page's changes, and says whether they may be the step's. Those that are not are learnt. */
  onChanges(records: MutationRecord[]): boolean;
  /** A request has been read to its end. */
  onTimeline(request: PageRequest): void;
}

/** When each node last changed by itself, twice at most. */
const changedAt = new WeakMap<Node, number[]>();
const followers = new Set<Follower>();
let watch: { since: number; usedAt: number; changes: MutationObserver; scopes: WeakSet<Node> } | undefined;

let disturbances = 0;

/** How often a timer, known by its code and its delay, was set with no step to cause it. */
export const idleTimers = new Map<string, number>();

/** Starts or prolongs the watch, and takes in any new frames and shadow roots. */
export function learnBackground(scopes = pageScopes()): void {
  watch ??= startWatch();
  watch.usedAt = performance.now();
  for (const scope of scopes) {
    if (watch.scopes.has(scope)) continue;
    watch.scopes.add(scope);
    watch.changes.observe(scope, {
      subtree: true,
      childList: true,
      attributeOldValue: true,
      characterDataOldValue: true,
    });
  }
}

function startWatch(): NonNullable<typeof watch> {
  const changes = new MutationObserver(onChanges);
  const timeline = new PerformanceObserver((list) => onEntries(list.getEntries()));
  onEntries(performance.getEntriesByType("resource"));
  timeline.observe({ type: "resource" });
  const timer = setInterval(() => {
    if (followers.size > 0 || performance.now() - (watch?.usedAt ?? 0) < LINGER_MS) return;
    clearInterval(timer);
    for (const observer of [changes, timeline]) observer.disconnect();
    idleTimers.clear();
    watch = undefined;
  }, LINGER_MS / 4);
  return { since: performance.now(), usedAt: 0, changes, scopes: new WeakSet() };
}

function onEntries(entries: PerformanceEntry[]): void {
  for (const entry of entries) {
    const request = requestBehind(entry as PerformanceResourceTiming);
    if (request) for (const follower of followers) follower.onTimeline(request);
  }
}

function onChanges(all: MutationRecord[]): void {
  const records = all.filter(isOfPage);
  if (records.length === 0 || [...followers].filter((follower) => follower.onChanges(records)).length > 0) return;
  const now = performance.now();
  for (const record of records) {
    const last = changedAt.get(placeOf(record))?.at(-1);
    if (last === undefined) changedAt.set(placeOf(record), [now]);
    else if (now - last > EPISODE_MS) changedAt.set(placeOf(record), [last, now]);
  }
}

function isOfPage({ target, addedNodes, removedNodes }: MutationRecord): boolean {
  const moved = [...addedNodes, ...removedNodes];
  return !isOwnUi(target) && !(moved.length > 0 && moved.every(isOwnUi));
}

function placeOf({ type, target }: MutationRecord): Node {
  return (type === "characterData" && target.parentNode) || target;
}

export function follow(follower: Follower, signal: AbortSignal): void {
  // What has changed until now is not this follower's.
  onChanges(watch?.changes.takeRecords() ?? []);
  followers.add(follower);
  signal.addEventListener("abort", () => followers.delete(follower));
}

/** Whether the place of a change has also changed by itself, at another time than `at`. */
export function isRestless(record: MutationRecord, at: number): boolean {
  return changedAt.get(placeOf(record))?.some((time) => Math.abs(time - at) > EPISODE_MS) ?? false;
}

/** The change has turned out to be a step's. */
export function unlearn(record: MutationRecord): void {
  changedAt.delete(placeOf(record));
}

/** Something that is no step's has just ended, such as a poll, so the page's next changes are probably its effect. */
export function noteDisturbance(): void {
  disturbances++;
  later(() => void drawn().then(() => disturbances--), EFFECT_MS);
}

export function isDisturbed(): boolean {
  return disturbances > 0;
}

export function watchedFor(): number {
  return performance.now() - (watch?.since ?? performance.now());
}
