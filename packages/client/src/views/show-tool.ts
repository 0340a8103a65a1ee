import { CopilotError } from "#core/errors";
import { declareTool, standardSchema, type ToolSchema } from "#core/tools/tool";
import type { ClientTool } from "../tools/client-tool.js";
import type { OwnViewSchemas, Shown } from "./view.js";

const BUILT_IN = ["table", "bar", "line", "figures"];

const text = (description: string): object => ({ type: "string", description });
const cell = { anyOf: [{ type: "string" }, { type: "number" }, { type: "null" }] };

const FIELDS = {
  title: text("What it shows, with the unit if there is one"),
  from: text(
    "Where the rows are: the id of an attached CSV or Excel file, or an earlier tool result, by the id of its call or by the tool's name for its latest",
  ),
  path: text('With `from`: the list within a result that has several, such as "data.orders"'),
  columns: {
    type: "array",
    items: { type: "string" },
    description:
      "The columns' names. With `from`, those to take, by default all. In a chart the first gives the labels, and each further one is a series of numbers",
  },
  rows: {
    type: "array",
    items: { type: "array", items: cell },
    description: "Without `from`: the rows, each with one value for each column",
  },
  combine: {
    type: "string",
    enum: ["sum", "average", "count"],
    description: "Makes one row of all that have the same value in the first column",
  },
  decimalMark: { type: "string", enum: [".", ","], description: "Of numbers that are written as text" },
  figures: {
    type: "array",
    description: "For the view `figures`: up to 8",
    items: {
      type: "object",
      properties: { label: { type: "string" }, value: text("With its unit"), note: { type: "string" } },
      required: ["label", "value"],
    },
  },
};

/** Each of the host's views is a field of its own, because providers refuse alternatives at the top of a schema. */
function jsonSchemaOf(own: OwnViewSchemas): Record<string, unknown> {
  const view = { type: "string", enum: [...BUILT_IN, ...Object.keys(own)] };
  const properties: Record<string, unknown> = { view, ...FIELDS };
  const definitions: Record<string, unknown> = {};
  for (const [name, { description, schema }] of Object.entries(own)) {
    if (BUILT_IN.includes(name) || name in properties) {
      throw new CopilotError("invalid_usage", `useViews has its own use for "${name}". Give your view another name.`);
    }
    const { $defs = {}, ...props } = JSON.parse(
      JSON.stringify(declareTool(name, { description, parameters: schema }).parameters)
        .replaceAll('"$ref":"#/$defs/', `"$ref":"#/$defs/${name}_`)
        .replaceAll('"$ref":"#"', `"$ref":"#/properties/${name}"`),
    );
    properties[name] = { ...props, description: `For the view \`${name}\`: ${description}` };
    for (const [key, definition] of Object.entries($defs)) definitions[`${name}_${key}`] = definition;
  }
  const $defs = Object.keys(definitions).length ? definitions : undefined;
  return { type: "object", properties, required: ["view", "title"], ...($defs && { $defs }) };
}

/** The tool `show`. All but its declaration loads with the first call. */
export function showTool(own: OwnViewSchemas): ClientTool<ToolSchema, Shown> {
  return {
    description:
      "Show the person a table, a bar or line chart, or a few key figures in the chat. Take data that is already in the chat with `from`, and never retype it.",
    parameters: standardSchema(
      () => jsonSchemaOf(own),
      async (value) => (await import("./make-view.js")).checkArguments(value, own),
    ),
    execute: async (args, context) => (await import("./make-view.js")).makeView(args, context),
    toModelOutput: ({ report }) => ({ type: "text", text: report }),
    toDisplay: ({ view }) => view,
  };
}
