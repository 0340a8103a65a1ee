import type { Model } from "../loop/model.js";
import { connectionOf, environmentVariable, missingPackage } from "./create-model.js";
import { openaiModel } from "./openai-apis.js";
import type { OpenAIOptions } from "./openai-options.js";

export type { OpenAIOptions };

/** A model of OpenAI's, through `@ai-sdk/openai`. The key defaults to `OPENAI_API_KEY`. */
export function openai(id: string, options: OpenAIOptions = {}): Model {
  const endpoint = options.baseURL ?? environmentVariable("OPENAI_BASE_URL");
  const connect = async () => (await importPackage()).createOpenAI(connectionOf(options));
  return openaiModel(id, { name: "openai", endpoint, connect }, options);
}

async function importPackage(): Promise<typeof import("@ai-sdk/openai")> {
  try {
    return await import("@ai-sdk/openai");
  } catch (cause) {
    throw missingPackage("@ai-sdk/openai", cause);
  }
}
