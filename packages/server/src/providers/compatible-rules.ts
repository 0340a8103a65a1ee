// Where services that speak Chat Completions differ from each other, and from what the provider package sends.
import type { LanguageModelV4CallOptions, LanguageModelV4Message, LanguageModelV4StreamPart } from "@ai-sdk/provider";
import type { JsonValue } from "#core/messages";
import type { Erased } from "#core/tools/tool";
import { readProviderFailure } from "../loop/failures/read-failure.js";
import type { SdkModel } from "../loop/model.js";
import { adjustRequests } from "./adjust-requests.js";

type MessageOf<Role> = Extract<LanguageModelV4Message, { role: Role }>;
type Detail = Record<string, JsonValue>;

/** Google's documented stand-in for the signature of a call that another model made. */
const UNSIGNED = "skip_thought_signature_validator";

/** `service` is the endpoint's name and address. */
export function withCompatibleRules(sdk: SdkModel, service: string): SdkModel {
  // Some services need `reasoning_content` back and others refuse it. Of those not named here, a refusal shows it.
  let takesReasoning = !/groq|cerebras|mistral/i.test(service);
  const needsSignatures = /^(models\/)?gemini-[3-9]/.test(sdk.modelId);
  const passesCacheMarks = /openrouter/i.test(service) && sdk.modelId.includes("claude");

  async function send(
    request: LanguageModelV4CallOptions,
    withReasoning: boolean,
  ): Promise<Awaited<ReturnType<SdkModel["doStream"]>>> {
    const prompt = joinUserMessages(request.prompt).map((message) => {
      if (message.role === "assistant") return replayed(message, withReasoning, needsSignatures);
      const joined = message.role === "user" ? asOneText(message) : message;
      return passesCacheMarks ? withCacheControl(joined) : joined;
    });
    const { stream, ...rest } = await sdk.doStream({ ...request, prompt });
    return {
      ...rest,
      stream: (stream as ReadableStream<LanguageModelV4StreamPart>).pipeThrough(keepReasoningDetails()),
    };
  }

  return adjustRequests(sdk, async (request) => {
    const withReasoning = takesReasoning;
    try {
      return await send(request, withReasoning);
    } catch (thrown) {
      if (!withReasoning || !readProviderFailure(thrown).words.includes("reasoning_content")) throw thrown;
      const response = await send(request, false);
      takesReasoning = false;
      return response;
    }
  });
}

/** Many models' chat templates refuse two user messages in a row. */
function joinUserMessages(prompt: LanguageModelV4Message[]): LanguageModelV4Message[] {
  const joined: LanguageModelV4Message[] = [];
  for (const message of prompt) {
    const last = joined.at(-1);
    if (last?.role !== "user" || message.role !== "user") joined.push(message);
    else joined.splice(-1, 1, { ...message, content: [...last.content, ...message.content] });
  }
  return joined;
}

/** Text-only models on some services refuse a list of parts. */
function asOneText(message: MessageOf<"user">): MessageOf<"user"> {
  const texts = message.content.flatMap((part) => (part.type === "text" ? part.text : []));
  if (texts.length < message.content.length) return message;
  return { ...message, content: [{ type: "text", text: texts.join("\n\n") }] };
}

function replayed(
  message: MessageOf<"assistant">,
  withReasoning: boolean,
  needsSignatures: boolean,
): MessageOf<"assistant"> {
  const details = message.content.find((part) => part.providerOptions?.replay)?.providerOptions?.replay;
  const firstCall = message.content.find(({ type }) => type === "tool-call");
  const content = message.content
    .filter(({ type }) => type !== "reasoning" || (withReasoning && !details))
    .map((part) => {
      // Generation 3 saves Gemini's signature under the service's name, and looks for it under "google".
      const saved = Object.values(part.providerOptions ?? {}).find((fields) => fields.thoughtSignature);
      const thoughtSignature =
        saved?.thoughtSignature ?? (needsSignatures && part === firstCall ? UNSIGNED : undefined);
      return thoughtSignature ? { ...part, providerOptions: { google: { thoughtSignature } } } : part;
    });
  return { ...message, content, ...(details && { providerOptions: { openaiCompatible: details } }) };
}

/** OpenRouter passes a mark on to Claude if it is on a text part. The package would put it on the message. */
function withCacheControl(message: LanguageModelV4Message): LanguageModelV4Message {
  const cache_control = message.providerOptions?.anthropic?.cacheControl;
  if (!cache_control) return message;
  const marked = (text: string): Erased => ({ openaiCompatible: { content: [{ type: "text", text, cache_control }] } });
  if (message.role === "system") return { ...message, providerOptions: marked(message.content) };

  const last = message.content.at(-1) as Erased;
  const value = last.output?.value ?? last.text;
  const providerOptions =
    message.role === "user" && (message.content.length > 1 || last.type !== "text")
      ? { openaiCompatible: { cache_control } }
      : marked(last.output?.type === "json" ? JSON.stringify(last.output.value) : value);
  return { ...message, content: [...message.content.slice(0, -1), { ...last, providerOptions }] };
}

/** OpenRouter streams a model's signed reasoning in a field that the package drops, and needs it back whole. */
function keepReasoningDetails(): TransformStream<LanguageModelV4StreamPart, LanguageModelV4StreamPart> {
  const details: Detail[] = [];

  function add(next: Detail): void {
    const last = details.at(-1);
    const field = next.type === "reasoning.text" ? "text" : next.type === "reasoning.summary" ? "summary" : undefined;
    if (!last || !field || last.type !== next.type || last.index !== next.index || last.signature) {
      details.push({ ...next });
      return;
    }
    const given = Object.entries(next).filter(([, value]) => value);
    Object.assign(last, Object.fromEntries(given), { [field]: `${last[field] ?? ""}${next[field] ?? ""}` });
  }

  return new TransformStream({
    transform(part, controller) {
      const pieces = part.type === "raw" && (part.rawValue as Erased)?.choices?.[0]?.delta?.reasoning_details;
      if (Array.isArray(pieces)) for (const piece of pieces) add(piece);
      const ends = part.type === "finish" && details.length > 0;
      controller.enqueue(ends ? { ...part, providerMetadata: { replay: { reasoning_details: details } } } : part);
    },
  });
}
