import type { MockRequest } from "./request.js";

/** `cut` ends the stream with no finishing event, as a dropped connection behind a proxy does. */
export type MockFinish = "stop" | "length" | "refusal" | "cut";

export interface MockUsage {
  inputTokens?: number;
  outputTokens?: number;
  /** The part of `inputTokens` that was read from the cache. */
  cachedInputTokens?: number;
  /** The part that was written to it. Gemini states none. */
  cacheWriteTokens?: number;
}

export interface MockToolCall {
  name: string;
  /** A string is sent as it is, so it may be broken JSON. */
  args?: object | string;
  id?: string;
}

export interface MockError {
  status: number;
  message?: string;
  /** OpenAI's `code`, Anthropic's `type` or Gemini's `status`. */
  code?: string;
  headers?: Record<string, string>;
}

export type MockEvent =
  | { type: "reasoning" | "text" | "tool-call-args"; delta: string }
  | ({ type: "tool-call" } & MockToolCall)
  | { type: "tool-call-start"; name: string; id?: string }
  | { type: "finish"; reason?: MockFinish; usage?: MockUsage }
  | { type: "error"; error: MockError };

interface WholeReply {
  reasoning?: string | string[];
  /** An array is sent as one delta for each item. */
  text?: string | string[];
  toolCalls?: MockToolCall[];
  finish?: MockFinish;
  usage?: MockUsage;
}

export type StreamedReply = string | WholeReply | AsyncIterable<MockEvent>;
/** `images` answers a request to create or edit a picture. Each is in base64. */
export type MockReply = StreamedReply | { images: string[] } | { error: MockError };

/** `signal` fires when the caller hangs up before the reply ends. */
export type MockResponder = (request: MockRequest, signal: AbortSignal) => MockReply | Promise<MockReply>;

export async function* eventsOf(reply: StreamedReply): AsyncGenerator<MockEvent, void> {
  if (typeof reply === "string") return yield { type: "text", delta: reply };
  if (Symbol.asyncIterator in reply) return yield* reply;
  for (const delta of [reply.reasoning ?? []].flat()) yield { type: "reasoning", delta };
  for (const delta of [reply.text ?? []].flat()) yield { type: "text", delta };
  for (const call of reply.toolCalls ?? []) yield { ...call, type: "tool-call" };
  yield { type: "finish", reason: reply.finish, usage: reply.usage };
}
