// A job that is sent again after it was left unfinished takes over the rows that must not run a second time.
import { type ToolMessage, toolCallsOf } from "#core/messages";
import type { ClientToolContext } from "../../../tools/client-tool.js";
import { ACTIONS } from "../actions.js";
import { checkPlan } from "../check-plan.js";
import { type JobTable, OUTCOME, type PageStep, type PlanRecord, type Step } from "../plan.js";
import { readRows } from "./read-rows.js";
import { keptTable } from "./tables.js";
import { withCells } from "./template.js";

export interface EarlierRun {
  table: JobTable;
  outcomes: string;
}

export const NOT_DONE = /[^de]/;

export function wordsOf(steps: Step[]): string {
  return JSON.stringify(steps.map(({ action, name, in: place, value }) => [action, name, place, value]));
}

/** A job that is put right may set one field more or fewer. One that enters something else is other work. */
function entersAlike(...jobs: [PageStep[], PageStep[]]): boolean {
  const [a = [], b = []] = jobs.map((steps) =>
    steps.flatMap(({ action, value = "" }) =>
      ACTIONS[action]?.setsValue && withCells(value, () => "").trim() ? value : [],
    ),
  );
  return a.every((value) => b.includes(value)) || b.every((value) => a.includes(value));
}

/** The jobs with these steps, or this title and values, from the first that was left unfinished. */
export async function earlierRuns(
  title: string | undefined,
  steps: PageStep[],
  call: ClientToolContext,
): Promise<EarlierRun[]> {
  const runs: EarlierRun[] = [];
  for (const message of call.messages) {
    if (message.role !== "tool") continue;
    const record = message.result as PlanRecord | undefined;
    const outcomes = record?.job?.outcomes;
    if (!outcomes || !Array.isArray(record.steps) || (runs.length === 0 && !NOT_DONE.test(outcomes))) continue;
    const isNamesake = title && record.title === title && entersAlike(record.steps, steps);
    if (!isNamesake && wordsOf(record.steps) !== wordsOf(steps)) continue;
    const table = keptTable(call.notes, record.id) ?? (await tableOfCall(message, call).catch(() => undefined));
    if (table) runs.push({ table, outcomes });
  }
  return runs;
}

/** For a job that ran on another device, or whose rows have made room for later ones. */
async function tableOfCall(result: ToolMessage, call: ClientToolContext): Promise<JobTable | undefined> {
  const step = call.messages.find(({ id }) => id === result.parentId);
  const part =
    step?.role === "assistant" && toolCallsOf(step).find(({ toolCallId }) => toolCallId === result.toolCallId);
  const input: unknown = part && JSON.parse(part.arguments);
  return readRows(input, checkPlan(input), call);
}

/**
 * The outcomes that a job with these rows begins with. It goes on from the last run if that is unfinished, and from an
 * earlier one if it has a row that is still to be done there, as when one row was put right in between.
 */
export function outcomesAfter(earlier: EarlierRun[], table: JobTable): string {
  const holds = (all: JobTable, some: JobTable): boolean => some.columns.every((one) => all.columns.includes(one));
  // A column may be added or dropped to make a job work. One that sets other columns is other work.
  const runs = earlier
    .filter((run) => holds(run.table, table) || holds(table, run.table))
    .map((run) => outcomesByRow(run, table));
  const isLeftOpen = (from: number): boolean =>
    table.rows.some(
      (_, row) =>
        NOT_DONE.test(runs[from]?.byRow[row] ?? "") &&
        !runs.slice(from).some(({ byRow }) => byRow[row] === OUTCOME.done),
    );
  const from = runs.findIndex(({ isFinished }, at) => isLeftOpen(at) || (!isFinished && at === runs.length - 1));
  const counted = from < 0 ? [] : runs.slice(from);
  return table.rows
    .map((_, row) => {
      const marks = counted.map(({ byRow }) => byRow[row] ?? "").join("");
      if (/[de]/.test(marks)) return OUTCOME.earlier;
      return marks.includes(OUTCOME.unconfirmed) ? OUTCOME.unconfirmed : OUTCOME.pending;
    })
    .join("");
}

/** What that run made of each row of this table. Rows that read alike are paired off, the finished ones first. */
function outcomesByRow(
  { table: before, outcomes }: EarlierRun,
  table: JobTable,
): { byRow: (string | undefined)[]; isFinished: boolean } {
  const shared = table.columns.filter((column) => before.columns.includes(column));
  const keyOf = ({ columns }: JobTable, row: string[]): string =>
    JSON.stringify(shared.map((column) => row[columns.indexOf(column)]));
  const marks = new Map<string, string[]>();
  for (const wanted of [/[deu]/, /[^deu]/]) {
    for (const [at, row] of before.rows.entries()) {
      const [key, mark = OUTCOME.pending] = [keyOf(before, row), outcomes[at]];
      if (wanted.test(mark)) marks.set(key, [...(marks.get(key) ?? []), mark]);
    }
  }
  return {
    byRow: table.rows.map((row) => marks.get(keyOf(table, row))?.shift()),
    isFinished: !NOT_DONE.test(outcomes),
  };
}
