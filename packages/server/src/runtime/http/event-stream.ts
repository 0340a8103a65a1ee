import type { RunEvent } from "#core/wire/events";
import { HEARTBEAT_MS } from "#core/wire/protocol";

const encoder = new TextEncoder();

interface EventStream {
  response: Response;
  /** Does nothing once the client has gone. */
  send(event: RunEvent): void;
  close(): void;
}

/** Server-sent events. Hosts report a closed connection through the body or the request's signal, so it heeds both. */
export function createEventStream(request: Request, onDisconnect: () => void): EventStream {
  let output: ReadableStreamDefaultController<Uint8Array> | undefined;
  let held = "";
  let timer: ReturnType<typeof setTimeout> | undefined;
  const body = new ReadableStream<Uint8Array>({
    start(controller) {
      output = controller;
    },
    cancel() {
      output = undefined;
      disconnect();
    },
  });
  const heartbeat = setInterval(() => write(": heartbeat\n\n"), HEARTBEAT_MS);

  /** Writes the deltas that are held, and then `text`. */
  function write(text = ""): void {
    clearTimeout(timer);
    if (held || text) output?.enqueue(encoder.encode(held + text));
    held = "";
  }

  /** Deltas that arrive together leave together. The busier the process, the more of them share a write. */
  function send(event: RunEvent): void {
    if (!output) return;
    const text = `data: ${JSON.stringify(event)}\n\n`;
    if ("delta" in event) {
      if (!held) timer = setTimeout(() => write(), 0);
      held += text;
    } else {
      write(text);
    }
  }

  function close(): void {
    write();
    clearInterval(heartbeat);
    request.signal.removeEventListener("abort", disconnect);
    output?.close();
    output = undefined;
  }

  function disconnect(): void {
    close();
    onDisconnect();
  }

  request.signal.addEventListener("abort", disconnect);
  if (request.signal.aborted) disconnect();

  const headers = {
    "content-type": "text/event-stream",
    // `no-transform` turns off compression middleware, and the last one nginx's buffer.
    "cache-control": "no-cache, no-store, no-transform",
    "x-accel-buffering": "no",
  };
  return { response: new Response(body, { headers }), send, close };
}
