// Our own waiting, which must not pass for the app's.
import { untilAborted } from "#core/abort";

/** Taken before any step wraps it. */
export const later: (work: () => void, milliseconds: number) => unknown = setTimeout.bind(globalThis);

const POLL_MS = 50;
/** On a busy device a limit can pass before the page has had a turn. */
const MIN_LOOKS = 8;
/** A tab in the background draws no frames. */
const FRAME_LIMIT_MS = 100;
/** A page may keep a queue of tasks going for ever. */
const QUEUE_LIMIT_MS = 3000;

/** How long a long job of ours runs before the page gets a turn. */
export const SLICE_MS = 15;

let queued = 0;

export function pause(milliseconds: number, signal: AbortSignal): Promise<unknown> {
  return untilAborted(() => new Promise<void>((resume) => later(resume, milliseconds)), signal);
}

/** Whether it came to hold within the limit. */
export async function waitFor(holds: () => boolean, signal: AbortSignal, limitMs: number): Promise<boolean> {
  const deadline = performance.now() + limitMs;
  for (let looks = 1; ; looks++) {
    signal.throwIfAborted();
    if (holds()) return true;
    if (looks >= MIN_LOOKS && performance.now() > deadline) return false;
    await pause(POLL_MS, signal);
  }
}

/** The page has posted a message to itself. That is how React goes on with a render that it does in slices. */
export function noteQueuedTask(): void {
  queued++;
}

/** Resolves once the tasks that are queued have run, with whether they queued no others. */
export function nextTask(): Promise<boolean> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resume) => {
    const before = queued;
    port2.postMessage(0);
    // Ours is not the page's, or two waits would keep each other going.
    queued = before;
    port1.onmessage = () => {
      port1.close();
      resume(queued === before);
    };
  });
}

export function nextFrame(): Promise<unknown> {
  return new Promise<unknown>((resume) => {
    requestAnimationFrame(resume);
    later(resume as () => void, FRAME_LIMIT_MS);
  });
}

async function queueEmptied(): Promise<void> {
  const deadline = performance.now() + QUEUE_LIMIT_MS;
  while (!(await nextTask()) && performance.now() < deadline);
}

/** Resolves once the page has worked off and drawn what it has been given so far. */
export async function drawn(): Promise<void> {
  await queueEmptied();
  await nextFrame();
  await queueEmptied();
}

/** Returns a function to await between small pieces of a long job. It gives the page a turn now and then. */
export function slicer(signal: AbortSignal): () => Promise<void> {
  let turnAt = performance.now();
  return async () => {
    if (performance.now() - turnAt < SLICE_MS) return;
    await nextTask();
    signal.throwIfAborted();
    turnAt = performance.now();
  };
}
