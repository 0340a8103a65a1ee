import type { LanguageModelV4CallOptions, LanguageModelV4StreamPart } from "@ai-sdk/provider";
import { untilAborted } from "#core/abort";
import type { SdkModel } from "../model.js";

export const STALLED = Symbol("stalled");

/**
 * Makes one request and yields its parts up to the finish. It throws `STALLED` after `stallTimeout` of silence, and
 * heeds the signal even if the model does not. However it is left early, the request is closed.
 */
export async function* readStream(
  sdk: SdkModel,
  request: LanguageModelV4CallOptions,
  stallTimeout: number,
  outer: AbortSignal,
): AsyncGenerator<LanguageModelV4StreamPart, void> {
  const own = new AbortController();
  const signal = AbortSignal.any([outer, own.signal]);
  let reader: ReadableStreamDefaultReader<unknown> | undefined;
  let finished = false;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let waitingSince: number | undefined = performance.now();
  // Cancelling ends a read that is under way and drops what is queued, so no read needs a race with the signal.
  const cancel = (): void => void reader?.cancel().catch(() => {});
  signal.addEventListener("abort", cancel);

  // One timer for the request, not one for each delta. Only time spent waiting counts, so a slow consumer is no stall.
  function watch(): void {
    const left = stallTimeout - (waitingSince === undefined ? 0 : performance.now() - waitingSince);
    // A longer delay overflows, and fires at once.
    if (left > 0) timer = setTimeout(watch, Math.min(left, 2 ** 31 - 1));
    else own.abort();
  }

  try {
    watch();
    const { stream } = await untilAborted(async () => sdk.doStream({ ...request, abortSignal: signal }), signal);
    reader = stream.getReader();
    signal.throwIfAborted();
    while (!finished) {
      waitingSince = performance.now();
      const { done, value } = await reader.read();
      waitingSince = undefined;
      if (done) return signal.throwIfAborted();
      const part = value as LanguageModelV4StreamPart;
      finished = part.type === "finish";
      if (finished) {
        // Reading to the end lets the connection be used again.
        reader.releaseLock();
        stream.pipeTo(new WritableStream()).catch(() => {});
      }
      // A raw chunk only shows that the provider is alive.
      if (part.type !== "raw") yield part;
    }
  } catch (thrown) {
    throw own.signal.aborted ? STALLED : thrown;
  } finally {
    clearTimeout(timer);
    // Node keeps a combined signal alive while it has a listener, and the whole request with it.
    signal.removeEventListener("abort", cancel);
    if (!finished) {
      own.abort();
      cancel();
    }
  }
}
