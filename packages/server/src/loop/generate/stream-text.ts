import { generate } from "./generate-text.js";
import type { GenerateOptions, GenerateResult, ResultOf, StreamEvent, ToolSet } from "./generation.js";

type Stream<T> = ReadableStream<T> & AsyncIterable<T>;

/** Each stream starts from the beginning and ends with the call's error, if any. Cancelling one stops the call. */
export interface StreamResult<Result = unknown> {
  /** The text of every step. */
  textStream: Stream<string>;
  fullStream: Stream<StreamEvent<Result>>;
  /** What `generateText` would give. It settles whether or not a stream is read. */
  result: Promise<GenerateResult<Result>>;
}

/** `generateText`, with its output as it arrives. */
export function streamText<Tools extends ToolSet = ToolSet>(
  options: GenerateOptions<Tools>,
): StreamResult<ResultOf<Tools>> {
  const cancelling = new AbortController();
  const signal = AbortSignal.any([cancelling.signal, ...(options.signal ? [options.signal] : [])]);
  const events: StreamEvent<ResultOf<Tools>>[] = [];
  const waiting: (() => void)[] = [];
  let settled = false;

  function wake(): void {
    for (const resume of waiting.splice(0)) resume();
  }
  function settle(): void {
    settled = true;
    wake();
  }

  const result = generate({ ...options, signal }, (event) => {
    events.push(event);
    wake();
  });
  // This also marks a failure as handled, for the caller who reads only a stream.
  result.then(settle, settle);

  // Pulled one at a time, because a stream that fails throws away whatever it has queued.
  function streamOf<T>(pick: (event: StreamEvent<ResultOf<Tools>>) => T | undefined): Stream<T> {
    let at = 0;
    async function pull(controller: ReadableStreamDefaultController<T>): Promise<void> {
      while (at < events.length || !settled) {
        const event = events[at];
        if (!event) {
          await new Promise<void>((resume) => waiting.push(resume));
          continue;
        }
        at++;
        const value = pick(event);
        if (value !== undefined) return controller.enqueue(value);
      }
      await result;
      controller.close();
    }
    return new ReadableStream<T>({ pull, cancel: (reason) => cancelling.abort(reason) }, { highWaterMark: 0 });
  }

  return {
    textStream: streamOf((event) => (event.type === "text-delta" ? event.delta : undefined)),
    fullStream: streamOf((event) => event),
    result,
  };
}
