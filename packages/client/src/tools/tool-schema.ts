import * as z from "zod/mini";
import type { ToolSchema } from "#core/tool";

type Field = { type: "string" | "boolean"; description: string };
type Args<Fields extends Record<string, Field>> = {
  [Name in keyof Fields]?: (Fields[Name]["type"] extends "string" ? string : boolean) | null;
};

/** The parameters of a built-in tool. `zod/mini` checks them, and its converter to JSON Schema stays out of the bundle. */
export function toolSchema<const Fields extends Record<string, Field>>(
  properties: Fields,
  required: (keyof Fields)[] = [],
): ToolSchema<Args<Fields>> {
  const shape = Object.entries(properties).map(([name, { type }]) => {
    const value = type === "string" ? z.string() : z.boolean();
    return [name, required.includes(name) ? value : z.nullish(value)];
  });
  return {
    "~standard": {
      validate: z.object(Object.fromEntries(shape))["~standard"].validate as never,
      jsonSchema: { input: () => ({ type: "object", properties, required }) },
    },
  };
}
