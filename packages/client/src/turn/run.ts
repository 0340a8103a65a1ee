import { CopilotError } from "#core/errors";
import { untilAborted } from "#core/run-tool";
import type { ResumeEntry, RunInput } from "#core/wire/protocol";
import { request } from "../backend/request.js";
import type { Chat, Engine } from "../chat.js";
import { readEvents, type WireEvent } from "./events.js";
import type { Reply } from "./reply.js";
import { buildRunInput } from "./run-input.js";

/** How long a server that owns history gets to confirm a Stop. */
const STOP_GRACE_MS = 5000;
const LONG_THREAD = 1000;

/** Sends one request and streams its answer into `reply`. Resolves on Stop too, with what had arrived. */
export async function run(
  engine: Engine,
  chat: Chat,
  reply: Reply,
  resume: ResumeEntry[],
  stop: AbortSignal,
): Promise<void> {
  const connection = new AbortController();
  const { signal } = connection;
  const hangUp = (): void => connection.abort();
  let grace: ReturnType<typeof setTimeout> | undefined;

  // A server that owns history goes on when the connection closes, so there Stop is a request of its own. The stream
  // stays open to bring the reply as it was saved.
  function onStop(): void {
    if (engine.history.owner === "browser" || !engine.connected) {
      hangUp();
    } else {
      grace ??= setTimeout(hangUp, STOP_GRACE_MS);
      if (reply.started) engine.history.stopTurn(chat.id).catch(hangUp);
    }
  }

  try {
    const json = await untilAborted(async () => spreadOut(await buildRunInput(engine, chat, resume)), stop);
    stop.throwIfAborted();
    stop.addEventListener("abort", onStop);
    const send = (): Promise<Response> => request(engine.options, "", { json, accept: "text/event-stream", signal });
    const handle = (event: WireEvent): boolean | Promise<boolean> => {
      const ended = reply.handle(event);
      if (event.type === "RUN_STARTED" && stop.aborted) onStop();
      return ended;
    };
    await readEvents(await untilAborted(send, signal), signal, handle, () => reply.ours);
    if (!reply.outcome) {
      throw new CopilotError("stream_interrupted", "The connection ended before the reply did. Try again.");
    }
  } catch (thrown) {
    if (!stop.aborted) throw thrown;
    if (grace && engine.connected && !chat.gone) {
      engine.history.stopTurn(chat.id).catch(() => {});
      throw new CopilotError("stream_interrupted", "The server did not confirm Stop, so the reply may have gone on.");
    }
  } finally {
    stop.removeEventListener("abort", onStop);
    clearTimeout(grace);
    reply.close(stop.aborted ? "stopped" : undefined);
  }
}

/** A very long thread takes over 100 ms to send as one string. In stages, and as a Blob, it blocks no input. */
async function spreadOut(input: RunInput): Promise<RunInput | Blob> {
  if (input.messages.length < LONG_THREAD) return input;
  const nextTask = (): Promise<void> => new Promise((resolve) => setTimeout(resolve));
  await nextTask();
  const text = JSON.stringify(input);
  await nextTask();
  return new Blob([text]);
}
