import { createOpenAI } from "@ai-sdk/openai";
import type { RuntimeOptions } from "sightline/server";
import { type Environment, isDemo } from "./models.js";

/** Turns dictation into text. Without a key, it can only say what arrived. */
export function transcription(env: Environment): RuntimeOptions["transcription"] {
  if (!isDemo("responses", env)) {
    return createOpenAI({ apiKey: env.OPENAI_API_KEY, baseURL: env.OPENAI_BASE_URL }).transcription("whisper-1");
  }
  return {
    provider: "demo",
    modelId: "demo",
    doGenerate: async ({ audio }: { audio: Uint8Array }) => ({
      text: `The demo got ${Math.ceil(audio.length / 1000)} kB of sound, but needs OPENAI_API_KEY to hear words in it.`,
    }),
  };
}
