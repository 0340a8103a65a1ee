// biome-ignore-all lint/suspicious/noArrayIndexKey: a view never changes
import { type ReactNode, useEffect, useState } from "react";
import { writeCsv } from "#client/files/table/write-csv";
import type { Figure, Table, View } from "#client/views/view";
import type { JsonValue } from "#core/messages";
import { validateArguments } from "#core/tools/arguments";
import type { Erased, Validation } from "#core/tools/tool";
import { Button } from "../components/controls/button.js";
import { Rendered } from "../components/controls/rendered.js";
import { saveFile } from "../components/controls/save-file.js";
import { useLabels } from "../components/labels/labels.js";
import { chunk } from "../components/loading/chunk.js";
import { Lazy } from "../components/loading/lazy.js";
import { CardFrame } from "../components/tools/card-frame.js";
import { Value } from "../components/tools/value.js";
import type { ToolCallProps } from "../hooks/tool-looks.js";
import { viewLabels } from "./labels.js";
import type { OwnView } from "./own-view.js";
import { SortedTable } from "./sorted-table.js";

const chartChunk = /* @__PURE__ */ chunk(() => import("./chart.js"));

interface ViewCardProps {
  call: ToolCallProps<Erased, Erased>;
  own: Record<string, OwnView>;
}

export function ViewCard({ call, own }: ViewCardProps): ReactNode {
  const labels = useLabels(viewLabels);
  const [asText, setAsText] = useState(false);
  const view = call.status === "done" ? (call.result as View | undefined) : undefined;
  // An error here tells the model what to change, which is of no use to the person.
  if (!view) return <CardFrame title={call.label} status={call.status} />;

  const isChart = view.type === "bar" || view.type === "line";
  return (
    <figure className="sl-view" data-view={view.type}>
      <figcaption className="sl-view-title" dir="auto">
        {view.title}
      </figcaption>
      <Body view={view} own={own} asText={asText} />
      {view.type !== "figures" && (
        <div className="sl-buttons">
          {isChart && (
            <Button onClick={() => setAsText(!asText)}>{asText ? labels.viewAsChart : labels.viewAsText}</Button>
          )}
          {view.type === "own" ? (
            <Button aria-pressed={asText} onClick={() => setAsText(!asText)}>
              {labels.viewAsText}
            </Button>
          ) : (
            <Button onClick={() => saveCsv(view)}>{labels.viewSaveCsv}</Button>
          )}
        </div>
      )}
    </figure>
  );
}

function saveCsv({ title, columns, rows }: Table & { title: string }): void {
  const name = title.match(/[\p{L}\p{M}\p{N}]+/gu)?.join(" ") ?? "table";
  const cells = rows.map((row) => row.map((cell) => String(cell ?? "")));
  saveFile(writeCsv([columns, ...cells]), `${name.slice(0, 80)}.csv`);
}

function Body({ view, own, asText }: { view: View; asText: boolean } & Pick<ViewCardProps, "own">): ReactNode {
  switch (view.type) {
    case "table":
      return <SortedTable {...view} />;
    case "bar":
    case "line":
      return asText ? (
        <SortedTable {...view} />
      ) : (
        <div className="sl-view-chart">
          <Lazy code={chartChunk} show={(code) => <code.ChartView view={view} />} />
        </div>
      );
    case "figures":
      return <Figures figures={view.figures} />;
    case "own": {
      const known = Object.hasOwn(own, view.name) ? own[view.name] : undefined;
      return known && !asText ? <Own view={known} props={view.props} /> : <Value value={view.props} />;
    }
  }
}

function Figures({ figures }: { figures: Figure[] }): ReactNode {
  return (
    <dl className="sl-view-figures">
      {figures.map(({ label, value, note }, at) => (
        <div key={at} className="sl-view-figure">
          <dt className="sl-name">{label}</dt>
          <dd className="sl-view-number">
            <bdi>{value}</bdi>
          </dd>
          {note && <dd className="sl-view-note">{note}</dd>}
        </div>
      ))}
    </dl>
  );
}

/** Checked again, since the schema may have changed since the chat was saved. What no longer fits is shown as text. */
function Own({ view, props }: { view: OwnView; props: JsonValue }): ReactNode {
  const [checked, setChecked] = useState<Validation<unknown>>();
  useEffect(() => {
    validateArguments(view.schema, structuredClone(props)).then(setChecked, () => setChecked({ issues: [] }));
  }, [view.schema, props]);
  if (!checked) return null;
  return checked.issues ? <Value value={props} /> : <Rendered render={view.render} value={checked.value} />;
}
