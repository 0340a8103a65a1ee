import * as z from "zod/mini";
import type { JsonValue } from "#core/messages";
import { validateArguments } from "#core/tools/arguments";
import { MAX_WHOLE_CHARACTERS } from "#core/tools/display-copy";
import type { Validation } from "#core/tools/tool";
import type { ClientToolContext } from "../tools/client-tool.js";
import { badData, listed } from "./bad-data.js";
import { combineRows, withNumbers } from "./compute.js";
import { findRows, MAX_COLUMNS, toCell } from "./find-rows.js";
import type { OwnViewSchemas, Shown, Table, View } from "./view.js";

const MAX_ROWS = { table: 10_000, bar: 100, line: 2000 };
const MAX_SERIES = 6;
const MAX_FIGURES = 8;
/** The model is told rows that it has not seen, up to this many. */
const MAX_REPORTED_ROWS = 50;

const FIGURES = `Give 1 to ${MAX_FIGURES}, each with a label and a value`;
const text = z.string("Expected text");
// Models often write null for a field that they mean to leave out.
const argumentsSchema = z.looseObject({
  view: text,
  title: text,
  from: z.nullish(text),
  path: z.nullish(text),
  columns: z.nullish(z.array(text, "Expected a list of names")),
  rows: z.nullish(z.array(z.array(z.any(), "Expected a list with one value for each column"), "Expected a list")),
  combine: z.nullish(z.enum(["sum", "average", "count"], "Expected sum, average or count")),
  decimalMark: z.nullish(z.enum([".", ","], 'Expected "." or ","')),
  figures: z.nullish(
    z.array(z.object({ label: text, value: z.union([text, z.number()], FIGURES), note: z.nullish(text) }), FIGURES),
  ),
});
type Arguments = z.output<typeof argumentsSchema>;

export async function checkArguments(value: unknown, own: OwnViewSchemas): Promise<Validation<unknown>> {
  const { data, error } = z.safeParse(argumentsSchema, value);
  if (error) return { issues: error.issues };
  const { view } = data;
  const names = [...Object.keys(MAX_ROWS), "figures", ...Object.keys(own)];
  if (!names.includes(view)) return { issues: [{ path: ["view"], message: `Expected one of ${listed(...names)}` }] };
  const schema = own[view]?.schema;
  // A copy, since checking turns text into dates.
  const { issues } = schema ? await validateArguments(schema, structuredClone(data[view] ?? {})) : {};
  return issues
    ? { issues: issues.map(({ path = [], message }) => ({ path: [view, ...path], message })) }
    : { value: data };
}

/** Takes what `checkArguments` gave. */
export async function makeView(checked: unknown, context: ClientToolContext): Promise<Shown> {
  const args = checked as Arguments;
  const view = await viewOf(args, context);
  if (JSON.stringify(view).length > MAX_WHOLE_CHARACTERS) {
    throw badData(`The data is over ${MAX_WHOLE_CHARACTERS} characters. Name fewer \`columns\`, or use \`combine\`.`);
  }
  const facts = "rows" in view ? ` It has ${view.rows.length} rows, and the columns ${listed(...view.columns)}.` : "";
  const isNews = "rows" in view && args.combine && view.rows.length <= MAX_REPORTED_ROWS;
  const rows = isNews ? ` The rows: ${JSON.stringify(view.rows)}` : "";
  return { view, report: `The person now sees it, so do not repeat its data.${facts}${rows}` };
}

async function viewOf(args: Arguments, context: ClientToolContext): Promise<View> {
  const { view: type, title, combine } = args;
  if (type === "figures") {
    if (!args.figures?.length || args.figures.length > MAX_FIGURES) throw badData(`\`figures\`: ${FIGURES}.`);
    return {
      type,
      title,
      figures: args.figures.map(({ note, ...figure }) => ({ ...figure, note: note ?? undefined })),
    };
  }
  if (type !== "table" && type !== "bar" && type !== "line") {
    return { type: "own", title, name: type, props: (args[type] ?? {}) as JsonValue };
  }

  const decimalMark = args.decimalMark ?? undefined;
  const given = await tableOf(args, context);
  const table = combine ? combineRows(given, combine, decimalMark) : given;
  if (table.rows.length > MAX_ROWS[type]) {
    const limit = `The view ${listed(type)} takes ${MAX_ROWS[type]} rows, and these are ${table.rows.length}.`;
    throw badData(`${limit} Use \`combine\` with a first column that has fewer values, or another view.`);
  }
  if (type === "table") return { type, title, decimalMark, ...table };
  if (table.columns.length > MAX_SERIES + 1) {
    throw badData(`Name a column of labels and up to ${MAX_SERIES} of numbers from ${listed(...table.columns)}.`);
  }
  return { type, title, ...withNumbers(table, decimalMark) };
}

async function tableOf({ from, path, columns, rows }: Arguments, context: ClientToolContext): Promise<Table> {
  if (from && rows?.length) throw badData("Give either `from` or `rows`.");
  if (from) return findRows({ from, path, columns: columns?.length ? columns : undefined }, context);
  if (!columns?.length || !rows?.length) throw badData("Give `from`, or `columns` and at least one of `rows`.");
  if (columns.length > MAX_COLUMNS) throw badData(`Give up to ${MAX_COLUMNS} \`columns\`.`);
  const odd = rows.findIndex((row) => row.length !== columns.length);
  if (odd >= 0) throw badData(`Row ${odd + 1} must have ${columns.length} values, one for each column. Null is empty.`);
  return { columns, rows: rows.map((row) => row.map(toCell)) };
}
