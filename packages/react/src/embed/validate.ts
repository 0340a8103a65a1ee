// `zod/mini` cannot read JSON Schema. Only the embed loads this file, and lazily.
import { config, fromJSONSchema } from "zod";
import type { ToolSchema } from "#core/tools/tool";

export type JsonSchema = { type: "object"; [keyword: string]: unknown };

export function validate(schema: JsonSchema, value: unknown): ReturnType<ToolSchema["~standard"]["validate"]> {
  // zod would try `new Function`, which a strict CSP reports. Its settings are shared with any other copy in the page.
  const { jitless } = config();
  config({ jitless: true });
  try {
    return fromJSONSchema(schema)["~standard"].validate(value);
  } finally {
    config({ jitless });
  }
}
