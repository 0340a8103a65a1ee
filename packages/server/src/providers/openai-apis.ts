import type { LanguageModelV4CallOptions, LanguageModelV4Message } from "@ai-sdk/provider";
import { CopilotError, messageOf } from "#core/errors";
import type { ProviderMetadata } from "#core/messages";
import type { Model, SdkModel } from "../loop/model.js";
import { mergeMetadata } from "../loop/request/metadata.js";
import { adjustRequests, learnRule } from "./adjust-requests.js";
import { createModel } from "./create-model.js";
import type { OpenAIOptions } from "./openai-options.js";
import { transports } from "./transports.js";

/** OpenAI or Azure: the same two APIs. */
interface Service {
  name: "openai" | "azure";
  endpoint?: string;
  connect(): Promise<Record<"responses" | "chat", (id: string) => SdkModel>>;
}

const ENCRYPTED = "reasoning.encrypted_content";

export function openaiModel(id: string, { name, endpoint, connect }: Service, options: OpenAIOptions): Model {
  const { api = "responses", imageDetail = "high" } = options;
  if (api !== "responses" && api !== "chat") {
    throw new CopilotError("invalid_usage", '`api` must be "responses" or "chat".');
  }

  async function load(): Promise<SdkModel> {
    const plain = withCacheChoice((await connect())[api](id), name);
    const sdk = api === "chat" ? withChatDefaults(plain) : withResponsesDefaults(plain, name, options.responses);
    return adjustRequests(sdk, (request) =>
      sdk.doStream({ ...request, prompt: request.prompt.map((message) => withDetail(message, imageDetail)) }),
    );
  }

  return createModel({ id, transport: transports[api], name: `${name}.${api}`, endpoint, load }, options);
}

/** NaN for an id that names none. Azure calls GPT-3.5 "gpt-35". */
function versionOf(id: string): number {
  return Number(/^gpt-(\d(?:\.\d)?)/.exec(id)?.[1]);
}

/** From GPT-5.6 a write to the cache is charged for. The explicit mode, with no place marked, writes nothing. */
function withCacheChoice(sdk: SdkModel, name: string): SdkModel {
  const version = versionOf(sdk.modelId);
  // A deployment's name can be anything, so there only a refusal shows that the model is older.
  let charges = version >= 5.6 || (name === "azure" && !version);

  return adjustRequests(sdk, async (request) => {
    if (!charges || request.providerOptions?.sightline?.cache !== false) return sdk.doStream(request);
    const off = { promptCacheOptions: { mode: "explicit" } };
    try {
      return await sdk.doStream(withDefaults(request, { openai: off, [name]: off }));
    } catch (thrown) {
      if (!messageOf(thrown).includes("prompt_cache_options")) throw thrown;
      charges = false;
      return sdk.doStream(request);
    }
  });
}

/** From GPT-5.4, Chat Completions takes tools only with reasoning switched off, which generation 3 does not ask for. */
function withChatDefaults(sdk: SdkModel): SdkModel {
  return learnRule(sdk, {
    applies: sdk.specificationVersion === "v3" && versionOf(sdk.modelId) >= 5.4 && !sdk.modelId.includes("-chat"),
    refusal: /^Function tools with reasoning_effort/,
    apply: (request) =>
      request.tools?.length ? withDefaults(request, { openai: { reasoningEffort: "none" } }) : request,
  });
}

function withDefaults(request: LanguageModelV4CallOptions, defaults: ProviderMetadata): LanguageModelV4CallOptions {
  return { ...request, providerOptions: mergeMetadata(defaults, request.providerOptions as ProviderMetadata) };
}

function withResponsesDefaults(sdk: SdkModel, name: string, given: OpenAIOptions["responses"]): SdkModel {
  // The package asks for encrypted reasoning only under ids that it knows, and an alias or deployment can be anything.
  let reasons = !/^(ft:)?(gpt-[34]|chatgpt)|-chat/.test(sdk.modelId);

  function send(request: LanguageModelV4CallOptions): ReturnType<SdkModel["doStream"]> {
    const { providerOptions = {}, tools } = request;
    const settings = { ...given, ...providerOptions.openai, ...providerOptions[name] };
    settings.store ??= false;
    if (reasons && !settings.store) settings.include = [...new Set([ENCRYPTED, settings.include ?? []].flat())];
    return sdk.doStream({
      ...request,
      providerOptions: { ...providerOptions, [name]: settings },
      // Responses is strict unless told otherwise, which makes a schema's optional fields required.
      tools: tools?.map((tool) => ({ strict: false, ...tool })),
    });
  }

  return adjustRequests(sdk, async (request) => {
    try {
      return await send(request);
    } catch (thrown) {
      if (!/encrypted content is not supported/i.test(messageOf(thrown))) throw thrown;
      reasons = false;
      return send(request);
    }
  });
}

function withDetail(message: LanguageModelV4Message, imageDetail: string): LanguageModelV4Message {
  const providerOptions = { openai: { imageDetail }, azure: { imageDetail } };
  function mark<Part extends object>(part: Part): Part {
    return "mediaType" in part && String(part.mediaType).startsWith("image/") ? { ...part, providerOptions } : part;
  }
  if (message.role === "user") return { ...message, content: message.content.map(mark) };
  if (message.role !== "tool") return message;
  const content = message.content.map((part) =>
    part.type === "tool-result" && part.output.type === "content"
      ? { ...part, output: { ...part.output, value: part.output.value.map(mark) } }
      : part,
  );
  return { ...message, content };
}
