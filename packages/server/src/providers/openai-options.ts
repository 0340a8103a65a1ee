// Apart from `openai-apis.ts`, whose types name `@ai-sdk/provider`, which a host may lack.

import type { JsonValue } from "#core/messages";
import type { Connection, ModelOptions } from "./create-model.js";

export interface OpenAIOptions extends Connection, ModelOptions {
  /** Default "responses". Chat Completions cannot carry images in tool results. */
  api?: "responses" | "chat";
  /** The provider package's options for the Responses API. */
  responses?: {
    /** Default false: OpenAI keeps nothing, and reasoning travels encrypted in the chat's own history. */
    store?: boolean;
    reasoningEffort?: string;
    reasoningSummary?: string;
    [option: string]: JsonValue | undefined;
  };
  /** Default "high". At "auto", newer models take an image at full size and cost. */
  imageDetail?: "low" | "high" | "auto" | "original";
}
