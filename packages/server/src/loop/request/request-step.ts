import { filesOf } from "#core/files/file-parts";
import { type AssistantMessage, toolCallsOf, type Usage } from "#core/messages";
import { portableIds } from "#core/projection/call-ids";
import { project } from "#core/projection/project";
import type { DeltaEvent, ModelRequest, RequestEvent, StepEvent } from "../contract.js";
import { classifyFailure } from "../failures/classify-failure.js";
import { ProviderError } from "../failures/provider-error.js";
import { waitToRetry } from "../failures/retry.js";
import { fixedTokens, messageTokens, outputTokens } from "../tokens.js";
import { heldBackCalls, withHeldBackCalls } from "./provider-turn.js";
import { readStream } from "./read-stream.js";
import { reportingSent } from "./report-sent.js";
import { streamStep } from "./stream-step.js";
import { toRequest } from "./to-request.js";

interface RequestOptions {
  signal: AbortSignal;
  onDelta?(event: DeltaEvent): void;
  /** The steps whose reasoning the provider has refused to take back. It grows. */
  refusedReasoning?: Set<string>;
}

/** Fills `step` with the model's response, with retries. */
export async function* requestStep(
  request: ModelRequest,
  step: AssistantMessage,
  { signal, onDelta, refusedReasoning = new Set() }: RequestOptions,
): AsyncGenerator<RequestEvent | StepEvent, void> {
  const { model, settings, messages } = request;
  const { maxRetries = 2, stallTimeout = 240_000 } = settings;
  const sdk = reportingSent(await model.load(), request, step.id);
  const hasFiles = messages.some((message) => filesOf(message).length > 0);
  const calls = messages.flatMap((message) => (message.role === "assistant" ? toolCallsOf(message) : []));
  const nextCallId = portableIds(calls.map(({ toolCallId }) => toolCallId));
  const began = performance.now();

  /** A provider reports usage only at the end, and some never do. Those tokens are paid for all the same. */
  function measure(reported: Usage, firstOutputAt: number | undefined): Usage {
    step.usage = reported.inputTokens
      ? reported
      : {
          ...reported,
          inputTokens: fixedTokens(request) + messageTokens(messages),
          outputTokens: reported.outputTokens || outputTokens(step),
          estimated: true,
        };
    const now = performance.now();
    step.timing = { firstOutputMs: Math.round((firstOutputAt ?? now) - began), totalMs: Math.round(now - began) };
    return step.usage;
  }

  yield { type: "request-start", request };
  for (let retries = 0; !signal.aborted; ) {
    step.content = [];
    const history = messages.map((past) => (refusedReasoning.has(past.id) ? { ...past, model: undefined } : past));
    const heldBack = heldBackCalls(history, request);
    const conversation = withHeldBackCalls(project(history, model), heldBack);
    const sent = toRequest({ ...request, ...settings, conversation }, sdk.specificationVersion);
    const { failure, started } = yield* streamStep(sent, step, {
      send: (next) => readStream(sdk, next, stallTimeout, signal),
      ...{ heldBack, nextCallId, measure, signal, onDelta },
    });
    if (!failure) break;

    const verdict = classifyFailure(failure, { started, hasFiles });
    const own = history.filter(
      (past) => past.role === "assistant" && past.id !== step.id && past.model?.provider === model.provider,
    );
    const refusesItsOwn = verdict.retry === "without-reasoning" || (verdict.unexplained && heldBack.length > 0);
    if (refusesItsOwn && own.length) {
      for (const { id } of own) refusedReasoning.add(id);
      continue;
    }
    const mayRetry = verdict.retry === "again" && !started && retries < maxRetries;
    if (mayRetry && (await waitToRetry(failure, retries++, signal))) continue;
    const error = new ProviderError(verdict, failure, model);
    yield { type: "request-end", request, step, usage: step.usage, error };
    throw error;
  }
  yield { type: "request-end", request, step, usage: step.usage };
}
