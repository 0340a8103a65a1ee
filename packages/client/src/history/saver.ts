import { type CopilotError, toCopilotError } from "#core/errors";

/** How long a streaming step or a draft may wait to be written. Closing the page writes it at once. */
const DELAY_MS = 300;

interface Job {
  threadId: string;
  write: () => Promise<void>;
  isInLane?: boolean;
  /** The `write` that has begun. */
  begun?: () => Promise<void>;
  error?: CopilotError;
}

/** Writes each thread's records in order. A record stays dirty until it is written. */
export interface Saver {
  /** A later `write` for the same record replaces one that has not begun. */
  save(threadId: string, record: string, write: () => Promise<void>, when?: "now" | "soon"): void;
  /** Writes whatever is dirty, failed records too, and waits for it. It never rejects. */
  flush(threadId?: string): Promise<void>;
  /** For a closing page: begins every write now, without waiting for those before it. */
  saveBeforeClosing(): void;
  isDirty(threadId: string, record?: string): boolean;
  discard(threadId?: string): void;
  error(): CopilotError | undefined;
}

export function createSaver(onErrorChange: () => void): Saver {
  const dirty = new Map<string, Job>();
  const lanes = new Map<string, Promise<void>>();
  /** The dirty records that are in no lane. */
  const idle = new Map<string, Job>();
  let delayed = false;

  const keyOf = (threadId: string, record: string): string => JSON.stringify([threadId, record]);

  async function attempt(key: string, job: Job): Promise<void> {
    job.isInLane = false;
    if (dirty.get(key) !== job) return;
    const { write, error } = job;
    job.begun = write;
    try {
      await write();
      job.error = undefined;
      if (job.write === write && dirty.get(key) === job) dirty.delete(key);
    } catch (thrown) {
      job.error = toCopilotError(thrown, "storage_failed", "The chat could not be saved: ");
      if (!job.isInLane) idle.set(key, job);
    }
    if (error || job.error) onErrorChange();
  }

  function enqueue(wanted: (job: Job) => boolean): void {
    for (const [key, job] of idle) {
      if (dirty.get(key) === job && !wanted(job)) continue;
      idle.delete(key);
      job.isInLane = true;
      const lane = (lanes.get(job.threadId) ?? Promise.resolve()).then(async () => {
        await attempt(key, job);
        if (lanes.get(job.threadId) === lane) lanes.delete(job.threadId);
      });
      lanes.set(job.threadId, lane);
    }
  }

  return {
    save(threadId, record, write, when = "now") {
      const key = keyOf(threadId, record);
      const job: Job = Object.assign(dirty.get(key) ?? { threadId }, { write });
      dirty.set(key, job);
      if (!job.isInLane) idle.set(key, job);
      if (when === "now") enqueue((other) => other === job || (other.threadId === threadId && !other.error));
      else if (!delayed) {
        delayed = true;
        setTimeout(() => {
          delayed = false;
          enqueue((other) => other === job || !other.error);
        }, DELAY_MS);
      }
    },
    async flush(threadId) {
      enqueue((job) => threadId === undefined || job.threadId === threadId);
      await (threadId === undefined ? Promise.all(lanes.values()) : lanes.get(threadId));
    },
    saveBeforeClosing() {
      for (const [key, job] of dirty) if (job.error || job.begun !== job.write) void attempt(key, job);
    },
    isDirty: (threadId, record) =>
      record === undefined
        ? [...dirty.values()].some((job) => job.threadId === threadId)
        : dirty.has(keyOf(threadId, record)),
    discard(threadId) {
      for (const [key, job] of dirty) if (threadId === undefined || job.threadId === threadId) dirty.delete(key);
      onErrorChange();
    },
    error: () => [...dirty.values()].find((job) => job.error)?.error,
  };
}
