import type { LanguageModelV4CallOptions, LanguageModelV4StreamPart, SharedV4Warning } from "@ai-sdk/provider";
import type { Warning } from "#core/errors";
import { type Activity, type AssistantMessage, type FinishReason, toolCallsOf, type Usage } from "#core/messages";
import type { DeltaEvent, StepEvent } from "../contract.js";
import { type Failure, readProviderFailure } from "../failures/read-failure.js";
import { totalUsage } from "../tokens.js";
import { recordTurn } from "./provider-turn.js";
import { STALLED } from "./read-stream.js";
import { createStepBuilder } from "./step-builder.js";

type Finish = Extract<LanguageModelV4StreamPart, { type: "finish" }>;

/** `started`: `step-start` was yielded. With no failure, a started step was also ended. */
interface Attempt {
  started: boolean;
  failure?: Failure;
}

interface StreamOptions {
  send(request: LanguageModelV4CallOptions): AsyncIterable<LanguageModelV4StreamPart>;
  /** The provider's calls of the step before, whose results come in this one. */
  heldBack: readonly Activity[];
  nextCallId(id: string): string;
  /** Told of a request that the provider has worked on, however it ended. Gives its usage. */
  measure(reported: Usage, firstOutputAt: number | undefined): Usage;
  signal: AbortSignal;
  onDelta?(event: DeltaEvent): void;
}

/** The words of compatible servers for an ordinary end, which the packages do not know. */
const ORDINARY_END = /^(eos|eos_token|end|end_turn|stop|stop_sequence|completed?)$/i;

/** After this many the step ends as cut off, and the person can let it go on. */
const MOST_PAUSES = 10;

/** Fills `step` from one response, or from several if the provider pauses. It never throws: what providers throw holds the whole request. */
export async function* streamStep(
  request: LanguageModelV4CallOptions,
  step: AssistantMessage,
  { send, heldBack, nextCallId, measure, signal, onDelta }: StreamOptions,
): AsyncGenerator<StepEvent, Attempt> {
  const builder = createStepBuilder(step, nextCallId, heldBack);
  const turn = recordTurn(step);
  const usages: Usage[] = [];
  let started = false;
  let firstOutputAt: number | undefined;
  let finish: Finish | undefined;
  let failure: Failure | undefined;

  function* start(): Generator<StepEvent> {
    if (started) return;
    started = true;
    firstOutputAt = performance.now();
    yield { type: "step-start", step };
  }

  const isPaused = (): boolean => finish?.finishReason.raw === "pause_turn" && !toolCallsOf(step).length;

  try {
    do {
      const parts = send(finish ? turn.resume(request) : request);
      finish = undefined;
      for await (const part of parts) {
        if (part.type === "text-delta" || part.type === "reasoning-delta") {
          builder.addDelta(part);
          if (!part.delta) continue;
          if (!started) yield* start();
          onDelta?.({ type: part.type, step, delta: part.delta });
          continue;
        }
        if (part.type === "error") throw part.error;
        if (part.type === "finish") {
          finish = part;
          usages.push(usageOf(part));
        }
        turn.add(part);
        if (part.type === "stream-start") {
          for (const warning of part.warnings) yield { type: "warning", warning: toWarning(warning) };
        }
        for (const event of builder.add(part)) {
          if (!started) yield* start();
          yield event;
        }
      }
    } while (isPaused() && usages.length <= MOST_PAUSES && !signal.aborted);
  } catch (thrown) {
    failure = thrown === STALLED ? { words: "", stalled: true } : readProviderFailure(thrown);
  }

  const ended = isPaused() ? (signal.aborted ? undefined : "length") : finish && finishReasonOf(finish);
  const reason = ended ?? (signal.aborted ? "stopped" : undefined);
  if (reason === "stop") yield* builder.completeCalls();
  builder.tidy();
  if (!reason) {
    if (started || failure?.stalled) measure(totalUsage(usages), firstOutputAt);
    return { started, failure: failure ?? unfinished(finish) };
  }
  const usage = measure(totalUsage(usages), firstOutputAt);
  if (reason === "stopped" && !started) return { started };

  yield* start();
  step.finishReason = reason === "stop" && toolCallsOf(step).length ? "tool-calls" : reason;
  yield { type: "step-end", step, usage };
  return { started };
}

/** Undefined unless the provider said that the response is over: a stream that ends early raises no error. */
function finishReasonOf({ finishReason: { unified, raw = "" } }: Finish): FinishReason | undefined {
  if (unified === "length") return "length";
  if (unified === "content-filter") return "refusal";
  const ordinary = unified === "stop" || unified === "tool-calls" || (unified === "other" && ORDINARY_END.test(raw));
  return ordinary ? "stop" : undefined;
}

function unfinished(finish: Finish | undefined): Failure {
  return { ...readProviderFailure({ code: finish?.finishReason.raw }), ended: true };
}

function usageOf({ usage }: Finish): Usage {
  const { inputTokens, outputTokens } = usage ?? {};
  return {
    inputTokens: inputTokens?.total ?? 0,
    outputTokens: outputTokens?.total ?? 0,
    cachedInputTokens: inputTokens?.cacheRead ?? 0,
    cacheWriteTokens: inputTokens?.cacheWrite,
    reasoningTokens: outputTokens?.reasoning ?? 0,
  };
}

export function toWarning(warning: SharedV4Warning): Warning {
  const text = "feature" in warning ? `${warning.feature}: ${warning.details ?? warning.type}` : warning.message;
  // Some warnings end with the JSON of the part that they are about.
  return { code: "provider_warning", message: text.replace(/:?\s*[{[].*/s, "").slice(0, 300) };
}
