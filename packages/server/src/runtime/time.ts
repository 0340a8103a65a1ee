/** How often a request that waits for another one looks again. */
export const POLL_MS = 250;

export function sleep(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** Rejects if the work has not settled in time. The work itself goes on. */
export function withDeadline<Value>(work: Promise<Value>, milliseconds: number, error: () => Error): Promise<Value> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(error()), milliseconds);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
