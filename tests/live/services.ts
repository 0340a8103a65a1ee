import { anthropic } from "sightline/anthropic";
import { azure } from "sightline/azure";
import { compatible } from "sightline/compatible";
import { google } from "sightline/google";
import { openai } from "sightline/openai";
import type { Model } from "sightline/server";

interface Service {
  name: string;
  /** The variables that must be set. */
  needs: string[];
  model(): Model;
  /** Its model may be one that takes no images. */
  mayBeBlind?: boolean;
}

const {
  OPENAI_MODEL = "gpt-6-luna",
  ANTHROPIC_MODEL = "claude-haiku-5-5",
  GOOGLE_MODEL = "gemini-3.8-flash",
  AZURE_DEPLOYMENT = "",
  LOCAL_BASE_URL = "",
  LOCAL_MODEL = "local",
  LOCAL_API_KEY,
  LOCAL_CONTEXT_TOKENS,
} = process.env;

export const SERVICES: Service[] = [
  { name: "OpenAI Responses", needs: ["OPENAI_API_KEY"], model: () => openai(OPENAI_MODEL) },
  { name: "OpenAI Chat Completions", needs: ["OPENAI_API_KEY"], model: () => openai(OPENAI_MODEL, { api: "chat" }) },
  { name: "Anthropic", needs: ["ANTHROPIC_API_KEY"], model: () => anthropic(ANTHROPIC_MODEL) },
  { name: "Gemini", needs: ["GOOGLE_GENERATIVE_AI_API_KEY"], model: () => google(GOOGLE_MODEL) },
  {
    name: "Azure Responses",
    needs: ["AZURE_API_KEY", "AZURE_RESOURCE_NAME", "AZURE_DEPLOYMENT"],
    model: () => azure(AZURE_DEPLOYMENT),
  },
  {
    name: "Local server",
    needs: ["LOCAL_BASE_URL"],
    mayBeBlind: true,
    model: () =>
      compatible(LOCAL_MODEL, {
        baseURL: LOCAL_BASE_URL,
        apiKey: LOCAL_API_KEY,
        contextTokens: LOCAL_CONTEXT_TOKENS ? Number(LOCAL_CONTEXT_TOKENS) : undefined,
      }),
  },
];

export function serviceNamed(name: string): Service {
  const service = SERVICES.find((each) => each.name === name);
  if (!service) throw new Error(`LIVE_SERVICE is one of ${SERVICES.map((each) => each.name).join(", ")}.`);
  return service;
}
