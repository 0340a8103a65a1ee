/** The names under which the Runtime lists its models. */
export const TRANSPORTS = {
  responses: { label: "OpenAI Responses", keyName: "OPENAI_API_KEY" },
  anthropic: { label: "Anthropic", keyName: "ANTHROPIC_API_KEY" },
  chat: { label: "Chat Completions", keyName: "OPENAI_API_KEY" },
  gemini: { label: "Gemini", keyName: "GOOGLE_GENERATIVE_AI_API_KEY" },
  local: { label: "Local server", keyName: "LOCAL_BASE_URL" },
} as const;

export type Transport = keyof typeof TRANSPORTS;
