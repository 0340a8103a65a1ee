import type { Warning } from "#core/errors";
import { isFileNote, partsOf } from "#core/files/file-parts";
import { newId, timeAfter } from "#core/ids";
import type { AssistantMessage, LeftOut, Message } from "#core/messages";
import { fitFiles } from "#core/projection/fit-files";
import { inRequest, shorten } from "#core/projection/in-request";
import { leftOutOf, standsForSummary } from "#core/projection/left-out";
import { readTextFiles } from "#core/projection/project";
import type { ToolDeclaration } from "#core/tools/tool";
import type { LoopOptions, ModelRequest, RequestEvent, StepEvent } from "./contract.js";
import { createWindowFitter } from "./long-chat/fit-window.js";
import type { CallSettings, Model } from "./model.js";
import { setUpStep } from "./prepare-step.js";
import { mergeMetadata } from "./request/metadata.js";
import { requestStep } from "./request/request-step.js";
import { declareServerTools } from "./tools/sdk-tools.js";

/** What one run of the loop keeps from step to step. */
export interface LoopState extends LoopOptions {
  messages: Message[];
  signal: AbortSignal;
  declarations: ToolDeclaration[];
  /** Those of `declarations` that the last request offered. */
  offered?: ToolDeclaration[];
  /** Steps whose reasoning the provider has refused to take back. */
  refusedReasoning: Set<string>;
}

export async function startLoopState(options: LoopOptions, signal: AbortSignal): Promise<LoopState> {
  const { tools = {}, clientTools = [] } = options;
  const declarations = [
    ...(await declareServerTools(tools, options.userId)),
    ...clientTools.filter(({ name }) => !Object.hasOwn(tools, name)),
  ];
  return { ...options, messages: [...options.messages], signal, declarations, refusedReasoning: new Set() };
}

/** Takes one step: decides what its request holds, and asks the model. */
export async function* askModel(run: LoopState): AsyncGenerator<RequestEvent | StepEvent, void> {
  const { omit, loadFile, signal } = run;
  const history = inRequest(run.messages, omit).map(withoutCoveredFiles);
  const { messages: planned, model, system, declarations } = await setUpStep(run, history);
  run.offered = declarations;

  const warnings: Warning[] = [];
  const warn = (warning: Warning): number => warnings.push(warning);
  const fitted = await fitFiles(planned, model, { omitUnsupported: omit?.unsupported, loadFile, warn });
  for (const warning of warnings) yield { type: "warning", warning };

  const step = newStep(run, model);
  const leftOut = leftOutOf(run.messages) ?? {};
  // A text file can be cut only once it is read. The empty step stands for its context.
  const messages = [...shorten(fitted.map(readTextFiles), leftOut), { ...step }];
  const request: ModelRequest = {
    purpose: "reply",
    model,
    settings: settingsOf(run, model),
    system,
    declarations,
    messages,
    onSent: run.onSent,
  };
  if (!run.shortens) return yield* requestStep(request, step, run);

  const fitter = await createWindowFitter({ request, history, leftOut, omit, signal });
  yield* fitter.fit();
  while (!signal.aborted) {
    const shortened = fitter.current();
    if (shortened.summary) step.summary = shortened.summary;
    const files = unsentFiles(shortened.messages, omit?.filesThrough);
    const recorded = withoutEmptyFields({ ...shortened.leftOut, files });
    if (step.summary || !isSame(recorded, leftOut)) step.leftOut = recorded;
    step.expectedTokens = shortened.expectedTokens;
    try {
      return yield* requestStep({ ...request, messages: shortened.messages }, step, run);
    } catch (thrown) {
      if (!(yield* fitter.refit(thrown))) throw thrown;
    }
  }
}

function withoutCoveredFiles(message: Message): Message {
  if (!standsForSummary(message)) return message;
  return { ...message, content: message.content.filter((part) => part.type === "text" && !isFileNote(part)) };
}

/** Whoever leaves a file out, here or in the browser, puts a note in its place. The person's own choice is not listed. */
function unsentFiles(messages: readonly Message[], omittedThrough: string | undefined): LeftOut["files"] {
  return messages.slice(messages.findIndex(({ id }) => id === omittedThrough) + 1).flatMap((message) => {
    const parts = partsOf(message).flatMap((part, at) => (isFileNote(part) ? at : []));
    return parts.length ? { id: message.id, parts } : [];
  });
}

function withoutEmptyFields({ supersededBy, cuts, files, window }: LeftOut): LeftOut {
  return {
    ...(supersededBy && { supersededBy }),
    ...(cuts?.length && { cuts }),
    ...(files?.length && { files }),
    ...(window && { window }),
  };
}

function isSame(a: LeftOut, b: LeftOut): boolean {
  return JSON.stringify(a) === JSON.stringify(withoutEmptyFields(b));
}

function settingsOf(run: LoopState, { settings: defaults }: Model): CallSettings {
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

function newStep({ messages, context }: LoopState, { provider, id }: Model): AssistantMessage {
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
