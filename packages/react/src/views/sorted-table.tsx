// biome-ignore-all lint/suspicious/noArrayIndexKey: cells hold no state
import { type ReactNode, useMemo, useState } from "react";
import { numbersIn } from "#client/views/numbers";
import { sortRows } from "#client/views/sort-rows";
import type { DecimalMark, Table } from "#client/views/view";
import { Button } from "../components/controls/button.js";
import { useLabels } from "../components/labels/labels.js";
import { viewLabels } from "./labels.js";
import { useHeadings } from "./use-headings.js";

const ROWS_AT_ONCE = 100;

interface SortedTableProps extends Table {
  title: string;
  decimalMark?: DecimalMark;
}

export function SortedTable({ title, columns, rows, decimalMark }: SortedTableProps): ReactNode {
  const labels = useLabels(viewLabels);
  const headings = useHeadings(columns);
  const [sort, setSort] = useState<{ by: number; descending: boolean }>();
  const [limit, setLimit] = useState(ROWS_AT_ONCE);
  const keys = useMemo(
    () =>
      columns.map((_, at) => {
        const cells = rows.map((row) => row[at] ?? null);
        const numbers = numbersIn(cells, decimalMark);
        return { values: numbers ?? cells, align: numbers && at > 0 ? "end" : undefined };
      }),
    [columns, rows, decimalMark],
  );
  const sorted = useMemo(
    () => (sort ? sortRows(rows, keys[sort.by]?.values ?? [], sort.descending, labels.locale) : rows),
    [rows, keys, sort, labels.locale],
  );
  const shown = sorted.slice(0, limit);

  return (
    <>
      {/* biome-ignore lint/a11y/useSemanticElements: a fieldset is for form controls */}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div className="sl-view-scroll" role="group" aria-label={title} tabIndex={0}>
        <table className="sl-view-table">
          <thead className="sl-view-head">
            <tr className="sl-view-row">
              {headings.map((name, by) => (
                <th
                  key={by}
                  className="sl-view-heading"
                  scope="col"
                  aria-sort={sort?.by === by ? (sort.descending ? "descending" : "ascending") : undefined}
                >
                  <button
                    type="button"
                    className="sl-view-sort"
                    data-align={keys[by]?.align}
                    onClick={() => setSort({ by, descending: sort?.by === by && !sort.descending })}
                  >
                    {name || by + 1}
                  </button>
                </th>
              ))}
            </tr>
          </thead>
          <tbody className="sl-view-rows">
            {shown.map((row, index) => (
              <tr key={index} className="sl-view-row">
                {row.map((cell, at) => (
                  <td key={at} className="sl-view-cell" data-align={keys[at]?.align}>
                    <bdi className="sl-view-text">{cell}</bdi>
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {rows.length > ROWS_AT_ONCE && (
        <div className="sl-view-count">
          <span className="sl-name" role="status">
            {labels.viewRows(shown.length, rows.length)}
          </span>
          <Button
            repeats
            aria-disabled={limit >= rows.length}
            onClick={() => setLimit(Math.min(limit * 5, rows.length))}
          >
            {labels.viewMoreRows}
          </Button>
        </div>
      )}
    </>
  );
}
