import type { RuntimeOptions } from "../runtime/options.js";

const HOUR = 3600_000;

/** Gives each user this many runs in the hour that begins with their first. The counts are this process's own. */
export function limitRunsPerHour(most: number): NonNullable<RuntimeOptions["rateLimit"]> {
  // A map keeps its order, so the hours that are over come first.
  const hours = new Map<string, { ends: number; runs: number }>();
  return ({ userId, kind }) => {
    if (kind !== "run") return null;
    const now = performance.now();
    for (const [user, { ends }] of hours) {
      if (ends > now) break;
      hours.delete(user);
    }
    const hour = hours.get(userId) ?? { ends: now + HOUR, runs: 0 };
    hours.set(userId, hour);
    return ++hour.runs > most ? { retryAfter: (hour.ends - now) / 1000 } : null;
  };
}
