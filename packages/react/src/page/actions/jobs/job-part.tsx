import type { ReactNode } from "react";
import { writeCsv } from "#client/files/table/write-csv";
import { keptTable } from "#client/page/actions/jobs/tables";
import type { LivePlan } from "#client/page/actions/live-plans";
import { type JobRecord, type JobTable, OUTCOME, type PlanRecord } from "#client/page/actions/plan";
import { Button } from "../../../components/controls/button.js";
import { saveFile } from "../../../components/controls/save-file.js";
import { useLabels } from "../../../components/labels/labels.js";
import { useCopilotEngine } from "../../../hooks/use-copilot.js";
import { actionLabels } from "../labels.js";
import { lastStepOf, outcomeLines, outcomeOf } from "./outcomes.js";
import { RowTable } from "./row-table.js";

const NO_TABLE: JobTable = { columns: [], rows: [] };
const MAX_PROBLEMS = 3;

interface JobPartProps {
  record: PlanRecord;
  job: JobRecord;
  live: LivePlan | undefined;
  isRunning: boolean;
  isAsked: boolean;
}

function timeInWords(milliseconds: number, locale: string | undefined): string {
  const seconds = milliseconds / 1000;
  const [unit, amount] = seconds < 55 ? ["second", Math.ceil(seconds / 5) * 5] : ["minute", Math.round(seconds / 60)];
  return new Intl.NumberFormat(locale, { style: "unit", unit, unitDisplay: "short" }).format(amount);
}

/** What a job adds to a plan's card: its rows, how far it has come, and what can be done about that. */
export function JobPart({ record, job, live, isRunning, isAsked }: JobPartProps): ReactNode {
  const engine = useCopilotEngine();
  const labels = useLabels(actionLabels);
  const shown = { record, job, table: live?.table ?? keptTable(engine.notes, record.id) ?? NO_TABLE };
  const { outcomes, msPerRow, problems } = job;
  const countOf = (mark: string): number => outcomes.split(mark).length - 1;
  const left = countOf(OUTCOME.pending);
  const hasBegun = job.row !== undefined || left < outcomes.length;
  const isAtWork = isRunning && !isAsked && left > 0;
  const save = (): void => saveFile(writeCsv(outcomeLines(shown, labels)), `${record.title ?? labels.jobResult}.csv`);

  return (
    <div className="sl-job">
      <RowTable {...shown} isRunning={isRunning} isAtWork={isAtWork} />
      {hasBegun && (
        <div className="sl-job-progress">
          <progress className="sl-job-bar" max={outcomes.length} value={outcomes.length - left} aria-hidden />
          <span>{labels.jobProgress(countOf(OUTCOME.done) + countOf(OUTCOME.earlier), outcomes.length)}</span>
          {isAtWork && msPerRow !== undefined && (
            <span>{labels.jobTimeLeft(timeInWords(msPerRow * left, labels.locale))}</span>
          )}
        </div>
      )}
      {!isAtWork &&
        Object.keys(problems)
          .map(Number)
          .slice(isRunning ? -1 : -MAX_PROBLEMS)
          .map((row) => (
            <p key={row} className="sl-plan-words">
              {labels.jobProblem(row + 1, labels.jobOutcome(outcomeOf(job, row)), lastStepOf(shown, row, labels) ?? "")}
              {problems[row]?.said && <span className="sl-plan-place">{problems[row].said}</span>}
            </p>
          ))}
      {isAtWork && hasBegun && (
        <div className="sl-buttons">
          {/* The page may be replaced before the press ends, and then no click comes. */}
          <Button disabled={!live?.pause} onPointerDown={live?.pause} onClick={live?.pause}>
            {live?.pause ? labels.jobPause : labels.jobPausing}
          </Button>
          <Button onPointerDown={engine.stop} onClick={engine.stop}>
            {labels.stop}
          </Button>
        </div>
      )}
      {!isRunning && hasBegun && (
        <div className="sl-buttons">
          <Button onClick={save}>{labels.jobSave}</Button>
        </div>
      )}
    </div>
  );
}
