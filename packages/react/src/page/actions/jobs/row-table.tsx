import { memo, type ReactNode, useState } from "react";
import type { RowOutcome } from "#client/page/actions/plan";
import { Button } from "../../../components/controls/button.js";
import { Icon } from "../../../components/controls/icon.js";
import { useLabels } from "../../../components/labels/labels.js";
import { actionLabels } from "../labels.js";
import { outcomeOf, type ShownJob } from "./outcomes.js";

const FEW = 5;

interface RowProps {
  row: number;
  cells: string[] | undefined;
  outcome: RowOutcome | "running";
}

const Row = /* @__PURE__ */ memo(function Row({ row, cells = [], outcome }: RowProps): ReactNode {
  const labels = useLabels(actionLabels);
  const words = outcome === "running" ? labels.planStepStatus(outcome) : labels.jobOutcome(outcome);
  return (
    <tr data-status={outcome}>
      <th scope="row">
        <span>
          <span className="sl-plan-mark" role="img" aria-label={words} title={words}>
            {(outcome === "done" || outcome === "earlier") && <Icon name="check" />}
            {outcome === "failed" && <Icon name="alert" />}
            {outcome === "running" && <span className="sl-spinner" />}
            {outcome === "unconfirmed" && "?"}
          </span>
          {row + 1}
        </span>
      </th>
      {cells.map((cell, at) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: the columns never move
        <td key={at} dir="auto">
          {cell}
        </td>
      ))}
    </tr>
  );
});

/** Those around the row at work, or else those that need the person's eye. */
function fewRows({ outcomes, row = 0 }: ShownJob["job"], isRunning: boolean): number[] {
  const start = isRunning ? Math.max(0, Math.min(row - 2, outcomes.length - FEW)) : 0;
  const rows = [...outcomes].map((_, at) => at).slice(start);
  const troubled = isRunning ? [] : rows.filter((at) => /[fu]/.test(outcomes[at] ?? ""));
  return [...new Set([...troubled, ...rows])].slice(0, FEW).sort((a, b) => a - b);
}

export function RowTable({
  job,
  table,
  isRunning,
  isAtWork,
}: ShownJob & { isRunning: boolean; isAtWork: boolean }): ReactNode {
  const labels = useLabels(actionLabels);
  const [showsAll, setShowsAll] = useState(false);
  const count = job.outcomes.length;
  const rows = showsAll ? [...job.outcomes].map((_, at) => at) : fewRows(job, isRunning);
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div className="sl-job-rows" tabIndex={0}>
        <table>
          <thead>
            <tr>
              <th scope="col">{labels.jobRow}</th>
              {table.columns.map((column) => (
                <th key={column} scope="col" dir="auto">
                  {column}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => {
              const outcome = outcomeOf(job, row);
              const isBegun = isAtWork && row === job.row && outcome === "pending";
              return <Row key={row} row={row} cells={table.rows[row]} outcome={isBegun ? "running" : outcome} />;
            })}
          </tbody>
        </table>
      </div>
      {count > FEW && (
        <Button className="sl-job-more" aria-expanded={showsAll} onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? labels.jobShowFewer : labels.jobShowAll(count)}
        </Button>
      )}
    </>
  );
}
