// Virtual time, and the pages and processes that live in it. Code finds its own by the async context that it runs in.
import { AsyncLocalStorage } from "node:async_hooks";
import { createHash } from "node:crypto";

const context = new AsyncLocalStorage();
const real = { setTimeout, clearTimeout, setInterval, clearInterval, setImmediate, now: Date.now };
const realRandom = { random: Math.random, fill: crypto.getRandomValues.bind(crypto) };

export const currentActor = () => context.getStore();
export const never = () => new Promise(() => {});

/** Mulberry32, with helpers. */
export function createRandom(seed) {
  let state = seed * 2654435761;
  function next() {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  }
  const between = (low, high) => low + Math.floor(next() * (high - low + 1));
  return { next, between, chance: (odds) => next() < odds, pick: (list) => list[between(0, list.length - 1)] };
}

export function createClock(random) {
  const timers = new Set();
  let now = 1_800_000_000_000;
  let realWork = 0;

  function schedule(actor, work, delay = 0, every = false) {
    const timer = { actor, work, at: now + Math.max(Number(delay) || 0, 0), every: every && delay, unref() {} };
    timers.add(timer);
    return timer;
  }

  /** Lets promises, and any real database, finish what they have begun. */
  async function settle() {
    do await new Promise(real.setImmediate);
    while (realWork);
  }

  const clock = {
    random,
    now: () => now,
    schedule,
    cancel: (timer) => timers.delete(timer),
    /** A dead actor's timers never fire. What else it does is cut off by whatever it talks to. */
    createActor(globals = {}) {
      const actor = { clock, globals, alive: true, run: (work) => context.run(actor, work) };
      return actor;
    },
    /** It passes whether or not the caller lives. */
    sleep: (delay) => new Promise((resolve) => schedule(world, resolve, delay)),
    /** Time stands still while it runs. */
    inRealTime(work) {
      realWork++;
      return context.exit(work).finally(() => realWork--);
    },
    /** Runs until the time has passed or `done` holds. */
    async advance(duration, done = () => false) {
      const end = now + duration;
      for (await settle(); !done(); await settle()) {
        let next;
        for (const timer of timers) if (timer.at <= end && !(next?.at <= timer.at)) next = timer;
        now = next?.at ?? end;
        if (!next) return false;
        timers.delete(next);
        if (!next.actor.alive) continue;
        if (next.every) timers.add(Object.assign(next, { at: now + next.every }));
        next.actor.run(next.work);
      }
      return true;
    },
  };
  const world = clock.createActor();
  return Object.assign(clock, { world });
}

/** Outside an actor, each of these stays the real one. */
function virtual(fallback, replacement) {
  return (...args) => (currentActor() ? replacement(currentActor(), ...args) : fallback(...args));
}

const timer =
  (every) =>
  (actor, work, delay, ...args) =>
    actor.clock.schedule(actor, () => work(...args), delay, every);
const cancel = (actor, handle) => actor.clock.cancel(handle);
Object.assign(globalThis, {
  setTimeout: virtual(real.setTimeout, timer(false)),
  setInterval: virtual(real.setInterval, timer(true)),
  clearTimeout: virtual(real.clearTimeout, cancel),
  clearInterval: virtual(real.clearInterval, cancel),
  // IndexedDB's tasks, which belong to the browser and outlive the page that began them.
  setImmediate: virtual(real.setImmediate, ({ clock }, work) => clock.schedule(clock.world, work, 0.1)),
});
Date.now = virtual(real.now, ({ clock }) => Math.floor(clock.now()));
Math.random = virtual(realRandom.random, ({ clock }) => clock.random.next());
crypto.getRandomValues = virtual(realRandom.fill, ({ clock }, bytes) => {
  for (const at of bytes.keys()) bytes[at] = clock.random.between(0, 255);
  return bytes;
});
crypto.subtle.digest = async (_, bytes) => new Uint8Array(createHash("sha256").update(bytes).digest()).buffer;
