import * as z from "zod/mini";
import { isObject, type JsonObject } from "#core/json";
import type { JsonValue } from "#core/messages";
import type { WirePart } from "#core/wire/schemas";
import { malformed } from "../stream/read-events.js";

const id = z.string();
/** Agents send null for what is absent. */
const text = z.nullish(z.string());
// A bundler loads all of zod that is used anywhere up front, so these are made of what is there already.
const json = z.unknown().check(z.refine((value) => value !== undefined)) as z.ZodMiniType<JsonValue>;
const object = z.unknown().check(z.refine(isObject)) as z.ZodMiniType<JsonObject>;
const metadata = z.nullish(object);
const list = z.array(z.unknown());
const part = z.discriminatedUnion("type", [
  z.object({ type: z.literal("text"), text: id }),
  z.object({
    type: z.literal(["image", "document", "audio", "video"]),
    source: z.object({ type: id, value: id, mimeType: text }),
  }),
]);
const parts = z.array(part);
const content = z
  .unknown()
  .check(z.refine((value) => typeof value === "string" || z.safeParse(parts, value).success)) as z.ZodMiniType<
  string | WirePart[]
>;

const interrupt = z.object({
  id,
  reason: text,
  message: text,
  toolCallId: text,
  responseSchema: z.nullish(object),
  expiresAt: text,
  metadata,
});

const call = z.object({ id, function: z.object({ name: id, arguments: text }), encryptedValue: text });

const message = z.discriminatedUnion("role", [
  z.object({
    id,
    role: z.literal("assistant"),
    content: text,
    toolCalls: z.nullish(z.array(call)),
    encryptedValue: text,
  }),
  z.object({ id, role: z.literal("tool"), toolCallId: id, content, error: text }),
  z.object({ id, role: z.literal("reasoning"), content: text, encryptedValue: text }),
  z.object({ id, role: z.literal("activity"), activityType: id, content: object }),
  z.object({ id, role: z.literal(["user", "system", "developer"]) }),
]);

const outcome = z.object({
  type: z.literal(["success", "interrupt", "cancelled"]),
  pendingToolCallIds: z.nullish(z.array(id)),
  interrupts: z.nullish(z.array(interrupt)),
});

/** Every event of AG-UI 1.0, and the THINKING events that it replaced, with the fields that we read. */
const eventSchema = z.discriminatedUnion("type", [
  z.object({
    type: z.literal([
      "RUN_STARTED",
      "STEP_STARTED",
      "STEP_FINISHED",
      "RAW",
      "REASONING_START",
      "REASONING_END",
      "THINKING_START",
      "THINKING_END",
    ]),
  }),
  z.object({ type: z.literal("TEXT_MESSAGE_START"), messageId: id, role: text, delta: text, metadata }),
  z.object({ type: z.literal(["TEXT_MESSAGE_CONTENT", "REASONING_MESSAGE_CONTENT"]), messageId: id, delta: id }),
  z.object({
    type: z.literal([
      "TEXT_MESSAGE_CHUNK",
      "REASONING_MESSAGE_START",
      "REASONING_MESSAGE_CHUNK",
      "THINKING_TEXT_MESSAGE_START",
      "THINKING_TEXT_MESSAGE_CONTENT",
    ]),
    messageId: text,
    role: text,
    delta: text,
    metadata,
  }),
  z.object({
    type: z.literal(["TEXT_MESSAGE_END", "REASONING_MESSAGE_END", "THINKING_TEXT_MESSAGE_END"]),
    messageId: text,
  }),
  z.object({
    type: z.literal("REASONING_ENCRYPTED_VALUE"),
    subtype: z.literal(["message", "tool-call"]),
    entityId: id,
    encryptedValue: id,
  }),
  z.object({ type: z.literal("TOOL_CALL_START"), toolCallId: id, toolCallName: id, parentMessageId: text, metadata }),
  z.object({ type: z.literal("TOOL_CALL_ARGS"), toolCallId: id, delta: id }),
  z.object({ type: z.literal("TOOL_CALL_END"), toolCallId: id }),
  z.object({
    type: z.literal("TOOL_CALL_CHUNK"),
    toolCallId: text,
    toolCallName: text,
    parentMessageId: text,
    delta: text,
  }),
  z.object({ type: z.literal("TOOL_CALL_RESULT"), messageId: text, toolCallId: id, content }),
  z.object({ type: z.literal("MESSAGES_SNAPSHOT"), messages: z.array(message) }),
  z.object({ type: z.literal("STATE_SNAPSHOT"), snapshot: json }),
  z.object({ type: z.literal("STATE_DELTA"), delta: list }),
  z.object({
    type: z.literal("ACTIVITY_SNAPSHOT"),
    messageId: id,
    activityType: id,
    content: object,
    replace: z.nullish(z.boolean()),
  }),
  z.object({ type: z.literal("ACTIVITY_DELTA"), messageId: id, activityType: id, patch: list }),
  z.object({
    type: z.literal(["SUBAGENT_STARTED", "SUBAGENT_FINISHED", "SUBAGENT_ERROR"]),
    subagentRunId: id,
    name: text,
    description: text,
    message: text,
    result: z.optional(json),
    outcome: z.nullish(z.object({ type: id })),
  }),
  z.object({ type: z.literal("CUSTOM"), name: id, value: z.optional(json), rawEvent: z.optional(json) }),
  z.object({ type: z.literal("RUN_FINISHED"), result: z.optional(json), outcome: z.nullish(outcome) }),
  z.object({ type: z.literal("RUN_ERROR"), code: text, message: text }),
]);

export type AgentEvent = z.infer<typeof eventSchema>;
export type AgentMessage = z.infer<typeof message>;
export type Interrupt = z.infer<typeof interrupt>;
export type ResultContent = z.infer<typeof content>;

/** Undefined for a kind of event that the protocol did not have. */
export function checkEvent(value: { type: string }): AgentEvent | undefined {
  const { data, error } = eventSchema.safeParse(value);
  const field = error?.issues[0]?.path.join(".");
  if (error && field !== "type") throw malformed(`${field} of ${value.type} is missing or has the wrong type`);
  return data;
}
