import { z } from "zod";
import { fieldsOf } from "#core/fields";
import { isObject } from "#core/json";

export const streaming = z.literal(true, "The mock provider only streams: send `stream: true`");

/** Message content: a list of parts, or a string that stands for one text part. */
export function contentOf<Part extends z.ZodType>(part: Part, textType = "text"): z.ZodType<z.output<Part>[]> {
  return z.preprocess((text) => (typeof text === "string" ? [{ type: textType, text }] : text), z.array(part));
}

export const toolParameters = z
  .looseObject({ type: z.literal("object", "A tool's schema must be of type 'object'") })
  .refine(
    (schema) => !["oneOf", "anyOf", "allOf", "not", "enum"].some((keyword) => keyword in schema),
    "Invalid schema for function: it may not have oneOf, anyOf, allOf, not or enum at the top level",
  )
  .refine(hasObjectItems, "Invalid schema for function: the `items` of an array must be one schema, as an object");

/** OpenAI's rule. It also rules out draft 7's tuples, which Anthropic refuses. */
function hasObjectItems(schema: unknown): boolean {
  const fields = fieldsOf(schema);
  if (fields.type === "array" && !isObject(fields.items)) return false;
  return Object.entries(fields).every(
    ([key, value]) => /^(default|const|enum|examples)$/.test(key) || hasObjectItems(value),
  );
}
