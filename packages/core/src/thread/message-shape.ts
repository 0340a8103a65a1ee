import type { Message, ThreadInfo } from "../messages.js";
import { boolean, list, nullable, number, object, oneOf, optional, tagged, text, when } from "../shape.js";

const optionalText = optional(text);
const id = when((value) => value && typeof value === "string");
const providerMetadata = optional(object({}));

const textPart = object({ text, providerMetadata });
const file = { id: optionalText, name: optionalText, data: optionalText, ref: optionalText, size: optional(number) };
const hasBytes = ({ data, ref, size }: Record<string, unknown>): boolean =>
  (data === undefined) === (ref !== undefined && size !== undefined);
const image = object({ mediaType: oneOf("image/png", "image/jpeg", "image/webp", "image/gif"), ...file }, hasBytes);
const document = object({ mediaType: oneOf("application/pdf", "text/plain"), ...file }, hasBytes);
const userParts = list(tagged("type", { text: textPart, image, document }));

const source = object({ id: text, url: optionalText, title: optionalText, offset: optional(number) });
const activity = object({ id: text, name: text, at: number, status: oneOf("running", "done", "failed") });

/** The optional fields of a step that are the same in storage and on the wire. */
export const STEP_FIELDS = {
  context: optional(list(object({ description: text, value: nullable(text), once: optional(boolean) }))),
  model: optional(object({ provider: text, id: text })),
  finishReason: optional(oneOf("stop", "tool-calls", "length", "refusal", "stopped")),
  summary: optional(
    object({
      text,
      through: text,
      context: optional(list(object({ description: text, value: text }))),
      files: optional(list(object({ id: text, name: optionalText }))),
    }),
  ),
  leftOut: optional(
    object({
      supersededBy: optionalText,
      cuts: optional(list(object({ id: text, keep: number }))),
      files: optional(list(object({ id: text, parts: list(number) }))),
      window: optional(object({ model: text, tokens: number })),
    }),
  ),
  usage: optional(
    object({
      inputTokens: number,
      outputTokens: number,
      cachedInputTokens: number,
      cacheWriteTokens: optional(number),
      reasoningTokens: number,
      estimated: optional(boolean),
    }),
  ),
  expectedTokens: optional(number),
  timing: optional(object({ firstOutputMs: number, totalMs: number })),
  byProducts: optional(list(tagged("type", { source, "provider-tool": activity, activity, state: activity }))),
};

/** The same for every kind of message. */
export const FIELDS = {
  ...STEP_FIELDS,
  call: optional(object({ toolName: text, arguments: text })),
  imageDelivery: optional(oneOf("either", "user-turn")),
  error: optional(object({ code: text, message: text })),
};

const { context, call, imageDelivery, error } = FIELDS;
const base = { id, parentId: nullable(id), createdAt: number, context };

export const messageShape = tagged("role", {
  user: object({ ...base, content: userParts, call }),
  assistant: object({
    ...base,
    content: list(
      tagged("type", {
        text: textPart,
        reasoning: textPart,
        "tool-call": object({ toolCallId: text, toolName: text, arguments: text, providerMetadata }),
      }),
    ),
    ...STEP_FIELDS,
    files: optional(userParts),
  }),
  tool: object({
    ...base,
    parentId: id,
    toolCallId: text,
    toolName: text,
    modelOutput: tagged("type", {
      text: object({ text }),
      json: object({ value: when((value) => value !== undefined) }),
      content: object({ content: list(tagged("type", { text: textPart, image })) }),
    }),
    imageDelivery,
    error,
  }),
});

export const threadFields = { id, title: text, createdAt: number, updatedAt: number };

const threadShape = object(threadFields);

export function isMessage(value: unknown): value is Message {
  return !messageShape(value);
}

export function isThreadInfo(value: unknown): value is ThreadInfo {
  return !threadShape(value);
}
