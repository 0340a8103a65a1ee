import { untilAborted } from "#core/abort";
import type { Failure } from "./read-failure.js";

/** A longer `retry-after` is reported instead of waited for. */
const LONGEST_WAIT = 60_000;

/** Waits before another attempt, or less on Stop. False, at once, if the provider asks for too long a wait. */
export async function waitToRetry({ retryAfter }: Failure, retries: number, signal: AbortSignal): Promise<boolean> {
  const wait = retryAfter ?? Math.min(500 * 2 ** retries, 8000) * (1 - Math.random() / 4);
  if (wait > LONGEST_WAIT) return false;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const sleep = (): Promise<void> =>
    new Promise((resolve) => {
      timer = setTimeout(resolve, wait);
    });
  await untilAborted(sleep, signal).catch(() => clearTimeout(timer));
  return true;
}
