import { afterEach, expect, test, vi } from "vitest";
import { memoryStorage } from "../../../../../tests/simulation/support/memory-storage.js";
import { createWriteQueue } from "../write-queue.js";
import { takeLease } from "./lease.js";
import { isRunning } from "./thread-state.js";
import { createThreadStore } from "./thread-store.js";

afterEach(() => vi.useRealTimers());

test.each([
  [1, 2],
  [100, 200],
  [500, 200],
])("%i replies write %i checkpoints a second, and keep their leases", async (replies, rate) => {
  vi.useFakeTimers();
  const storage = memoryStorage();
  const threads = createThreadStore(storage, 10_000);
  const keys = Array.from({ length: replies }, (_, at) => ({ userId: "ada", threadId: `${at}` }));
  for (const key of keys) {
    const thread = await threads.create(key, "Hello");
    await takeLease(threads, thread, createWriteQueue(15_000), new AbortController(), { instanceTimeout: 15_000 });
  }
  await vi.advanceTimersByTimeAsync(5000);
  const swapState = vi.spyOn(storage, "swapState");
  await vi.advanceTimersByTimeAsync(15_000);
  expect(swapState.mock.calls.length).toBe(rate * 15);
  for (const key of keys) expect(isRunning((await threads.get(key)).state)).toBe(true);
});
