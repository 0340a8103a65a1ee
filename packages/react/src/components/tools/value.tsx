// biome-ignore-all lint/suspicious/noArrayIndexKey: items are only ever appended
import type { ReactNode } from "react";
import { useLabels } from "../labels/labels.js";
import { toolLabels } from "./labels.js";

/** A result may be megabytes. Arguments are never cut, since the person may be approving them. */
const BRIEF_CHARS = 10_000;
const BRIEF_ITEMS = 20;

/** Any deeper and no room would be left for the values. */
const MAX_DEPTH = 5;

interface ValueProps {
  value: unknown;
  /** Leaves out the end of long texts and lists. */
  brief?: boolean;
  depth?: number;
}

/** Any JSON value as words, lists and pairs. */
export function Value({ value, brief, depth = 0 }: ValueProps): ReactNode {
  const labels = useLabels(toolLabels);
  if (typeof value === "boolean") return value ? labels.yes : labels.no;
  const entries = typeof value === "object" && value ? Object.entries(value) : undefined;
  if ((value ?? "") === "" || entries?.length === 0) return <span className="sl-name">{labels.noValue}</span>;
  if (!entries || depth > MAX_DEPTH) {
    const text = entries ? JSON.stringify(value) : String(value);
    return (
      <bdi className="sl-words">{brief && text.length > BRIEF_CHARS ? `${text.slice(0, BRIEF_CHARS)}…` : text}</bdi>
    );
  }

  const shown = brief ? entries.slice(0, BRIEF_ITEMS) : entries;
  const inner = (item: unknown): ReactNode => <Value value={item} brief={brief} depth={depth + 1} />;
  return (
    <>
      {Array.isArray(value) ? (
        <ul className="sl-items">
          {shown.map(([, item], at) => (
            <li className="sl-item" key={at}>
              {inner(item)}
            </li>
          ))}
        </ul>
      ) : (
        <dl className="sl-pairs">
          {shown.map(([name, item]) => (
            <div className="sl-pair" key={name} data-nested={(typeof item === "object" && item !== null) || undefined}>
              <dt className="sl-name">{labels.fieldName(name)}</dt>
              <dd className="sl-value">{inner(item)}</dd>
            </div>
          ))}
        </dl>
      )}
      {shown.length < entries.length && (
        <div className="sl-name">{labels.moreItems(entries.length - shown.length)}</div>
      )}
    </>
  );
}
