// What a plan has waited for since it last told of a step.
import type { PageRequest } from "./requests.js";

/** A shorter wait is only the page being drawn. */
const MIN_MS = 50;
const MAX_REQUESTS = 5;

/** What a step began that is still going on. */
export type Activity = "request" | "timer" | "spinner" | "route" | "socket" | "transition" | "reaction";

export interface Wait {
  /** Beside what a step began: the page's own `loading`, a `target` that is not there or not `usable` yet, the person's `typing`. */
  reason: Activity | "loading" | "target" | "usable" | "typing";
  ms: number;
  /** The method and address of the first few, with no query. */
  requests?: string[];
}

const waits = new Map<Wait["reason"], Wait>();

/** Gives the function that ends it. */
export function beginWait(reason: Wait["reason"], underWay: readonly PageRequest[] = []): () => void {
  const start = performance.now();
  return () => {
    const wait = waits.get(reason) ?? { reason, ms: 0 };
    waits.set(reason, wait);
    wait.ms += performance.now() - start;
    const named = underWay.map(({ method, address }) => `${method} ${address.replace(`${location.origin}/`, "/")}`);
    if (named.length > 0) wait.requests = [...new Set([...(wait.requests ?? []), ...named])].slice(0, MAX_REQUESTS);
  };
}

export function waitingFor<Result>(reason: Wait["reason"], work: Promise<Result>): Promise<Result> {
  return work.finally(beginWait(reason));
}

/** Each wait is given once. */
export function takeWaits(): Wait[] {
  const taken = [...waits.values()].filter(({ ms }) => ms >= MIN_MS);
  waits.clear();
  return taken.map((wait) => ({ ...wait, ms: Math.round(wait.ms) }));
}
