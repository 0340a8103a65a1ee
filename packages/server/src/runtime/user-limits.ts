// What keeps one user from using up an instance or its database. The counts are this instance's own.
import { CopilotError } from "#core/errors";
import { HttpError } from "./failures.js";

/** Gives a function that takes one of a user's places for a run, and returns the function that frees it. */
export function createRunPlaces(limit: number): (userId: string) => () => void {
  const taken = new Map<string, Set<object>>();
  return (userId) => {
    const places = taken.get(userId) ?? new Set();
    if (places.size >= limit) {
      const message = `You have ${limit} replies running, which is the limit. Wait for one to end, or stop it.`;
      throw new HttpError("rate_limited", message, { headers: { "retry-after": "5" } });
    }
    const place = {};
    taken.set(userId, places.add(place));
    return () => {
      if (places.delete(place) && !places.size) taken.delete(userId);
    };
  };
}

type Search = <Found>(userId: string, signal: AbortSignal, work: () => Promise<Found>) => Promise<Found>;

/** Runs one search at a time for each user. Of those that wait only the newest runs, and only if it is still wanted. */
export function createSearchLine(): Search {
  const newest = new Map<string, Promise<unknown>>();
  return (userId, signal, work) => {
    const search = Promise.resolve(newest.get(userId)).then(() => {
      if (newest.get(userId) === ended && !signal.aborted) return work();
      throw new CopilotError("rate_limited", "A newer search took this one's place.");
    });
    const ended: Promise<unknown> = search
      .catch(() => {})
      .then(() => newest.get(userId) === ended && newest.delete(userId));
    newest.set(userId, ended);
    return search;
  };
}
