// What a job has done: each row for the card, and for the model the counts and the rows that are not done.
import { type JobRecord, type JobTable, OUTCOME, type RowOutcome, type Step } from "../plan.js";
import type { Job, Pass } from "../plan-state.js";
import { inShort } from "../report.js";

export const MAX_LISTED = 20;
const MAX_CELL = 40;
const MAX_RANGES = 100;
const AGAIN =
  "To go on, close any dialog that a row left open, and send the job again with the same title: rows that are done or unconfirmed are left out.";

export function withOutcome(outcomes: string, row: number, outcome: RowOutcome): string {
  return outcomes.slice(0, row) + OUTCOME[outcome] + outcomes.slice(row + 1);
}

/** What a row comes to if it is cut short now. It is `pending` as long as it could begin again with nothing done twice. */
export function outcomeIfCut({ wrote }: Job, pass: Pass): { outcome: RowOutcome; step: number } {
  const step = pass.statuses.findLastIndex((status) => status !== "pending");
  if (pass.statuses.every((status) => status === "done")) return { outcome: "done", step };
  const canRepeat = (at: number): boolean => Boolean(pass.isRepeatable[at]) && !wrote[at] && !pass.wrote[at];
  const isHarmless = pass.statuses.every((status, at) => status === "pending" || canRepeat(at));
  return { outcome: isHarmless ? "pending" : "unconfirmed", step };
}

export function jobRecord(job: Job, pass: Pass, isLast: boolean): JobRecord {
  const { outcomes, row, msPerRow, problems } = job;
  const { outcome, step } = outcomeIfCut(job, pass);
  if (!isLast || !job.isInRow || row === undefined || outcome === "pending")
    return { outcomes, row, msPerRow, problems };
  return {
    outcomes: withOutcome(outcomes, row, outcome),
    row,
    msPerRow,
    problems: outcome === "done" ? problems : { ...problems, [row]: { step } },
  };
}

/** The numbers of the rows with this outcome, such as "3, 7-9". */
function rangesOf(outcomes: string, outcome: RowOutcome): string {
  const ranges = [...outcomes.matchAll(new RegExp(`[${OUTCOME[outcome]}]+`, "g"))].map(({ index, 0: { length } }) =>
    length > 1 ? `${index + 1}-${index + length}` : index + 1,
  );
  return ranges.slice(0, MAX_RANGES).join(", ") + (ranges.length > MAX_RANGES ? " and more" : "");
}

export function jobReport(job: Job, pass: Pass, table: JobTable, closing: string | undefined): string {
  const { outcomes, problems } = jobRecord(job, pass, true);
  const count = (outcome: RowOutcome): number => outcomes.split(OUTCOME[outcome]).length - 1;
  const done = count("done") + count("earlier");
  const earlier = count("earlier") > 0 ? ` ${count("earlier")} of them had been done earlier, and were left out.` : "";
  if (done === outcomes.length) return `All ${done} rows are done.${earlier}`;

  const kinds: [RowOutcome, string][] = [
    ["failed", "Failed"],
    ["unconfirmed", "Unconfirmed, so not to be repeated before you have checked"],
    ["pending", "Not run"],
  ];
  const listed = Object.entries(problems)
    .slice(0, MAX_LISTED)
    .map(([row, { step }]) => {
      const cells = JSON.stringify(table.rows[Number(row)]?.slice(0, 3).map((cell) => cell.slice(0, MAX_CELL)));
      return `Row ${Number(row) + 1} ${cells} ended at step ${step + 1} (${inShort(job.steps[step] as Step)}). ${job.reasons[Number(row)] ?? ""}`.trim();
    });
  return [
    `${done} of ${outcomes.length} rows are done.${earlier}`,
    ...kinds
      .filter(([kind]) => count(kind) > 0)
      .map(([kind, words]) => `${words} (${count(kind)}): row ${rangesOf(outcomes, kind)}.`),
    ...listed,
    ...(closing ? [closing] : []),
    ...(count("pending") > 0 ? [AGAIN] : []),
  ].join("\n");
}
