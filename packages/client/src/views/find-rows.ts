import { filesOf } from "#core/files/file-parts";
import { isObject, parseJson } from "#core/json";
import type { JsonValue, ToolMessage } from "#core/messages";
import { readTable } from "../files/table/read-table.js";
import type { ClientToolContext } from "../tools/client-tool.js";
import { badData, listed } from "./bad-data.js";
import type { Cell, Table } from "./view.js";

/** Of a source. Fewer can be shown, but `combine` may make them so. */
const MAX_SOURCE_ROWS = 100_000;
const MAX_DEPTH = 4;
export const MAX_COLUMNS = 50;

interface RowSource {
  from: string;
  path?: string | null;
  columns?: string[];
}

/** The rows of an attachment or of an earlier result, in the columns that were asked for. */
export async function findRows(source: RowSource, context: ClientToolContext): Promise<Table> {
  const { from, path, columns } = source;
  const files = context.messages.flatMap(filesOf);
  if (files.some(({ id }) => id === from)) return readAttachedRows(source, context);
  // Not every provider lets its model see the ids of calls, so a tool's name will do.
  const results = context.messages.filter((message) => message.role === "tool");
  const result =
    results.findLast(({ toolCallId }) => toolCallId === from) ?? results.findLast(({ toolName }) => toolName === from);
  if (!result) {
    const known = new Set([...files.flatMap(({ id }) => id ?? []), ...results.map(({ toolName }) => toolName)]);
    const advice = known.size ? `Use one of ${listed(...known)}.` : "Give `columns` and `rows` instead.";
    throw badData(`This chat has no attachment or result ${listed(from)}. ${advice}`);
  }
  if (result.error) throw badData(`The call ${listed(from)} failed, so it has no rows.`);
  return toTable(listIn(jsonOf(result), path), columns);
}

async function readAttachedRows({ from, columns }: RowSource, context: ClientToolContext): Promise<Table> {
  const file = (await context.getOriginal(from)) ?? (await storedText(from, context));
  // Only in a column that is named is a broken cell refused. In any other it would pass for an empty one.
  const needs = columns ?? (await readTable(file, { needs: [], maxRows: MAX_SOURCE_ROWS })).columns;
  return toTable((await readTable(file, { needs, maxRows: MAX_SOURCE_ROWS })).rows, needs);
}

/** On another device, only the text that the model was given is left. A workbook's has a line before each sheet. */
async function storedText(id: string, { getAttachment }: ClientToolContext): Promise<File> {
  const { name, mediaType, bytes } = await getAttachment(id);
  if (mediaType !== "text/plain") throw badData(`${listed(name)} is neither a CSV nor an Excel file.`);
  const [first = "", sheet = first] = new TextDecoder().decode(bytes).split(/^# Sheet: .*\n/m);
  return new File([sheet], `${name}.csv`);
}

/** Read from what the model was given, since the copy for display may be cut short. */
function jsonOf({ modelOutput: output }: ToolMessage): JsonValue | undefined {
  if (output.type === "json") return output.value;
  const texts =
    output.type === "text" ? [output.text] : output.content.map((part) => ("text" in part ? part.text : ""));
  return texts.map(parseJson).findLast((value) => typeof value === "object");
}

function listsIn(value: JsonValue | undefined, path: string[] = []): [path: string, list: JsonValue[]][] {
  if (Array.isArray(value)) return [[path.join("."), value]];
  if (!isObject(value) || path.length >= MAX_DEPTH) return [];
  return Object.entries(value).flatMap(([key, inner]) => listsIn(inner, [...path, key]));
}

function listIn(value: JsonValue | undefined, path: RowSource["path"]): JsonValue[] {
  const lists = listsIn(value);
  const [only, ...others] = path ? lists.filter(([at]) => at === path) : lists;
  if (only && !others.length) return only[1];
  if (!lists.length) throw badData("That result holds no JSON list. Give `columns` and `rows` instead.");
  if (Array.isArray(value)) throw badData("That result is itself the list. Leave out `path`.");
  throw badData(`Set \`path\` to one of that result's lists: ${listed(...lists.map(([at]) => at))}.`);
}

/** A nested field becomes a column such as "customer.name". */
function cellsOf(value: JsonValue, path: string[] = []): [column: string, cell: Cell][] {
  const opens = isObject(value) ? path.length < MAX_DEPTH : Array.isArray(value) && !path.length;
  if (opens) return Object.entries(value as object).flatMap(([key, inner]) => cellsOf(inner, [...path, key]));
  return [[path.join(".") || "value", toCell(value)]];
}

export function toCell(value: JsonValue): Cell {
  if (Array.isArray(value)) return value.map(toCell).join(", ");
  return typeof value === "boolean" || isObject(value) ? JSON.stringify(value) : value;
}

function toTable(list: readonly JsonValue[], wanted: RowSource["columns"]): Table {
  if (!list.length) throw badData("There are no rows. Tell the person so.");
  const records = list.map((item) => new Map(cellsOf(item)));
  const found = new Set(records.flatMap((record) => [...record.keys()]));
  const columns = wanted ?? [...found];
  const missing = columns.filter((name) => !found.has(name));
  if (missing.length) throw badData(`There is no column ${listed(...missing)}. Choose from ${listed(...found)}.`);
  if (columns.length > MAX_COLUMNS) throw badData(`Name up to ${MAX_COLUMNS} \`columns\` of ${listed(...found)}.`);
  return { columns, rows: records.map((record) => columns.map((name) => record.get(name) ?? null)) };
}
