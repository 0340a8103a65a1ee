import { CopilotError } from "#core/errors";
import type { Model, SdkModel } from "../loop/model.js";
import { withCompatibleRules } from "./compatible-rules.js";
import { type Connection, connectionOf, createModel, type ModelOptions, missingPackage } from "./create-model.js";
import { withMistralRules } from "./mistral.js";
import { ollamaWindow } from "./ollama-window.js";
import { transports } from "./transports.js";

export interface CompatibleOptions extends Connection, ModelOptions {
  /** The address that `/chat/completions` is added to. */
  baseURL: string;
  /** The key of this service in `providerOptions`. Default "compatible". */
  name?: string;
  /** `false` for a server that refuses `stream_options`. */
  includeUsage?: boolean;
}

/** A model behind any Chat Completions endpoint, through `@ai-sdk/openai-compatible`. No key is read by default. */
export function compatible(id: string, options: CompatibleOptions): Model {
  if (!options?.baseURL) throw new CopilotError("invalid_usage", "compatible() needs the endpoint's `baseURL`.");
  return compatibleModel(id, options);
}

/** A model served by Ollama, by default on this machine. */
export function ollama(id: string, options: Partial<CompatibleOptions> = {}): Model {
  const settings = { name: "ollama", ...options, baseURL: options.baseURL ?? "http://127.0.0.1:11434/v1" };
  return compatibleModel(id, settings, ollamaWindow(id, settings));
}

function compatibleModel(id: string, options: CompatibleOptions, defaultWindow?: () => Promise<number>): Model {
  const { baseURL, name = "compatible", includeUsage = true } = options;
  const service = `${name} ${baseURL}`;

  async function load(): Promise<SdkModel> {
    const { createOpenAICompatible } = await importPackage();
    const sdk = createOpenAICompatible({ ...connectionOf(options), baseURL, name, includeUsage })(id);
    return withMistralRules(withCompatibleRules(sdk, service), service);
  }

  // One endpoint can serve models of many makers, so reasoning goes back to the same model only.
  const endpoint = `${id} ${baseURL}`;
  return createModel({ id, transport: transports.compatible, name, endpoint, load, defaultWindow }, options);
}

async function importPackage(): Promise<typeof import("@ai-sdk/openai-compatible")> {
  try {
    return await import("@ai-sdk/openai-compatible");
  } catch (cause) {
    throw missingPackage("@ai-sdk/openai-compatible", cause);
  }
}
