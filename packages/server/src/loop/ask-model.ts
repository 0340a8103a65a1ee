import type { Warning } from "#core/errors";
import { filesOf } from "#core/files";
import { newId, timeAfter } from "#core/ids";
import { type AssistantMessage, type Message, toolCallsOf } from "#core/messages";
import { applyOmissions } from "#core/omissions";
import { portableIds } from "#core/projection/call-ids";
import { fitFiles } from "#core/projection/fit-files";
import { project } from "#core/projection/project";
import { declareTool, type ToolDeclaration } from "#core/tool";
import { classifyFailure } from "./classify-failure.js";
import type { LoopOptions, StepEvent } from "./contract.js";
import { mergeMetadata } from "./metadata.js";
import type { CallSettings } from "./model.js";
import { ProviderError } from "./provider-error.js";
import { readStream } from "./read-stream.js";
import { waitToRetry } from "./retry.js";
import { streamStep } from "./stream-step.js";
import { toRequest } from "./to-request.js";

/** What one run of the loop keeps from step to step. */
export interface LoopState extends LoopOptions {
  messages: Message[];
  signal: AbortSignal;
  declarations: ToolDeclaration[];
  /** Steps whose reasoning the provider has refused to take back. */
  refusedReasoning: Set<string>;
}

export async function startLoopState(options: LoopOptions, signal: AbortSignal): Promise<LoopState> {
  const { tools = {}, clientTools = [] } = options;
  const declarations = [
    ...Object.entries(tools).map(([name, definition]) => declareTool(name, definition)),
    ...clientTools.filter(({ name }) => !Object.hasOwn(tools, name)),
  ];
  return { ...options, messages: [...options.messages], signal, declarations, refusedReasoning: new Set() };
}

/** Takes one step, with retries. Undefined if it was stopped before any output. */
export async function* askModel(run: LoopState): AsyncGenerator<StepEvent, AssistantMessage | undefined> {
  const { model, messages, omit, loadFile, signal, system, declarations, refusedReasoning } = run;
  const settings = settingsOf(run);
  const { maxRetries = 2, stallTimeout = 240_000 } = settings;
  const sdk = await model.load();

  const warnings: Warning[] = [];
  const fitted = await fitFiles(applyOmissions(messages, omit), model, {
    omitUnsupported: omit?.unsupported,
    loadFile,
    warn: (warning) => warnings.push(warning),
  });
  for (const warning of warnings) yield { type: "warning", warning };
  const hasFiles = fitted.some((message) => filesOf(message).some(({ mediaType }) => mediaType !== "text/plain"));
  const callIds = messages.flatMap((message) => (message.role === "assistant" ? toolCallsOf(message) : []));
  const nextCallId = portableIds(callIds.map(({ toolCallId }) => toolCallId));

  for (let retries = 0; !signal.aborted; ) {
    const history = fitted.map((message) =>
      refusedReasoning.has(message.id) ? { ...message, model: undefined } : message,
    );
    const step = newStep(run);
    const question = { ...settings, system, declarations, conversation: project([...history, step], model) };
    const parts = readStream(sdk, toRequest(question, sdk.specificationVersion), stallTimeout, signal);
    const { started, failure } = yield* streamStep(parts, step, nextCallId, signal);
    if (!failure) return started ? step : undefined;

    const verdict = classifyFailure(failure, { started, hasFiles });
    const { retry } = verdict;
    const own = history.filter((past) => past.role === "assistant" && past.model?.provider === model.provider);
    if (retry === "without-reasoning" && own.length) {
      for (const { id } of own) refusedReasoning.add(id);
      continue;
    }
    const mayRetry = retry === "again" && !started && retries < maxRetries;
    if (!mayRetry || !(await waitToRetry(failure, retries++, signal))) throw new ProviderError(verdict, failure, model);
  }
  return undefined;
}

function settingsOf(run: LoopState): CallSettings {
  const defaults = run.model.settings;
  return {
    maxOutputTokens: run.maxOutputTokens ?? defaults.maxOutputTokens,
    temperature: run.temperature ?? defaults.temperature,
    topP: run.topP ?? defaults.topP,
    maxRetries: run.maxRetries ?? defaults.maxRetries,
    stallTimeout: run.stallTimeout ?? defaults.stallTimeout,
    cache: run.cache ?? defaults.cache,
    providerOptions: mergeMetadata(defaults.providerOptions, run.providerOptions),
  };
}

function newStep({ messages, context, model: { provider, id } }: LoopState): AssistantMessage {
  return {
    id: newId(),
    parentId: messages.findLast(({ role }) => role !== "tool")?.id ?? null,
    createdAt: timeAfter(messages.at(-1)?.createdAt),
    role: "assistant",
    content: [],
    model: { provider, id },
    ...(context && { context }),
  };
}
