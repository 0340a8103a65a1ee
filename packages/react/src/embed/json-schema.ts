import { standardSchema, type ToolSchema } from "#core/tools/tool";
import type { JsonSchema } from "./validate.js";

/** A page without a bundler has no zod, so its tools may give plain JSON Schema. The checker loads with the first call. */
export function toToolSchema(parameters: JsonSchema | ToolSchema): ToolSchema {
  if (typeof parameters !== "object" || !parameters || "~standard" in parameters) return parameters as ToolSchema;
  return standardSchema(
    () => parameters,
    async (value) => (await import("./validate.js")).validate(parameters, value),
  );
}
