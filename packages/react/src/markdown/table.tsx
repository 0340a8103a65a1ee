// biome-ignore-all lint/suspicious/noArrayIndexKey: rows and cells are only ever appended
import { memo, type ReactNode, useCallback } from "react";
import { useLabels } from "../components/labels/labels.js";
import { Batches } from "./batches.js";
import type { Align, Block } from "./blocks.js";
import { directionOf } from "./direction.js";
import { Inline } from "./inline.js";
import { markdownLabels } from "./labels.js";

/** A cell with more characters keeps a readable width, and the table scrolls instead. */
const SENTENCE = 30;

const Row = memo(function Row({ cells, align, head }: { cells: string[]; align: Align[]; head?: boolean }): ReactNode {
  return (
    <tr className="sl-md-row">
      {cells.map((text, index) => {
        // An empty corner heads nothing.
        const Cell = head && text ? "th" : "td";
        return (
          <Cell
            key={index}
            className="sl-md-cell"
            data-align={align[index] ?? undefined}
            data-long={text.length > SENTENCE || undefined}
          >
            <Inline text={text} />
          </Cell>
        );
      })}
    </tr>
  );
});

export function Table({ align, head, rows }: Extract<Block, { type: "table" }>): ReactNode {
  const labels = useLabels(markdownLabels);
  const dir = directionOf(head.join(" "));
  // A body for each batch lets the browser keep the layout of finished ones.
  const renderRows = useCallback(
    (batch: string[][]) => (
      <tbody className="sl-md-rows">
        {batch.map((cells, index) => (
          <Row key={index} cells={cells} align={align} />
        ))}
      </tbody>
    ),
    [align],
  );
  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset is for form controls
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <div className="sl-md-block sl-md-scroll" role="group" aria-label={labels.table} tabIndex={0} dir={dir}>
      <table className="sl-md-table">
        <thead className="sl-md-head">
          <Row cells={head} align={align} head />
        </thead>
        <Batches items={rows} render={renderRows} />
      </table>
    </div>
  );
}
