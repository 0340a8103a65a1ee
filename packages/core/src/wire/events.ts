import * as z from "zod/mini";
import type { ByProduct } from "../by-products.js";
import type { Ticket } from "../calls.js";
import type { ErrorCode, Warning } from "../errors.js";
import type { ResultExtras, StepExtras, WireMessage, WirePart } from "./schemas.js";

/** Other servers send null for what is absent. */
const text = z.nullish(z.string());

/** Typed but not checked here: the messages that are made of it are. */
function unchecked<Value>(): z.ZodMiniOptional<z.ZodMiniType<Value>> {
  return z.optional(z.unknown() as z.ZodMiniType<Value>);
}

type Extras<Fields> = { sightline?: Fields } | null;

const run = { threadId: text, runId: text };
const delta = text;

const interrupt = z.object({
  id: z.string(),
  reason: text,
  message: text,
  toolCallId: text,
  responseSchema: unchecked<object>(),
  expiresAt: text,
});

/** The AG-UI events that the Runtime writes and the browser reads. */
export const eventSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("RUN_STARTED"), ...run, protocolVersion: text, metadata: unchecked<Extras<object>>() }),
  z.object({
    type: z.literal(["TEXT_MESSAGE_START", "TEXT_MESSAGE_CONTENT", "TEXT_MESSAGE_CHUNK", "TEXT_MESSAGE_END"]),
    messageId: text,
    role: text,
    delta,
    metadata: unchecked<Extras<StepExtras>>(),
  }),
  z.object({
    type: z.literal([
      "REASONING_START",
      "REASONING_MESSAGE_START",
      "REASONING_MESSAGE_CONTENT",
      "REASONING_MESSAGE_CHUNK",
      "REASONING_MESSAGE_END",
      "REASONING_END",
    ]),
    messageId: text,
    role: text,
    delta,
  }),
  z.object({
    type: z.literal(["TOOL_CALL_START", "TOOL_CALL_ARGS", "TOOL_CALL_CHUNK", "TOOL_CALL_END"]),
    toolCallId: text,
    toolCallName: text,
    parentMessageId: text,
    delta,
    /** `arguments` is set where the provider's final arguments are not the sum of its deltas. */
    metadata: unchecked<Extras<{ partial?: boolean; arguments?: string }>>(),
  }),
  z.object({
    type: z.literal("TOOL_CALL_RESULT"),
    messageId: text,
    role: text,
    toolCallId: text,
    content: unchecked<string | WirePart[]>(),
    metadata: unchecked<Extras<ResultExtras>>(),
  }),
  z.object({ type: z.literal("MESSAGES_SNAPSHOT"), messages: unchecked<WireMessage[]>() }),
  z.object({ type: z.literal("CUSTOM"), name: text, value: unchecked<Warning | Ticket[] | ByProduct>() }),
  z.object({
    type: z.literal("RUN_FINISHED"),
    ...run,
    outcome: z.nullish(
      z.object({
        type: z.string(),
        pendingToolCallIds: z.nullish(z.array(z.string())),
        interrupts: z.nullish(z.array(interrupt)),
      }),
    ),
  }),
  z.object({
    type: z.literal("RUN_ERROR"),
    code: unchecked<ErrorCode | null>(),
    message: text,
    metadata: unchecked<Extras<{ retryAfter?: number; unexplained?: boolean }>>(),
  }),
]);

export type RunEvent = z.infer<typeof eventSchema>;
export type RunOutcome = NonNullable<Extract<RunEvent, { type: "RUN_FINISHED" }>["outcome"]>;
