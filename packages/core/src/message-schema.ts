import * as z from "zod/mini";
import { byProductsSchema } from "./by-products.js";
import type { ErrorCode } from "./errors.js";
import type { JsonValue, Message, ThreadInfo } from "./messages.js";

const text = z.string();
const optionalText = z.optional(text);
const id = text.check(z.refine(Boolean));
const providerMetadata = z.optional(z.object({}));
export const contextSchema = z.array(
  z.object({ description: text, value: z.nullable(text), once: z.optional(z.boolean()) }),
);

const textPart = z.object({ type: z.literal("text"), text, providerMetadata });
const file = {
  id: optionalText,
  name: optionalText,
  data: optionalText,
  ref: optionalText,
  size: z.optional(z.number()),
};
const hasBytes = z.refine<{ data?: string; ref?: string; size?: number }>(
  ({ data, ref, size }) => (data === undefined) === (ref !== undefined && size !== undefined),
);
const imagePart = z
  .object({
    type: z.literal("image"),
    mediaType: z.literal(["image/png", "image/jpeg", "image/webp", "image/gif"]),
    ...file,
  })
  .check(hasBytes);
const documentPart = z
  .object({ type: z.literal("document"), mediaType: z.literal(["application/pdf", "text/plain"]), ...file })
  .check(hasBytes);

export const modelSchema = z.object({ provider: text, id: text });
export const finishReasonSchema = z.literal(["stop", "tool-calls", "length", "refusal", "stopped"]);
export const errorSchema = z.object({ code: text as z.ZodMiniType<ErrorCode>, message: text });
export const imageDeliverySchema = z.literal(["either", "user-turn"]);
export const providerMetadataSchema = z.optional(
  z.record(text, z.record(text, z.unknown() as z.ZodMiniType<JsonValue>)),
);

const count = z.number();
const list = <Item extends z.ZodMiniType>(item: Item): z.ZodMiniOptional<z.ZodMiniArray<Item>> =>
  z.optional(z.array(item));

export const summarySchema = z.optional(
  z.object({
    text,
    through: text,
    context: list(z.object({ description: text, value: text })),
    files: list(z.object({ id: text, name: optionalText })),
  }),
);

/** What a step says about its request, the same in storage and on the wire. */
export const requestFacts = {
  summary: summarySchema,
  leftOut: z.optional(
    z.object({
      supersededBy: optionalText,
      cuts: list(z.object({ id: text, keep: count })),
      files: list(z.object({ id: text, parts: z.array(count) })),
      window: z.optional(z.object({ model: text, tokens: count })),
    }),
  ),
  usage: z.optional(
    z.object({
      inputTokens: count,
      outputTokens: count,
      cachedInputTokens: count,
      reasoningTokens: count,
      estimated: z.optional(z.boolean()),
    }),
  ),
  expectedTokens: z.optional(count),
  timing: z.optional(z.object({ firstOutputMs: count, totalMs: count })),
};

const base = { id, parentId: z.nullable(id), createdAt: z.number() };

export const messageSchema = z.discriminatedUnion("role", [
  z.object({
    ...base,
    role: z.literal("user"),
    content: z.array(z.discriminatedUnion("type", [textPart, imagePart, documentPart])),
    context: z.optional(contextSchema),
  }),
  z.object({
    ...base,
    role: z.literal("assistant"),
    content: z.array(
      z.discriminatedUnion("type", [
        textPart,
        z.object({ type: z.literal("reasoning"), text, providerMetadata }),
        z.object({ type: z.literal("tool-call"), toolCallId: text, toolName: text, arguments: text, providerMetadata }),
      ]),
    ),
    model: z.optional(modelSchema),
    context: z.optional(contextSchema),
    finishReason: z.optional(finishReasonSchema),
    ...requestFacts,
    byProducts: byProductsSchema,
    files: z.optional(z.array(z.discriminatedUnion("type", [textPart, imagePart, documentPart]))),
  }),
  z.object({
    ...base,
    parentId: id,
    role: z.literal("tool"),
    toolCallId: text,
    toolName: text,
    modelOutput: z.discriminatedUnion("type", [
      z.object({ type: z.literal("text"), text }),
      z.object({ type: z.literal("json"), value: z.unknown() }),
      z.object({ type: z.literal("content"), content: z.array(z.discriminatedUnion("type", [textPart, imagePart])) }),
    ]),
    imageDelivery: z.optional(imageDeliverySchema),
    error: z.optional(errorSchema),
    context: z.optional(contextSchema),
  }),
]);

export const threadInfoSchema = z.object({ id, title: text, createdAt: z.number(), updatedAt: z.number() });

// These only check. The value itself is used, because zod's copy reorders keys and drops those it does not know.

export function isMessage(value: unknown): value is Message {
  return z.safeParse(messageSchema, value).success;
}

export function isThreadInfo(value: unknown): value is ThreadInfo {
  return z.safeParse(threadInfoSchema, value).success;
}

/** The path of the first field that breaks a schema, such as "content.0.text". Undefined if none does. */
export function firstProblem(schema: z.ZodMiniType, value: unknown): string | undefined {
  return z.safeParse(schema, value).error?.issues[0]?.path.join(".");
}
