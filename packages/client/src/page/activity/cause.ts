// A page cannot trace causes across tasks. Within one task, and the promises that it settles, it can.

/** Enough for the promise chains of request libraries, and it never reaches into another task. */
const HOPS = 40;

/** One of our events, or a timer that one has set; or else a timer that has nothing to do with them. */
export type Cause = "step" | "background";

let current: { cause: Cause } | undefined;

/** Why the code that is running runs, if that is known. */
export function causeNow(): Cause | undefined {
  return current?.cause;
}

export function runAs<Result>(cause: Cause, work: () => Result): Result {
  const own = { cause };
  current = own;
  try {
    return work();
  } finally {
    let left = HOPS;
    const hop = (): void => {
      if (current !== own) return;
      if (left-- > 0) queueMicrotask(hop);
      else current = undefined;
    };
    queueMicrotask(hop);
  }
}

/** What the followers of a step tell its motion, and ask of it. */
export interface Trail {
  /** Fires when the step is followed no further. */
  signal: AbortSignal;
  /** Whether the page may be reacting to the step at this moment. */
  isReacting(): boolean;
  /** Whether it last reacted to the end of something that the step began, and not to the event itself. */
  isFollowingUp(): boolean;
  /** Something that the step began has ended, so the page may react. */
  wake(): void;
}
