import { timeAfter } from "#core/ids";
import { isMessage } from "#core/thread/message-shape";
import { isSameCall, knownResult } from "#core/tools/calls";
import type { StoppedCalls } from "#core/wire/protocol";
import { request } from "../../connection/request.js";
import type { Settings } from "../../connection/settings.js";
import type { LocalRun } from "./local-run.js";
import { fitServerResult } from "./uploaded-history.js";

/** A little longer than the Runtime waits for a stopped call. */
const PATIENCE_MS = 5000;

/**
 * Stop closed the connection on calls that the request let run, so the Runtime is asked what became of them. One of which
 * it cannot say stays open with its ticket, and the next request brings its result.
 */
export async function settleStopped({ order, tickets, released, settled }: LocalRun): Promise<void> {
  const { conversation, sink, options } = order;
  const calls = conversation
    .openCalls()
    .filter((call) => !knownResult(call) && released.some((one) => isSameCall(one, call)));
  const interruptIds = calls.flatMap(({ ticket }) => ticket?.interruptId ?? []);
  if (!interruptIds.length || conversation.gone) return;
  const told = await ask(options, { threadId: conversation.id, interruptIds });
  for (const call of calls) {
    const { ticket, step } = call;
    const result = knownResult({ ...call, ticket: told.find((one) => one.interruptId === ticket?.interruptId) });
    if (isMessage(result)) {
      sink.add(await fitServerResult(order, { ...result, createdAt: timeAfter(step.createdAt) }));
      settled.push(call);
    } else if (ticket?.kind === "spent") {
      // The yes must not be sent again.
      await tickets.take(ticket, { ...ticket, approved: undefined });
    }
  }
}

async function ask(options: Settings, json: object): Promise<StoppedCalls["tickets"]> {
  const silence = new AbortController();
  const timer = setTimeout(() => silence.abort(), PATIENCE_MS);
  try {
    const response = await request(options, "/stopped", { json, signal: silence.signal });
    return [...((await response.json()) as StoppedCalls).tickets];
  } catch {
    return [];
  } finally {
    clearTimeout(timer);
  }
}
