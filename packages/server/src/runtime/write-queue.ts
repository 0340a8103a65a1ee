import type { CopilotError } from "#core/errors";
import { isOutage, storageFailure } from "./failures.js";
import { sleep, withDeadline } from "./time.js";

const FIRST_PAUSE_MS = 100;
/** Short, so that after an outage a write lands before another instance takes its thread over. */
const LONGEST_PAUSE_MS = 500;
const GIVE_UP_MS = 10 * 60_000;

/** One run's writes, in order. One that fails is tried again for as long as the process holds its data. */
export interface WriteQueue {
  /** Rejects once the write has waited too long for the run to go on. It is still tried after that. */
  add(write: () => Promise<unknown>): Promise<void>;
  /** Resolves when every write has landed or been given up. */
  drained(): Promise<void>;
}

export function createWriteQueue(patience: number): WriteQueue {
  let last: Promise<unknown> = Promise.resolve();
  let outage: { error: CopilotError; since: number } | undefined;

  async function persist(write: () => Promise<unknown>): Promise<void> {
    for (let wait = FIRST_PAUSE_MS; ; wait = Math.min(2 * wait, LONGEST_PAUSE_MS)) {
      const began = Date.now();
      try {
        await write();
        outage = undefined;
        return;
      } catch (thrown) {
        if (!isOutage(thrown)) throw thrown;
        outage = { error: thrown as CopilotError, since: outage?.since ?? began };
        if (Date.now() - outage.since > GIVE_UP_MS) throw thrown;
      }
      await sleep(wait);
    }
  }

  return {
    add(write) {
      const written = last.then(() => persist(write));
      last = written.catch(() => {});
      const left = patience - (outage ? Date.now() - outage.since : 0);
      return withDeadline(written, Math.max(left, 0), () => outage?.error ?? storageFailure(new Error("No answer.")));
    },
    async drained() {
      await last;
    },
  };
}
