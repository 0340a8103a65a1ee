import { isObject } from "#core/json";
import type { ToolSchema } from "#core/tools/tool";
import { asOneObject, type Schema } from "../loop/request/portable-schema.js";

/** Checks only that the arguments are an object. The MCP server validates the rest, and its complaint is the result. */
export function toParameters(inputSchema: Schema): ToolSchema<Record<string, unknown>> {
  const schema = asOneObject(inputSchema);
  return {
    "~standard": {
      validate: (value) => (isObject(value) ? { value } : { issues: [{ message: "They must be an object." }] }),
      jsonSchema: { input: () => schema },
    },
  };
}
