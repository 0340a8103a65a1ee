import type { LanguageModelV4CallOptions } from "@ai-sdk/provider";
import type { Model, SdkModel } from "../loop/model.js";
import { adjustRequests } from "./adjust-requests.js";
import {
  type Connection,
  connectionOf,
  createModel,
  environmentVariable,
  type ModelOptions,
  missingPackage,
} from "./create-model.js";
import { transports } from "./transports.js";

export interface AnthropicOptions extends Connection, ModelOptions {}

/** A Claude model, through `@ai-sdk/anthropic`. The key defaults to `ANTHROPIC_API_KEY`. */
export function anthropic(id: string, options: AnthropicOptions = {}): Model {
  async function load(): Promise<SdkModel> {
    const sdk: SdkModel = (await importPackage()).createAnthropic(connectionOf(options))(id);
    return bindsThinking(id) ? adjustRequests(sdk, (request) => sdk.doStream(droppingStaleThinking(request))) : sdk;
  }

  const endpoint = options.baseURL ?? environmentVariable("ANTHROPIC_BASE_URL");
  const manyImages = (options.limits?.requestFiles ?? 0) > 20;
  return createModel(
    { id, transport: transports.anthropic, name: "anthropic", endpoint, load },
    {
      ...options,
      // The package knows the limit of each "claude-" id, and holds any other, such as a gateway's alias, to 4,096.
      maxOutputTokens: options.maxOutputTokens ?? (/claude-/.test(id) ? undefined : 16_384),
      limits: { ...(manyImages && { imagePixels: 2000 }), ...options.limits },
    },
  );
}

/** Claude 5.1 and later refuse a thinking block once the system prompt, a tool or an earlier message has changed. */
function bindsThinking(id: string): boolean {
  const [, major, minor = 0] = /claude-[a-z]+-(\d+)(?:[-.](\d)\b)?/.exec(id) ?? [];
  return Number(major) * 10 + Number(minor) >= 51;
}

/** Has the service skip such blocks. Where that cannot be asked for, the loop retries without any thinking. */
function droppingStaleThinking(request: LanguageModelV4CallOptions): LanguageModelV4CallOptions {
  const replays = request.prompt.some(
    ({ role, content }) => role === "assistant" && content.some(({ type }) => type === "reasoning"),
  );
  const own = request.providerOptions?.anthropic;
  const given = own?.thinking as { type?: string } | undefined;
  if (!replays || (given?.type && given.type !== "adaptive")) return request;
  const thinking = { type: "adaptive", blockBinding: { prefixMismatchBehavior: "drop_block" }, ...given };
  return { ...request, providerOptions: { ...request.providerOptions, anthropic: { ...own, thinking } } };
}

async function importPackage(): Promise<typeof import("@ai-sdk/anthropic")> {
  try {
    return await import("@ai-sdk/anthropic");
  } catch (cause) {
    throw missingPackage("@ai-sdk/anthropic", cause);
  }
}
