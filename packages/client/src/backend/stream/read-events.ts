import { createParser } from "eventsource-parser";
import { CopilotError } from "#core/errors";
import { parseJson } from "#core/json";
import type { RunEvent } from "#core/wire/events";
import { HEARTBEAT_MS } from "#core/wire/protocol";

export function malformed(what: string): CopilotError {
  return new CopilotError("runtime_error", `The server's answer is not valid AG-UI: ${what}.`);
}

/** Reads eagerly, to the end of the stream or of the run. Only drawing is batched. */
export async function readEvents(
  response: Response,
  signal: AbortSignal,
  handle: (event: RunEvent) => Promise<void> | void,
  sendsHeartbeats: () => boolean,
): Promise<void> {
  if (!response.body || !response.headers.get("content-type")?.includes("text/event-stream")) {
    throw malformed("it is not an event stream. Check `runtimeUrl`");
  }
  const reader = response.body.getReader();
  const decoder = new TextDecoder();
  const arrived: string[] = [];
  const parser = createParser({ onEvent: ({ data }) => arrived.push(data) });
  const cancel = (): void => void reader.cancel().catch(() => {});
  signal.addEventListener("abort", cancel);
  // A connection can die without a word, such as on a change of network.
  let missed = 0;
  const watchdog = setInterval(() => ++missed > 3 && sendsHeartbeats() && cancel(), HEARTBEAT_MS);
  try {
    while (!signal.aborted) {
      // A connection that breaks is a stream that ends early.
      const chunk = await reader.read().catch(() => undefined);
      if (!chunk || chunk.done) return;
      missed = 0;
      parser.feed(decoder.decode(chunk.value, { stream: true }));
      for (const data of arrived.splice(0)) {
        const event = readEvent(data);
        const handling = handle(event);
        if (handling) await handling;
        if (event.type === "RUN_FINISHED") return;
      }
    }
  } finally {
    clearInterval(watchdog);
    signal.removeEventListener("abort", cancel);
    cancel();
  }
}

function readEvent(data: string): RunEvent {
  const event = parseJson(data) as RunEvent | null | undefined;
  if (typeof event?.type !== "string") throw malformed("an event cannot be read");
  return event;
}
