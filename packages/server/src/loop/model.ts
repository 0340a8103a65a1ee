import type { ProviderMetadata } from "#core/messages";
import type { Target } from "#core/projection/capabilities";
import type { Erased } from "#core/tools/tool";

/** Given to a model as its defaults, or to one call, which wins. */
export interface CallSettings {
  maxOutputTokens?: number;
  temperature?: number;
  topP?: number;
  /** Passed to the AI SDK provider package, under its own key: `{ openai: { reasoningEffort: "low" } }`. */
  providerOptions?: ProviderMetadata;
  /** Further attempts at a request that failed before its first output. Default 2. */
  maxRetries?: number;
  /** How long the provider may stay silent, in milliseconds. Default 240,000, since reasoning can be silent. */
  stallTimeout?: number;
  /** Asks for prompt caching where a provider must be asked. Default true. */
  cache?: boolean;
}

/** An AI SDK language model of generation 3 or 4. Typed loosely, so that our declarations need no AI SDK package. */
export interface SdkModel {
  readonly specificationVersion: "v3" | "v4";
  readonly provider: string;
  readonly modelId: string;
  doStream(options: Erased): PromiseLike<{ stream: ReadableStream<unknown>; request?: { body?: unknown } }>;
}

/** What `openai()`, `anthropic()` and `wrapModel()` return. */
export interface Model extends Target {
  id: string;
  settings: CallSettings;
  /** The context window, in tokens. A local server is asked for it. */
  contextTokens(): Promise<number>;
  /** Provider packages are optional, so one is imported when its model is first used. */
  load(): Promise<SdkModel>;
}
