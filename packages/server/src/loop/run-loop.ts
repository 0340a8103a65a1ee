import { CopilotError } from "#core/errors";
import { type AssistantMessage, type Message, toolCallsOf } from "#core/messages";
import type { Call } from "#core/run-tool";
import { askModel, type LoopState, startLoopState } from "./ask-model.js";
import type { LoopEnd, LoopEvent, LoopOptions, OpenApproval, ToolResultEvent } from "./contract.js";
import { cancelCall, serverTool, settleCall } from "./server-tools.js";

type OpenCalls = Pick<LoopEnd, "clientCalls" | "approvals">;

/**
 * Asks the model, runs its server calls and asks again, until it answers or a call needs the browser or a person.
 * The last event is `end`, unless a `CopilotError` is thrown. Stop is not an error. Leaving early aborts what runs.
 */
export async function* runLoop(options: LoopOptions): AsyncGenerator<LoopEvent, void> {
  const { model, maxSteps = 10 } = options;
  if (typeof model?.load !== "function") {
    throw new CopilotError(
      "invalid_usage",
      '`model` must come from an entry such as "sightline/openai". Pass an AI SDK model through wrapModel().',
    );
  }
  if (!(maxSteps >= 1)) throw new CopilotError("invalid_usage", "`maxSteps` must be 1 or more.");

  const leaving = new AbortController();
  const signal = AbortSignal.any([leaving.signal, ...(options.signal ? [options.signal] : [])]);
  const run = await startLoopState(options, signal);
  const warned = new Set<string>();
  let ended = false;
  try {
    for await (const event of takeSteps(run, maxSteps - (options.stepsTaken ?? stepsInTurn(run.messages)))) {
      if (event.type === "warning") {
        // Every step finds the same faults in the same history.
        if (warned.has(event.warning.message)) continue;
        warned.add(event.warning.message);
      }
      ended = event.type === "end";
      yield event;
    }
  } finally {
    if (!ended) leaving.abort();
  }
}

async function* takeSteps(run: LoopState, allowed: number): AsyncGenerator<LoopEvent, void> {
  for (let left = allowed; left >= 1; left--) {
    const step = yield* askModel(run);
    if (!step) return yield end("stopped");
    run.messages.push(step);
    const open = yield* answerCalls(step, run);
    if (open.clientCalls.length || open.approvals.length) return yield { ...end("waiting"), ...open };
    if (step.finishReason !== "tool-calls") return yield end(step.finishReason === "stopped" ? "stopped" : "done");
    if (run.signal.aborted) return yield end("stopped");
  }
  yield end("max-steps");
}

async function* answerCalls(step: AssistantMessage, run: LoopState): AsyncGenerator<ToolResultEvent, OpenCalls> {
  const calls = toolCallsOf(step).map((part): Call => ({ step, part }));
  // A step that was stopped, cut off or refused may hold only a part of what the model meant to do.
  const runnable = step.finishReason === "tool-calls";
  const clientCalls = calls.filter(
    ({ part: { toolName } }) => !serverTool(run, toolName) && run.declarations.some(({ name }) => name === toolName),
  );
  const approvals: OpenApproval[] = [];
  const open = new Set(calls);

  function record(event: ToolResultEvent): ToolResultEvent {
    open.delete(event.call);
    run.messages.push(event.outcome.message);
    return event;
  }

  const serverCalls = runnable ? calls.filter((call) => !clientCalls.includes(call)) : [];
  for (const next of inOrderOfArrival(serverCalls.map((call) => settleCall(call, run)))) {
    const settled = await next;
    if ("outcome" in settled) yield record(settled);
    else approvals.push(settled);
  }
  if (runnable && !run.signal.aborted) {
    return { clientCalls, approvals: approvals.sort((a, b) => calls.indexOf(a.call) - calls.indexOf(b.call)) };
  }
  for (const call of open) yield record(cancelCall(call));
  return { clientCalls: [], approvals: [] };
}

/** For promises that never reject. */
function inOrderOfArrival<T>(promises: Promise<T>[]): Promise<T>[] {
  const places: ((value: T) => void)[] = [];
  const ordered = promises.map(() => new Promise<T>((resolve) => places.push(resolve)));
  let arrived = 0;
  for (const promise of promises) promise.then((value) => places[arrived++]?.(value));
  return ordered;
}

function stepsInTurn(messages: Message[]): number {
  const turn = messages.slice(messages.findLastIndex(({ role }) => role === "user") + 1);
  return turn.filter(({ role }) => role === "assistant").length;
}

function end(reason: LoopEnd["reason"]): LoopEnd {
  return { type: "end", reason, clientCalls: [], approvals: [] };
}
