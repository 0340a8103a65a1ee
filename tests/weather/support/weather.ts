import { randomFor } from "./random.js";

/** Chromium slows a page by spinning, even while it is idle, so each such seed costs as much as many others. */
const SLOW_CPU_EVERY = 30;

/** `habits` say how the app is written, and the rest how its server and the machine behave. */
export function weatherFor(seed) {
  const { between, chance, pick } = randomFor(seed, "weather");
  return {
    longestDelayMs: pick([0, 300, 1500, 3000, 5000, 5000]),
    refusal: chance(0.25) ? { ofWrite: pick([1, 1, 2]), status: pick([409, 422, 500]) } : undefined,
    pollsAreSlow: chance(0.4),
    badgesChange: chance(0.5),
    analyticsFail: chance(0.4),
    cpuSlowdown: seed % SLOW_CPU_EVERY === 0 ? 4 : 1,
    /** How long the page is open before the person asks, which is all the time there is to learn its background. */
    openForMs: between(1000, 6000),
    habits: {
      transport: pick(["fetch", "xhr"]),
      debounceMs: pick([0, 150, 300, 500, 750, 1000]),
      routeChanges: pick(["before", "after"]),
      loadingSign: pick(["none", "none", "spinner", "text", "aria-busy"]),
      savesOptimistically: chance(0.4),
      disablesWhilePending: chance(0.5),
      toast: pick(["none", "stays", "fades"]),
      showsErrors: chance(0.6),
      assistantMounts: pick(["first", "last"]),
      hasClock: chance(0.4),
      polling: chance(0.5) ? { by: pick(["interval", "timeout"]), everyMs: pick([500, 1000, 2000, 5000]) } : undefined,
      stream: chance(0.35) ? pick(["EventSource", "fetch"]) : undefined,
      hasLongPoll: chance(0.25),
      analytics: chance(0.4)
        ? { url: pick(["/api/analytics", "/api/track", "/collect"]), transport: pick(["fetch", "keepalive", "beacon"]) }
        : undefined,
    },
  };
}
