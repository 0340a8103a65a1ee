import { z } from "zod";
import { contentOf, streaming, toolParameters } from "../schemas.js";

const part = z.discriminatedUnion("type", [
  z.object({ type: z.literal("text"), text: z.string() }),
  z.object({ type: z.literal("image_url"), image_url: z.object({ url: z.string() }) }),
  z.object({
    type: z.literal("file"),
    file: z.object({ file_data: z.string().optional(), file_id: z.string().optional() }),
  }),
]);

const call = z.object({
  id: z.string(),
  function: z.object({ name: z.string(), arguments: z.string() }),
  extra_content: z.object({ google: z.object({ thought_signature: z.string() }) }).optional(),
});

const entry = z.discriminatedUnion("role", [
  z.object({ role: z.enum(["system", "developer", "user"]), content: contentOf(part) }),
  z.object({ role: z.literal("tool"), tool_call_id: z.string(), content: contentOf(part) }),
  z.object({
    role: z.literal("assistant"),
    content: contentOf(part).nullish(),
    reasoning_content: z.string().nullish(),
    reasoning_details: z
      .array(z.object({ type: z.string(), text: z.string().optional(), data: z.string().optional() }))
      .optional(),
    tool_calls: z.array(call).min(1).optional(),
  }),
]);

export const chatBody = z.object({
  model: z.string(),
  stream: streaming,
  max_tokens: z.int().nullish(),
  max_completion_tokens: z.int().nullish(),
  reasoning_effort: z.string().nullish(),
  stream_options: z.object({ include_usage: z.boolean().optional() }).nullish(),
  messages: z.array(entry).min(1),
  tools: z
    .array(z.object({ function: z.object({ name: z.string(), parameters: toolParameters.optional() }) }))
    .max(128)
    .default([]),
});

export type ChatBody = z.output<typeof chatBody>;
export type ChatEntry = z.output<typeof entry>;
