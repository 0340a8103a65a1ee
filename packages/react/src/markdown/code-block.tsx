// biome-ignore-all lint/suspicious/noArrayIndexKey: lines and spans are only ever appended
import { memo, type ReactNode, useCallback, useRef } from "react";
import { useLabels } from "../components/labels/labels.js";
import { useCopy } from "../hooks/use-copy.js";
import { useLatest } from "../hooks/use-latest.js";
import { Batches } from "./batches.js";
import { type CodeLines, type Line, toLines } from "./code-lines.js";
import { markdownLabels } from "./labels.js";
import { useHighlight } from "./use-highlight.js";

export function CodeBlock({ text, language }: { text: string; language: string }): ReactNode {
  const labels = useLabels(markdownLabels);
  const highlight = useHighlight(language);
  // Only a cache: the lines are the same whatever it holds, so an abandoned render does no harm.
  const cache = useRef<CodeLines>(undefined);
  cache.current = toLines(text, language, highlight, cache.current);
  const shown = useLatest(text);
  const read = useCallback(() => shown.current, [shown]);
  return (
    <div className="sl-md-block sl-md-code" dir="ltr">
      <div className="sl-md-bar">
        <span className="sl-md-language">{language}</span>
        <CopyCodeButton read={read} />
      </div>
      {/* biome-ignore lint/a11y/useSemanticElements: a fieldset is for form controls */}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <pre className="sl-md-pre" role="group" aria-label={labels.code} tabIndex={0}>
        <code className="sl-md-lines" translate="no">
          <Batches items={cache.current.lines} render={renderLines} />
        </code>
      </pre>
    </div>
  );
}

// Each batch and line is a box of its own, so the browser lays out only the one that grows.
function renderLines(lines: Line[]): ReactNode {
  return (
    <span className="sl-md-line">
      {lines.map((line, index) => (
        <LineView key={index} line={line} />
      ))}
    </span>
  );
}

const LineView = memo(function LineView({ line }: { line: Line }): ReactNode {
  return (
    <span className="sl-md-line">
      {line.map(({ text, colour }, index) =>
        colour ? (
          <span key={index} className={`sl-md-${colour}`}>
            {text}
          </span>
        ) : (
          text
        ),
      )}
      {"\n"}
    </span>
  );
});

const CopyCodeButton = memo(function CopyCodeButton({ read }: { read: () => string }): ReactNode {
  const labels = useLabels(markdownLabels);
  const { outcome, copy } = useCopy(read);
  return (
    <button type="button" className="sl-md-copy" aria-live="polite" onClick={copy}>
      {labels[outcome ?? "copyCode"]}
    </button>
  );
});
