import type { Model } from "../loop/model.js";
import { anthropic } from "../providers/anthropic.js";
import { azure } from "../providers/azure.js";
import { compatible, ollama } from "../providers/compatible.js";
import { google } from "../providers/google.js";
import { openai } from "../providers/openai.js";
import { type Variables, webAddress, wholeNumber } from "./environment.js";

interface Provider {
  create(id: string, options: { baseURL?: string; apiKey?: string; contextTokens?: number }): Model;
  /** The variable in which its users usually have their key. Without one, it needs no key. */
  key?: string;
  /** Says what is missing when `SIGHTLINE_BASE_URL` is not set. */
  needAddress?(variables: Variables): void;
}

const PROVIDERS: Record<string, Provider> = {
  openai: { create: openai, key: "OPENAI_API_KEY" },
  anthropic: { create: anthropic, key: "ANTHROPIC_API_KEY" },
  google: { create: google, key: "GOOGLE_GENERATIVE_AI_API_KEY" },
  azure: {
    create: azure,
    key: "AZURE_API_KEY",
    needAddress: ({ need }) => need("AZURE_RESOURCE_NAME", "the resource's name, unless SIGHTLINE_BASE_URL is set"),
  },
  ollama: { create: ollama },
  compatible: {
    create: (id, { baseURL = "", ...options }) => compatible(id, { baseURL, ...options }),
    needAddress: ({ need }) => need("SIGHTLINE_BASE_URL", "the address that /chat/completions is added to"),
  },
};

const ANY_PROVIDER = `one of ${Object.keys(PROVIDERS).join(", ")}`;

/** Gives nothing once any setting is wrong. */
export function readModel(variables: Variables): Model | undefined {
  const { need, parsed, text, hide, problems } = variables;
  need("SIGHTLINE_PROVIDER", ANY_PROVIDER);
  need("SIGHTLINE_MODEL", "the provider's id for the model");
  const provider = parsed("SIGHTLINE_PROVIDER", (name) => {
    if (!Object.hasOwn(PROVIDERS, name.toLowerCase())) throw new Error(`must be ${ANY_PROVIDER}.`);
    return PROVIDERS[name.toLowerCase()];
  });
  const id = text("SIGHTLINE_MODEL")?.trim();
  const baseURL = parsed("SIGHTLINE_BASE_URL", webAddress);
  const contextTokens = parsed("SIGHTLINE_CONTEXT_TOKENS", wholeNumber);
  if (!text("SIGHTLINE_BASE_URL")) provider?.needAddress?.(variables);

  const keyName = text("SIGHTLINE_API_KEY") ? "SIGHTLINE_API_KEY" : provider?.key;
  if (keyName) need(keyName, "your key for the provider, unless SIGHTLINE_API_KEY is set");
  const apiKey = keyName && parsed(keyName, headerValue);
  hide(apiKey);
  return id && !problems.length ? provider?.create(id, { baseURL, apiKey, contextTokens }) : undefined;
}

function headerValue(key: string): string {
  if (!/^[!-~]+$/.test(key)) throw new Error("holds a space, a line break or a character that no key has.");
  return key;
}
