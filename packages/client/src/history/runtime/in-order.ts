/** Gives a function that begins `work` for a thread only once its earlier work for that thread has ended. */
export function inOrder<Value>(work: (threadId: string) => Promise<Value>): (threadId: string) => Promise<Value> {
  const last = new Map<string, Promise<unknown>>();
  return (threadId) => {
    const working = Promise.resolve(last.get(threadId)).then(() => work(threadId));
    const ended: Promise<unknown> = working
      .catch(() => {})
      .then(() => last.get(threadId) === ended && last.delete(threadId));
    last.set(threadId, ended);
    return working;
  };
}
