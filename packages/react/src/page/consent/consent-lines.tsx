import { Fragment, type KeyboardEvent, type ReactNode, useId, useState } from "react";
import type { SharedLine } from "#client/page/privacy/question";
import { IconButton } from "../../components/controls/icon.js";
import { useLabels } from "../../components/labels/labels.js";
import { pageConsentLabels } from "./labels.js";

interface ConsentLinesProps {
  lines: SharedLine[];
  /** Indexes into `lines`. */
  removed: number[];
  onChange: (removed: number[]) => void;
}

const STEPS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1, Home: -Infinity, End: Infinity };

/** The page's own words, each line with a button that takes it out. The list is one stop for the Tab key. */
export function ConsentLines({ lines, removed, onChange }: ConsentLinesProps): ReactNode {
  const labels = useLabels(pageConsentLabels);
  const id = useId();
  const [current, setCurrent] = useState(0);
  const listed = lines.flatMap(({ shown, kind }, at) => (shown ? { shown, kind, at } : []));

  function onKeyDown(event: KeyboardEvent): void {
    const step = STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    event.currentTarget.querySelectorAll("button")[Math.max(0, Math.min(listed.length - 1, current + step))]?.focus();
  }

  return (
    <ul className="sl-consent-lines" onKeyDown={onKeyDown}>
      {listed.map(({ shown, kind, at }, position) => {
        const isRemoved = removed.includes(at);
        return (
          <li className="sl-consent-line" key={at} data-kind={kind} data-removed={isRemoved ? "" : undefined}>
            <bdi id={id + at}>
              {shown.split("[masked]").map((words, part) => (
                // biome-ignore lint/suspicious/noArrayIndexKey: the parts of a line never change
                <Fragment key={part}>
                  {part > 0 && <span className="sl-consent-masked">{labels.maskedText}</span>}
                  {words}
                </Fragment>
              ))}
            </bdi>
            <IconButton
              icon={isRemoved ? "plus" : "close"}
              label={(isRemoved ? labels.restoreLine : labels.removeLine)(position + 1)}
              aria-describedby={id + at}
              tabIndex={position === current ? 0 : -1}
              onFocus={() => setCurrent(position)}
              onClick={() => onChange(isRemoved ? removed.filter((other) => other !== at) : [...removed, at])}
            />
          </li>
        );
      })}
    </ul>
  );
}
