import { untilAborted } from "#core/abort";
import { CopilotError } from "#core/errors";
import { newId } from "#core/ids";
import type { Message } from "#core/messages";
import { contextChanges } from "#core/thread/context";
import type { RunEvent } from "#core/wire/events";
import type { ResumeEntry, RunInput, RunOptions } from "#core/wire/schemas";
import { toWireMessage } from "#core/wire/to-wire";
import { request } from "../../connection/request.js";
import type { RunOrder } from "../backend.js";
import { readEvents } from "./read-events.js";
import type { Reply, ReplyReader } from "./reply.js";

/** How long a server gets to confirm a Stop. */
const STOP_GRACE_MS = 5000;
const LONG_THREAD = 1000;

/** The part of a request that depends on who owns history. Files must be loaded. */
type HistoryInput = RunOptions & { messages: Message[]; resume: ResumeEntry[] };

/** A back end's side of one request. */
export interface RunExchange {
  input(): Promise<RunInput>;
  /** The stream's first event shows whether it comes from our Runtime. */
  readRuntime(): ReplyReader;
  readForeign(): Promise<ReplyReader>;
  /** With it, Stop leaves the stream open, to bring the reply as it was saved. Without it, Stop hangs up. */
  askToStop?(): Promise<void>;
}

/** Sends one request and streams its answer. It resolves on Stop too, with what had arrived. */
export async function sendRun(order: RunOrder, reply: Reply, exchange: RunExchange): Promise<void> {
  const { askToStop } = exchange;
  const { signal: stop, options, emit } = order;
  const connection = new AbortController();
  const { signal } = connection;
  const hangUp = (): void => connection.abort();
  let grace: ReturnType<typeof setTimeout> | undefined;
  let reader: ReplyReader | undefined;

  function onStop(): void {
    grace ??= askToStop && setTimeout(hangUp, STOP_GRACE_MS);
    if (!askToStop) hangUp();
    else if (reply.started) askToStop().catch(hangUp);
  }

  function handle(event: RunEvent): Promise<void> | void {
    if (event.type === "RUN_STARTED") {
      reply.started = true;
      if (event.metadata?.sightline) reader ??= exchange.readRuntime();
      if (reader && stop.aborted) onStop();
    }
    if (reader) return reader.handle(event);
    return exchange.readForeign().then((foreign) => {
      reader = foreign;
      return foreign.handle(event);
    });
  }

  async function body(): Promise<RunInput | Blob> {
    const input = await exchange.input();
    reply.threadId = input.threadId;
    return spreadOut(input);
  }

  emit({ type: "run", status: "started" });
  try {
    const json = await untilAborted(body, stop);
    stop.throwIfAborted();
    stop.addEventListener("abort", onStop);
    const send = (): Promise<Response> => request(options, "", { json, accept: "text/event-stream", signal });
    await readEvents(await untilAborted(send, signal), signal, handle, () => Boolean(reader?.expectsHeartbeats));
    if (!reply.outcome) {
      throw new CopilotError("stream_interrupted", "The connection ended before the reply did. Try again.");
    }
  } catch (thrown) {
    if (!stop.aborted) throw thrown;
    if (grace) {
      askToStop?.().catch(() => {});
      throw new CopilotError("stream_interrupted", "The server did not confirm Stop, so the reply may have gone on.");
    }
  } finally {
    stop.removeEventListener("abort", onStop);
    clearTimeout(grace);
    reader?.close(stop.aborted && !askToStop ? "stopped" : undefined);
    const isStopped = stop.aborted || reply.outcome?.type === "cancelled";
    emit({ type: "run", status: isStopped ? "stopped" : reply.outcome ? "done" : "failed" });
  }
}

export function runInput(
  { conversation, options, tools, context, state }: RunOrder,
  { messages, resume, ...own }: HistoryInput,
): RunInput {
  const changed = contextChanges(conversation.branch.messages, context);
  // Other servers read no context from a message.
  const once = messages.findLast(({ role }) => role === "user")?.context?.filter((entry) => entry.once) ?? [];
  return {
    threadId: conversation.id,
    runId: newId(),
    protocolVersion: "1.0",
    messages: messages.map(toWireMessage),
    tools,
    context: [...context, ...once.map(({ description, value }) => ({ description, value: value ?? "" }))],
    state,
    forwardedProps: { sightline: { model: options.model, omit: conversation.view.omit, ...changed, ...own } },
    ...(resume.length > 0 && { resume }),
  };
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
