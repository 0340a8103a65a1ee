import type { LanguageModelV4CallOptions, LanguageModelV4Message } from "@ai-sdk/provider";
import type { FilePart } from "#core/messages";
import type { Inline, ProjectedMessage, ProjectedResult } from "#core/projection/project";
import type { ToolDeclaration } from "#core/tools/tool";
import type { CallSettings, SdkModel } from "../model.js";
import { portableSchema } from "./portable-schema.js";

type Generation = SdkModel["specificationVersion"];

interface RequestParts extends CallSettings {
  system?: string;
  conversation: ProjectedMessage[];
  declarations: ToolDeclaration[];
}

/** The argument of `doStream`. The two generations differ only in how they hold files. */
export function toRequest(parts: RequestParts, generation: Generation): LanguageModelV4CallOptions {
  const { system, conversation, declarations, maxOutputTokens, temperature, topP, providerOptions } = parts;
  const prompt = conversation.map((message) => toMessage(message, generation));
  if (system?.trim()) prompt.unshift({ role: "system", content: system });
  const tools = declarations.map(({ parameters, provider, ...declaration }) =>
    provider
      ? { type: "provider" as const, name: declaration.name, ...provider }
      : { ...declaration, type: "function" as const, inputSchema: portableSchema(parameters) },
  );
  const asksItself = providerOptions?.anthropic?.cacheControl !== undefined;
  return {
    prompt: parts.cache === false || asksItself ? prompt : withCacheMarks(prompt),
    tools: tools.length ? tools : undefined,
    maxOutputTokens,
    temperature,
    topP,
    // For the providers that cache unasked, and charge for it.
    providerOptions: parts.cache === false ? { ...providerOptions, sightline: { cache: false } } : providerOptions,
    // Raw chunks include the keep-alive events that tell a thinking model from a stalled one.
    includeRawChunks: true,
  };
}

/**
 * Anthropic caches only up to a mark, and other packages ignore the option. The marks are on the system prompt, which
 * all chats share, on the end, and on the end of the request before: the service looks back only 20 blocks for that.
 */
function withCacheMarks(prompt: LanguageModelV4Message[]): LanguageModelV4Message[] {
  const previousEnd = prompt.findLastIndex(({ role }) => role === "assistant") - 1;
  const providerOptions = { anthropic: { cacheControl: { type: "ephemeral" } } };
  return prompt.map((message, at) =>
    message.role === "system" || at === previousEnd || at === prompt.length - 1
      ? { ...message, providerOptions }
      : message,
  );
}

export function toMessage(message: ProjectedMessage, generation: Generation): LanguageModelV4Message {
  switch (message.role) {
    case "user": {
      const content = message.content.map((part) => (part.type === "text" ? part : toFile(part, generation)));
      return { role: "user", content } as LanguageModelV4Message;
    }
    case "assistant":
      return {
        role: "assistant",
        content: message.content.map(({ providerMetadata, ...part }) => ({
          ...part,
          ...(part.type === "tool-call" && { toolName: safeName(part.toolName) }),
          providerOptions: providerMetadata,
        })),
      };
    case "tool": {
      const content = message.results.map(({ toolCallId, toolName, output }) => ({
        type: "tool-result",
        toolCallId,
        toolName: safeName(toolName),
        output: toOutput(output, generation),
      }));
      return { role: "tool", content } as LanguageModelV4Message;
    }
  }
}

function toOutput(output: ProjectedResult["output"], generation: Generation): object {
  if (output.type === "json") return output;
  if (output.type !== "content") return { type: output.type === "error" ? "error-text" : "text", value: output.text };
  const value = output.content.map((part) => {
    if (part.type === "text") return part;
    return { ...toFile(part, generation), ...(generation === "v3" && { type: "image-data" }) };
  });
  return { type: "content", value };
}

function toFile({ type, mediaType, data }: Inline<FilePart>, generation: Generation): object {
  return {
    type: "file",
    mediaType,
    data: generation === "v3" ? data : { type: "data", data },
    // The person's own name for the file is in the text before it; some providers restrict this field.
    ...(type === "document" && { filename: "attachment.pdf" }),
  };
}

/** The packages look names up in a plain object, so a replayed call to "constructor" would fail every later turn. */
function safeName(toolName: string): string {
  return toolName in Object.prototype ? `${toolName}_` : toolName;
}
