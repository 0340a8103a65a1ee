import { CopilotError } from "#core/errors";
import { defined } from "#core/fields";
import type { Capabilities, Limits } from "#core/projection/capabilities";
import type { CallSettings, Model, SdkModel } from "../loop/model.js";
import type { Transport } from "./transports.js";

export interface ModelOptions extends CallSettings {
  /** What this model can take, where it differs from its transport. */
  capabilities?: Partial<Capabilities>;
  limits?: Partial<Limits>;
  /** The model's context window. The Runtime shortens a chat before it is full. Default 128,000. */
  contextTokens?: number;
}

export interface Connection {
  baseURL?: string;
  /** Default: the variable that the provider's AI SDK package reads. */
  apiKey?: string;
  headers?: Record<string, string>;
  fetch?: (input: string | URL | Request, init?: RequestInit) => Promise<Response>;
}

interface Recipe {
  id: string;
  transport: Transport;
  name: string;
  /** Whatever else decides who can read this model's reasoning data. */
  endpoint?: string;
  load(): Promise<SdkModel>;
  /** Used unless `contextTokens` is given. */
  defaultWindow?(): Promise<number>;
}

export function createModel(recipe: Recipe, options: ModelOptions): Model {
  const { id, transport, name, endpoint, load, defaultWindow = async () => 128_000 } = recipe;
  if (typeof id !== "string" || !id) throw new CopilotError("invalid_usage", "A model needs its id, as a string.");
  if (transport.textOnlyResults && options.capabilities?.toolImages) {
    throw new CopilotError(
      "invalid_usage",
      "Chat Completions cannot carry an image in a tool result: it would arrive as base64 text. Remove `toolImages`.",
    );
  }
  const { maxOutputTokens, temperature, topP, providerOptions, maxRetries, stallTimeout, cache, contextTokens } =
    options;
  if (contextTokens !== undefined && !(typeof contextTokens === "number" && contextTokens > 0)) {
    throw new CopilotError("invalid_usage", "`contextTokens` must be the size of the model's context window, above 0.");
  }
  let loaded: SdkModel | undefined;
  return {
    id,
    // It is stored with each step and reaches the browser, so it must not spell out an internal address.
    provider: endpoint ? `${name}@${shortHash(endpoint.replace(/\/+$/, ""))}` : name,
    capabilities: { ...transport.capabilities, ...defined(options.capabilities ?? {}) },
    limits: { ...transport.limits, ...defined(options.limits ?? {}) },
    settings: { maxOutputTokens, temperature, topP, providerOptions, maxRetries, stallTimeout, cache },
    contextTokens: async () => contextTokens ?? defaultWindow(),
    async load() {
      loaded ??= await load();
      return loaded;
    },
  };
}

export function connectionOf({ baseURL, apiKey, headers, fetch }: Connection): Connection {
  return { baseURL, apiKey, headers, fetch };
}

/** For the `catch` of an optional package's import. */
export function missingPackage(name: string, cause: unknown): CopilotError {
  return new CopilotError("missing_package", `This model needs ${name}. Install it: npm install ${name}`, { cause });
}

export function environmentVariable(name: string): string | undefined {
  return (globalThis as { process?: { env?: Record<string, string | undefined> } }).process?.env?.[name];
}

/** FNV-1a. Web Crypto's digests are asynchronous. */
export function shortHash(text: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return (hash >>> 0).toString(36);
}
