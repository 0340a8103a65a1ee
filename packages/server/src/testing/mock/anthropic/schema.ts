import { z } from "zod";
import { contentOf, streaming, toolParameters } from "../schemas.js";

const text = z.object({ type: z.literal("text"), text: z.string() });

const media = z.object({
  type: z.enum(["image", "document"]),
  source: z.discriminatedUnion("type", [
    z.object({ type: z.enum(["base64", "text"]), media_type: z.string(), data: z.string() }),
    z.object({ type: z.literal("url"), url: z.string() }),
  ]),
});

const block = z.discriminatedUnion("type", [
  text,
  media,
  z.object({ type: z.literal("thinking"), thinking: z.string(), signature: z.string() }),
  z.object({ type: z.literal("redacted_thinking"), data: z.string() }),
  z.object({ type: z.literal("server_tool_use"), id: z.string().startsWith("srvtoolu_"), name: z.string() }),
  z.object({
    type: z.literal("web_search_tool_result"),
    tool_use_id: z.string(),
    content: z.union([z.array(z.object({ encrypted_content: z.string() })), z.object({ error_code: z.string() })]),
  }),
  z.object({ type: z.literal("tool_use"), id: z.string(), name: z.string(), input: z.record(z.string(), z.unknown()) }),
  z.object({
    type: z.literal("tool_result"),
    tool_use_id: z.string(),
    is_error: z.boolean().default(false),
    // A result given as a string may be blank, though a text block may not.
    content: z
      .preprocess(
        (content) => (typeof content === "string" && !content.trim() ? [] : content),
        contentOf(z.discriminatedUnion("type", [text, media])),
      )
      .default([]),
  }),
]);

/** Parsing leaves out `cache_control`, which may move between requests without changing the conversation. */
export const anthropicBody = z.object({
  model: z.string(),
  stream: streaming,
  max_tokens: z.int().positive(),
  system: contentOf(text).default([]),
  messages: z.array(z.object({ role: z.enum(["user", "assistant"]), content: contentOf(block) })).min(1),
  tools: z
    .array(
      z
        .object({
          type: z.string().default("custom"),
          name: z.string(),
          description: z.string().optional(),
          input_schema: toolParameters.optional(),
        })
        .refine(({ type, input_schema }) => type !== "custom" || input_schema, "input_schema: Field required"),
    )
    .default([]),
  thinking: z
    .object({
      block_binding: z.object({ prefix_mismatch_behavior: z.enum(["error", "drop_block"]).nullish() }).nullish(),
    })
    .optional(),
});

export type AnthropicBody = z.output<typeof anthropicBody>;
export type AnthropicMessage = AnthropicBody["messages"][number];
export type AnthropicBlock = z.output<typeof block>;
