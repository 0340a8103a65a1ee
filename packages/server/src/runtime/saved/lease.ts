import { CopilotError } from "#core/errors";
import { newId } from "#core/ids";
import type { AssistantMessage } from "#core/messages";
import type { Config } from "../config.js";
import { isOutage, report } from "../failures.js";
import { sleep } from "../time.js";
import type { WriteQueue } from "../write-queue.js";
import { isRunning, type ThreadState, withoutPartialCalls } from "./thread-state.js";
import { type Snapshot, type ThreadStore, threadName } from "./thread-store.js";

/** How far a follower may lag, and how long a Stop from another instance may take. */
const CHECKPOINT_MS = 500;

/** A long draft is written less often, which keeps the bytes written near this rate. */
const CHECKPOINT_BYTES_A_MS = 50;

/** All of a process's replies share this rate, or under load new requests would queue behind their checkpoints. */
const CHECKPOINTS_A_MS = 0.2;

type StateUpdate = (state: ThreadState) => ThreadState;

interface Lease {
  /** The thread as it was when the lease was taken. */
  snapshot: Snapshot;
  /** From now on, checkpoints hold this step. */
  watch(step: AssistantMessage): void;
  /** Notes that a message is in the database. */
  saved(messageId: string): void;
  /** Rejects if the lease is lost. */
  change(change: StateUpdate): Promise<void>;
  /** After the writes that are queued. */
  release(change: StateUpdate): Promise<void>;
}

/**
 * Takes the right to add to a thread. Until it is released, one write each half second renews it, saves the draft and
 * learns of a Stop. `stop` also fires if the lease or the thread is lost.
 */
export async function takeLease(
  threads: ThreadStore,
  from: Snapshot,
  writes: WriteQueue,
  stop: AbortController,
  config: Config,
): Promise<Lease> {
  const { instanceTimeout } = config;
  const id = newId();
  const name = threadName(from.key);
  const free = await whenFree(threads, from);
  const snapshot = await threads
    .change(free, (state) => {
      if (isRunning(state) || (state.lease && threads.running.has(name))) throw busy();
      return { ...state, lease: { id, until: Date.now() + instanceTimeout } };
    })
    .catch((thrown) => {
      const giveBack = (state: ThreadState): ThreadState | undefined =>
        state.lease?.id === id ? { ...state, lease: undefined } : undefined;
      // A write that timed out may still land.
      if (isOutage(thrown))
        writes.add(async () => threads.change(await threads.get(from.key), giveBack)).catch(() => {});
      throw thrown;
    });
  let current = snapshot;
  let { draft, saved } = snapshot.state;
  let swaps: Promise<unknown> = Promise.resolve();
  let timer: ReturnType<typeof setTimeout> | undefined;
  let released = false;
  let failing = false;

  /** One at a time, or this instance's own swaps would collide. */
  function change(apply: StateUpdate): Promise<void> {
    const swapped = swaps.then(async () => {
      current = await threads.change(current, (state) => {
        if (state.lease?.id !== id) throw lost();
        if (state.lease.stop) stop.abort();
        const lease = { ...state.lease, until: Date.now() + instanceTimeout };
        return apply({ ...state, draft, saved: Math.max(saved, state.saved), lease });
      });
    });
    swaps = swapped.catch(() => {});
    return swapped;
  }

  async function checkpoint(): Promise<void> {
    try {
      await change((state) => state);
      failing = false;
    } catch (thrown) {
      // The reply goes on through an outage.
      if (!isOutage(thrown)) return stop.abort();
      if (!failing) void report(config, thrown, snapshot.key);
      failing = true;
    }
    schedule();
  }

  function schedule(): void {
    const size = draft?.content.reduce((sum, part) => sum + ("text" in part ? part.text : part.arguments).length, 0);
    const delay = Math.max(CHECKPOINT_MS, (size ?? 0) / CHECKPOINT_BYTES_A_MS, threads.running.size / CHECKPOINTS_A_MS);
    if (!released) timer = setTimeout(checkpoint, Math.min(delay, instanceTimeout / 4));
  }

  async function letGo(apply: StateUpdate): Promise<void> {
    const isRepeat = released;
    released = true;
    clearTimeout(timer);
    if (threads.running.get(name) === stop) threads.running.delete(name);
    draft &&= withoutPartialCalls(draft);
    await change((state) => ({ ...apply(state), lease: undefined })).catch((thrown) => {
      // A deleted thread needs no release, nor one that an attempt which timed out has released after all.
      if (isOutage(thrown) || !(isRepeat || thrown.code === "not_found")) throw thrown;
    });
  }

  threads.running.set(name, stop);
  schedule();
  return {
    snapshot,
    watch(step) {
      draft = step;
    },
    saved(messageId) {
      saved = Math.max(saved, current.state.saved) + 1;
      if (draft?.id === messageId) draft = undefined;
    },
    change,
    release: (apply) => writes.add(() => letGo(apply)),
  };
}

/**
 * Gives the last holder a moment to end. The next message can arrive right behind a Stop, and a lease that ran out in
 * an outage has saves that are about to be tried again.
 */
async function whenFree(threads: ThreadStore, from: Snapshot): Promise<Snapshot> {
  let snapshot = from;
  for (let waited = 0; snapshot.state.lease && waited < 3 * CHECKPOINT_MS; waited += 100) {
    await sleep(100);
    snapshot = await threads.get(from.key);
  }
  return snapshot;
}

export function busy(): CopilotError {
  return new CopilotError("thread_busy", "This chat is going on in another window. Wait for it, or stop it.");
}

function lost(): CopilotError {
  return new CopilotError("stream_interrupted", "This reply stalled, and the chat has gone on without it. Reload.");
}
