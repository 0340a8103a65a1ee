// biome-ignore-all lint/suspicious/noArrayIndexKey: these lists are read anew each time, and their rows hold no state
import { type ReactNode, useCallback, useEffect, useState } from "react";
import { checkPage } from "#client/devtools/check/check-page";
import { maskedNow, outlineNow } from "#client/devtools/page-view";
import { bringIntoView, showRing } from "#client/page/outline/highlight";
import { useCopilotEngine } from "../hooks/use-copilot.js";
import { count, useLive } from "./parts.js";

/** Rings its element while it is pointed at. A click scrolls there, and logs the element for the browser's own tools. */
function ElementLink({ element, children }: { element: Element; children: ReactNode }): ReactNode {
  const [isPointedAt, setPointedAt] = useState(false);
  useEffect(() => (isPointedAt ? showRing(element, { leavesChat: true }).remove : undefined), [isPointedAt, element]);
  const point = (): void => setPointedAt(true);
  const leave = (): void => setPointedAt(false);
  function reveal(): void {
    bringIntoView(element);
    console.info(element);
  }
  return (
    <button
      type="button"
      className="element"
      {...{ onPointerEnter: point, onFocus: point, onPointerLeave: leave, onBlur: leave, onClick: reveal }}
    >
      {children}
    </button>
  );
}

export function OutlineTab(): ReactNode {
  const { notes } = useCopilotEngine();
  const [fullPage, setFullPage] = useState(false);
  const { value: lines = [], problem } = useLive(useCallback(() => outlineNow(notes, fullPage), [notes, fullPage]));
  const characters = lines.flat().reduce((sum, { text }) => sum + text.length, lines.length - 1);
  if (problem) return <p className="problem">{problem}</p>;
  return (
    <>
      <label>
        <input type="checkbox" checked={fullPage} onChange={() => setFullPage(!fullPage)} /> With what is scrolled out
        of view <span className="muted">· {count(Math.max(0, characters))} characters</span>
      </label>
      <div className="outline">
        {lines.map((pieces, at) => (
          <div key={at}>
            {pieces.map(({ text, element }, place) =>
              element ? (
                <ElementLink key={place} element={element}>
                  {text}
                </ElementLink>
              ) : (
                text
              ),
            )}
          </div>
        ))}
      </div>
    </>
  );
}

export function MaskedTab(): ReactNode {
  const { notes } = useCopilotEngine();
  const { value, problem } = useLive(useCallback(() => maskedNow(notes), [notes]));
  if (!value) return problem && <p className="problem">{problem}</p>;
  const { places, total } = value;
  return (
    <>
      <p className="muted">
        Masked in outlines and pictures: {count(total)}
        {total > places.length && `, of which these are the first ${places.length}`}.
      </p>
      <ul className="cards padded">
        {places.map(({ element, selector, label, why }, at) => (
          <li key={at}>
            {label && <strong>{label} </strong>}
            {why}
            <ElementLink element={element}>{selector}</ElementLink>
          </li>
        ))}
      </ul>
    </>
  );
}

export function CheckTab(): ReactNode {
  const [findings, setFindings] = useState(() => checkPage());
  return (
    <>
      <p>
        <button type="button" onClick={() => setFindings(checkPage())}>
          Check again
        </button>{" "}
        <span className="muted">Findings on this page: {findings.length}</span>
      </p>
      <ul className="cards padded">
        {findings.map(({ kind, element, selector, count: times, problem, fix }, at) => (
          <li key={at}>
            <span data-status={kind === "secret" ? "failed" : "warning"}>{kind}</span> {problem}
            {times > 1 && ` There are ${count(times)} like it.`}
            <ElementLink element={element}>{selector}</ElementLink>
            <small>Fix: {fix}</small>
          </li>
        ))}
      </ul>
    </>
  );
}
