// The timers that a step sets: its debounces, and what those begin in turn.
import { idleTimers, noteDisturbance } from "./background.js";
import { causeNow, runAs, type Trail } from "./cause.js";
import { later } from "./clock.js";
import type { View } from "./requests.js";
import { wrap } from "./wrap.js";

const MAX_DEBOUNCE_MS = 2000;
const MAX_LONG_MS = 10_000;
/** A shorter timer only hands work on to the next task, whoever began it. */
const MIN_BACKGROUND_MS = 200;
/** A debounce may set itself again for the time that is left. A chain that goes on after that is a clock. */
const MAX_REPEATS = 2;
const MAX_SLEEPS = 8;

export interface Timers {
  hasDebounce(): boolean;
  /** Those of over two seconds mostly take a toast away, so they are waited for only with a reason. */
  hasLong(): boolean;
  /** When the last debounce ran out. */
  firedAt(): number;
  /** Another event has been sent, which may set the same timers again. */
  renew(): void;
}

export function followTimers(views: View[], trail: Trail): Timers {
  const pending = new Map<string, number>();
  const fired = new Map<string, number>();
  let firedAt = 0;
  let isDrawing = false;

  for (const [frame, view] of views.entries()) {
    const keyOf = (id: unknown): string => `${frame} ${id}`;

    function track(set: View["setTimeout"], handler: () => void, delay: number, rest: unknown[]): number {
      const cause = causeNow();
      const kind = `${delay} ${String(handler).slice(0, 200)}`;
      // Every short `await sleep(…)` looks the same, wherever it stands.
      const repeats = kind.includes("[native code]") && delay < 1000 ? MAX_SLEEPS : MAX_REPEATS;
      const isReaction = !cause && trail.isReacting() && (idleTimers.get(kind) ?? 0) < 2;
      const isOwn = (cause === "step" || isReaction) && delay <= MAX_LONG_MS && (fired.get(kind) ?? 0) < repeats;
      if (!isOwn && delay < MIN_BACKGROUND_MS) return set(handler, delay, ...rest);
      if (!isOwn && cause !== "step") idleTimers.set(kind, (idleTimers.get(kind) ?? 0) + 1);

      function run(this: unknown, ...args: []): void {
        const work = (): void => handler.apply(this, args);
        // An interval is a debounce the first time, as in RxJS, and a clock from then on.
        const isDue = pending.delete(keyOf(id));
        if (!isDue || trail.signal.aborted) {
          // An earlier step's toast may be about to go.
          if (isDue || delay > MAX_DEBOUNCE_MS) noteDisturbance();
          if (delay < MIN_BACKGROUND_MS) work();
          else runAs("background", work);
        } else {
          if (delay > 0) fired.set(kind, (fired.get(kind) ?? 0) + 1);
          if (delay >= MIN_BACKGROUND_MS) firedAt = performance.now();
          trail.wake();
          if (cause) runAs(cause, work);
          else work();
        }
      }
      const id = set(run, delay, ...rest);
      if (!isOwn) return id;
      pending.set(keyOf(id), delay);
      // Some libraries clear their timers with a function that they took hold of early.
      later(() => later(() => pending.delete(keyOf(id)), 0), delay);
      return id;
    }

    for (const name of ["setTimeout", "setInterval"] as const) {
      wrap(view as Window, name, trail.signal, (original) => (handler, delay, ...rest) => {
        const set = original.bind(view) as View["setTimeout"];
        if (typeof handler !== "function" || trail.signal.aborted) return set(handler, delay, ...rest);
        return track(set, handler as () => void, Number(delay) || 0, rest);
      });
    }
    wrap(view as Window, "requestAnimationFrame", trail.signal, (original) => (draw) => {
      // Only one frame deep, since an animation asks for the next for ever.
      if (causeNow() !== "step" || isDrawing || trail.signal.aborted) return original.call(view, draw);
      return original.call(view, (time) => {
        isDrawing = true;
        later(() => (isDrawing = false), 0);
        runAs("step", () => draw(time));
      });
    });
    for (const name of ["clearTimeout", "clearInterval"] as const) {
      wrap(view as Window, name, trail.signal, (original) => (id) => {
        pending.delete(keyOf(id));
        original.call(view, id);
      });
    }
  }

  return {
    hasDebounce: () => [...pending.values()].some((delay) => delay <= MAX_DEBOUNCE_MS),
    hasLong: () => [...pending.values()].some((delay) => delay > MAX_DEBOUNCE_MS),
    firedAt: () => firedAt,
    renew: () => fired.clear(),
  };
}
