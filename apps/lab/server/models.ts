import { anthropic } from "sightline/anthropic";
import { compatible } from "sightline/compatible";
import { google } from "sightline/google";
import { openai } from "sightline/openai";
import type { Model } from "sightline/server";
import { createMockProvider } from "sightline/testing";
import { TRANSPORTS, type Transport } from "../shared/transports.js";
import { demoModel } from "./demo/demo-model.js";

export type Environment = Record<string, string | undefined>;
export type Models = Record<Exclude<Transport, "local">, Model> & { local?: Model };

export function isDemo(transport: Transport, env: Environment): boolean {
  return !env[TRANSPORTS[transport].keyName];
}

/** Any server that speaks Chat Completions, such as llama.cpp, Ollama or LM Studio. */
function localModel(env: Environment): Pick<Models, "local"> {
  const { LOCAL_BASE_URL: baseURL, LOCAL_MODEL, LOCAL_API_KEY: apiKey, LOCAL_CONTEXT_TOKENS } = env;
  if (!baseURL) return {};
  if (!/^https?:\/\//.test(baseURL) || !URL.canParse(baseURL)) {
    throw new Error(`LOCAL_BASE_URL must be an address such as http://127.0.0.1:8080/v1, not "${baseURL}".`);
  }
  if (LOCAL_CONTEXT_TOKENS && !/^[1-9]\d*$/.test(LOCAL_CONTEXT_TOKENS)) {
    throw new Error(`LOCAL_CONTEXT_TOKENS must be a whole number, not "${LOCAL_CONTEXT_TOKENS}".`);
  }
  const contextTokens = Number(LOCAL_CONTEXT_TOKENS) || undefined;
  return {
    local: compatible(LOCAL_MODEL || "local", { baseURL, apiKey, contextTokens }),
  };
}

/** A transport with a key talks to the real service. One without runs the same provider code against the mock. */
export function createModels(env: Environment): Models {
  const mock = createMockProvider({ respond: demoModel, keepRequests: false });

  function connect(
    transport: Transport,
    baseURL?: string,
  ): { apiKey?: string; baseURL?: string; fetch?: typeof mock.fetch } {
    return isDemo(transport, env)
      ? { apiKey: "demo", baseURL: mock.baseURL, fetch: mock.fetch }
      : { apiKey: env[TRANSPORTS[transport].keyName], baseURL };
  }

  const gpt = env.OPENAI_MODEL || "gpt-6-luna";
  return {
    // The first is the default.
    ...localModel(env),
    responses: openai(gpt, { api: "responses", ...connect("responses", env.OPENAI_BASE_URL) }),
    anthropic: anthropic(env.ANTHROPIC_MODEL || "claude-sonnet-5-6", connect("anthropic", env.ANTHROPIC_BASE_URL)),
    chat: openai(gpt, { api: "chat", ...connect("chat", env.OPENAI_BASE_URL) }),
    gemini: google(env.GEMINI_MODEL || "gemini-3.8-flash", connect("gemini")),
  };
}
