// A job's rows and what became of each, in words.
import { type JobRecord, type JobTable, OUTCOME, type PlanRecord, type RowOutcome } from "#client/page/actions/plan";
import { type ActionLabels, sentenceOf, withColumns } from "../step-words.js";

export interface ShownJob {
  record: PlanRecord;
  job: JobRecord;
  /** Without columns where this device does not have the rows. */
  table: JobTable;
}

export function outcomeOf({ outcomes }: JobRecord, row: number): RowOutcome {
  return (Object.keys(OUTCOME) as RowOutcome[]).find((kind) => OUTCOME[kind] === outcomes[row]) ?? "pending";
}

/** The step at which a row that is not done ended, with that row's text. */
export function lastStepOf({ record, job, table }: ShownJob, row: number, labels: ActionLabels): string | undefined {
  const step = record.steps[job.problems[row]?.step ?? -1];
  const cellOf = (column: string): string => table.rows[row]?.[table.columns.indexOf(column)] ?? `‹${column}›`;
  return step && sentenceOf(withColumns(step, cellOf), labels);
}

export function outcomeLines(shown: ShownJob, labels: ActionLabels): string[][] {
  const { job, table } = shown;
  const lines = [...job.outcomes].map((_, row) => [
    String(row + 1),
    ...(table.rows[row] ?? []),
    labels.jobOutcome(outcomeOf(job, row)),
    [lastStepOf(shown, row, labels), job.problems[row]?.said].filter(Boolean).join(": "),
  ]);
  return [[labels.jobRow, ...table.columns, labels.jobResult, labels.jobDetails], ...lines];
}
