import { messageOf } from "#core/errors";
import type { ClientToolContext } from "../../../tools/client-tool.js";
import { ACTIONS } from "../actions.js";
import { badPlan, type JobTable, MAX_ROWS, type Step } from "../plan.js";
import { originalFile } from "../preview.js";
import { MAX_CHARACTERS, sizeOf } from "./tables.js";
import { columnsIn, isTargetFromRow } from "./template.js";

/** The rows of a call that has any, or an error that tells the model what to change. */
export async function readRows(input: unknown, steps: Step[], call: ClientToolContext): Promise<JobTable | undefined> {
  const { rows: given, rowsFrom } = input as { rows?: unknown; rowsFrom?: unknown };
  const columns = [...new Set(steps.flatMap(({ name, in: place, value }) => [name, place, value].flatMap(columnsIn)))];
  // Models send null or an empty list for what they leave out.
  const isEmpty = Array.isArray(given) && given.length === 0;
  const hasRows = Boolean(given) && !isEmpty;
  if (!hasRows && !rowsFrom && !(isEmpty && columns.length > 0)) return undefined;
  if (hasRows && rowsFrom) throw badPlan('Give "rows" or "rowsFrom", not both.');
  if (columns.length === 0) throw badPlan("No step uses the rows. Write {{column}} in a step's name, in or value.");
  for (const [at, step] of steps.entries()) {
    const { action, value, ref } = step;
    if (ref && isTargetFromRow(step)) {
      throw badPlan(
        `Step ${at + 1}: a "ref" is the same element for every row. Leave it out, and give a name or role.`,
      );
    }
    if (!/text|address/.test(ACTIONS[action].value ?? "") && columnsIn(value).length > 0) {
      throw badPlan(`Step ${at + 1}: the "value" of ${action} cannot come from a row.`);
    }
  }

  const rows = rowsFrom ? await rowsOfFile(String(rowsFrom), columns, call) : given;
  if (!Array.isArray(rows) || rows.length === 0) throw badPlan("There are no rows. Give a list of at least one.");
  if (rows.length > MAX_ROWS) throw badPlan(`A job has at most ${MAX_ROWS} rows, and this one has ${rows.length}.`);
  const table = { columns, rows: rows.map((row, at) => columns.map((column) => cellOf(Object(row), column, at))) };
  if (sizeOf(table) > MAX_CHARACTERS) throw badPlan(`The rows may have at most ${MAX_CHARACTERS} characters in all.`);
  return table;
}

function cellOf(row: Record<string, unknown>, column: string, at: number): string {
  if (!Object.hasOwn(row, column)) throw badPlan(`Row ${at + 1} has no column ${JSON.stringify(column)}.`);
  const cell = row[column] ?? "";
  if (typeof cell === "object") throw badPlan(`Row ${at + 1}: ${JSON.stringify(column)} must be a string.`);
  return String(cell);
}

async function rowsOfFile(id: string, needs: string[], call: ClientToolContext): Promise<unknown[]> {
  const file = await originalFile(id, "rowsFrom", call);
  const { readTable } = await import("../../../files/table/read-table.js");
  try {
    return (await readTable(file, { needs, maxRows: MAX_ROWS })).rows;
  } catch (thrown) {
    throw badPlan(messageOf(thrown));
  }
}
