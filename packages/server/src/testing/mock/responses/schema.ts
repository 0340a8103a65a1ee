import { z } from "zod";
import { contentOf, streaming, toolParameters } from "../schemas.js";

const optionalText = z.string().nullish();

const part = z.discriminatedUnion("type", [
  z.object({ type: z.enum(["input_text", "output_text"]), text: z.string() }),
  z.object({ type: z.literal("input_image"), image_url: optionalText, file_id: optionalText }),
  z.object({ type: z.literal("input_file"), file_data: optionalText, file_url: optionalText, file_id: optionalText }),
]);

const content = contentOf(part, "input_text");

const items = [
  z.object({
    type: z.literal("message").optional(),
    id: optionalText,
    role: z.enum(["system", "developer", "user", "assistant"]),
    content,
  }),
  z.object({
    type: z.literal("reasoning"),
    id: optionalText,
    encrypted_content: optionalText,
    summary: z.array(z.object({ text: z.string() })),
  }),
  z.object({
    type: z.literal("function_call"),
    id: optionalText,
    call_id: z.string(),
    name: z.string(),
    arguments: z.string(),
  }),
  z.object({ type: z.literal("function_call_output"), id: optionalText, call_id: z.string(), output: content }),
] as const;

export const responsesItem = z.discriminatedUnion("type", items);

export const responsesBody = z.object({
  model: z.string(),
  stream: streaming,
  max_output_tokens: z.int().nullish(),
  store: z.boolean().default(true),
  include: z.array(z.string()).nullish(),
  instructions: optionalText,
  input: z.preprocess(
    (input) => (typeof input === "string" ? [{ role: "user", content: input }] : input),
    z
      .array(z.discriminatedUnion("type", [...items, z.object({ type: z.literal("item_reference"), id: z.string() })]))
      .min(1),
  ),
  tools: z
    .array(
      z.object({
        type: z.string().default("function"),
        name: z.string().optional(),
        parameters: toolParameters.nullish(),
      }),
    )
    .default([]),
});

export type ResponsesBody = z.output<typeof responsesBody>;
export type ResponsesItem = z.output<typeof responsesItem>;
export type ResponsesPart = z.output<typeof part>;
