import { anthropic } from "sightline/anthropic";
import { azure } from "sightline/azure";
import { compatible } from "sightline/compatible";
import { google } from "sightline/google";
import { openai } from "sightline/openai";
import type { Model } from "sightline/server";

export type Stub = (input: string | URL | Request, init?: RequestInit) => Promise<Response>;

/** The real provider package of an API, whose every request goes to the stub. */
export function modelOn(api: string, fetch: Stub, maxRetries = 0): Model {
  const options = { baseURL: "http://127.0.0.1:9/v1", apiKey: "test", fetch, maxRetries };
  if (api === "responses" || api === "chat") return openai("gpt-6-luna", { ...options, api });
  if (api === "azure") return azure("prod", options);
  if (api === "anthropic") return anthropic("claude-sonnet-5-6", options);
  if (api === "gemini") return google("gemini-3.8-flash", options);
  return compatible("model", { ...options, capabilities: { pdf: true } });
}

/** Each event is JSON text, or a whole server-sent event. */
export function eventStream(events: string[]): Response {
  const body = events.map((event) => (event.endsWith("\n\n") ? event : `data: ${event}\n\n`)).join("");
  return new Response(body, { headers: { "content-type": "text/event-stream" } });
}

export function pathArgument(what: string): string {
  if (process.argv[2]) return process.argv[2];
  console.error(`Pass the path of ${what}.`);
  process.exit(2);
}
