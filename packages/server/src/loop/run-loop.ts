import { CopilotError } from "#core/errors";
import type { AssistantMessage } from "#core/messages";
import { askModel, type LoopState, startLoopState } from "./ask-model.js";
import type { LoopEvent, LoopOptions } from "./contract.js";
import { stepsInTurn } from "./prepare-step.js";
import { createServerCalls, type ServerCalls } from "./tools/server-calls.js";

/**
 * Runs the server calls whose turn it is and asks the model, again and again, until it answers or a call needs the
 * browser or a person. The last event is `end`, unless a `CopilotError` is thrown. Stop is not an error. Leaving early
 * aborts what runs.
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
  const calls = createServerCalls(run);
  let step: AssistantMessage | undefined;
  for (let left = allowed; ; left--) {
    const waiting = yield* calls.proceed();
    const reason = step?.finishReason ?? "tool-calls";
    if (waiting.length) return yield { type: "end", reason: "waiting", waiting };
    if (reason !== "tool-calls" && reason !== "stopped") return yield { type: "end", reason: "done", waiting };
    if (reason === "stopped" || run.signal.aborted) return yield { type: "end", reason: "stopped", waiting };
    if (left < 1) return yield { type: "end", reason: "max-steps", waiting };
    step = yield* takeStep(run, calls);
  }
}

/** Undefined if it was stopped before any output. */
async function* takeStep(run: LoopState, calls: ServerCalls): AsyncGenerator<LoopEvent, AssistantMessage | undefined> {
  let step: AssistantMessage | undefined;
  yield { type: "before-step" };
  for await (const event of askModel(run)) {
    if (event.type === "call-start" || event.type === "call-delta") await calls.announce(event);
    if (event.type === "step-end") {
      step = event.step;
      run.context = undefined;
      run.messages.push(step);
      // Before the step is reported, so that no saved call lacks its ticket.
      await calls.admit(step, run.offered ?? []);
    }
    yield event;
  }
  return step;
}
