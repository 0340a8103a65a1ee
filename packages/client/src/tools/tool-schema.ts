import type { ToolSchema } from "#core/tools/tool";

type Field = { type: "string" | "boolean"; description: string };
type Args<Fields extends Record<string, Field>> = {
  [Name in keyof Fields]?: (Fields[Name]["type"] extends "string" ? string : boolean) | null;
};

/** The parameters of a built-in tool. Models often write null for a field that they mean to leave out. */
export function toolSchema<const Fields extends Record<string, Field>>(
  properties: Fields,
  required: (keyof Fields)[] = [],
): ToolSchema<Args<Fields>> {
  return {
    "~standard": {
      validate(value) {
        const issues = Object.entries(properties).flatMap(([name, { type }]) => {
          const given = Object(value)[name] ?? undefined;
          const fits = typeof given === type || (given === undefined && !required.includes(name));
          return fits ? [] : { path: [name], message: `Expected a ${type}` };
        });
        return issues.length ? { issues } : { value: Object(value) };
      },
      jsonSchema: { input: () => ({ type: "object", properties, required }) },
    },
  };
}
