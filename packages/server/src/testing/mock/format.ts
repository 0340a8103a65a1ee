import type { MockService } from "./chat/services.js";
import type { MockError, MockFinish, MockUsage } from "./reply.js";
import type { Conversation } from "./request.js";
import type { Sign } from "./signatures.js";

/** The data of one server-sent event. */
export type Frame = Record<string, unknown> | "[DONE]";

/** A run of output of one kind. `content` is what has been streamed of it so far. */
export type Block = { index: number; content: string } & (
  | { type: "reasoning" | "text" }
  | { type: "tool-call"; id: string; name: string }
);

export type ReplyEnd = Exclude<MockFinish, "cut"> | "tool-calls";

/** Turns the steps of one reply into a service's events. Blocks never overlap. */
export interface Writer {
  callIdPrefix: string;
  start(inputTokens: number): Frame[];
  open(block: Block): Frame[];
  delta(block: Block, delta: string): Frame[];
  close(block: Block): Frame[] | Promise<Frame[]>;
  finish(reason: ReplyEnd, usage: Required<MockUsage>): Frame[] | Promise<Frame[]>;
  fail(error: MockError): Frame[];
}

export interface FormatContext {
  url: URL;
  headers: Headers;
  sign: Sign;
  service?: MockService;
  /** The output items that Responses keeps, by id, unless a request says `store: false`. */
  storedItems: Map<string, unknown>;
}

export interface ParsedRequest {
  conversation: Conversation;
  /** For a service that caches only when asked: how many messages each cache mark covers. */
  cacheMarks?: number[];
  /** Throws a `Refusal` if the request breaks one of this service's own rules. */
  accept(): Promise<Writer>;
}

/** Reads a request body, and throws a `ZodError` if it has the wrong shape. */
export type Format = (body: unknown, context: FormatContext) => ParsedRequest;
