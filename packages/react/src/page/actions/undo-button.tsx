import { type ReactNode, useEffect, useState } from "react";
import { TOGGLE_ROLE } from "#client/page/actions/fields";
import type { NotUndone, Undo } from "#client/page/actions/live-plans";
import { Button } from "../../components/controls/button.js";
import { useLabels } from "../../components/labels/labels.js";
import { useFocusComposer } from "../../components/root/chat-refs.js";
import { toolLabels } from "../../components/tools/labels.js";
import { useCopilotState } from "../../hooks/use-copilot.js";
import { actionLabels } from "./labels.js";
import { placesOf, quoted, targetOf } from "./step-words.js";

const UNDO_CHECK_MS = 1000;

export function UndoButton({ undo }: { undo: Undo }): ReactNode {
  const labels = useLabels(actionLabels);
  // Two hands in one form would get in each other's way.
  const isTurnRunning = useCopilotState(({ status }) => status === "running");
  const focusComposer = useFocusComposer();
  const [isPossible, setPossible] = useState(undo.isPossible);
  const [missed, setMissed] = useState<NotUndone[] | "undoing">();
  useEffect(() => {
    if (!isPossible || missed !== undefined) return;
    const timer = setInterval(() => setPossible(undo.isPossible()), UNDO_CHECK_MS);
    return () => clearInterval(timer);
  }, [undo, isPossible, missed]);

  async function run(): Promise<void> {
    setMissed("undoing");
    setMissed(await undo.run());
    focusComposer();
  }

  if (missed === undefined && !isPossible) return null;
  return (
    <div className="sl-plan-note sl-plan-undo" role="status">
      {Array.isArray(missed) ? (
        <Undone missed={missed} />
      ) : (
        <>
          <Button disabled={isTurnRunning || missed === "undoing"} onClick={run}>
            {labels.planUndo}
          </Button>
          {undo.isPartial && labels.planUndoNote}
        </>
      )}
    </div>
  );
}

function Undone({ missed }: { missed: NotUndone[] }): ReactNode {
  const labels = useLabels(actionLabels);
  const { yes, no } = useLabels(toolLabels);
  if (missed.length === 0) return labels.planUndone;
  function wordsFor({ step, before }: NotUndone): string {
    const target = [targetOf(step, labels), ...placesOf(step, labels).map((place) => `(${place})`)].join(" ");
    const isSwitch = TOGGLE_ROLE.test(step.role ?? "");
    const value = isSwitch ? (before === "true" ? yes : no) : before;
    return value ? labels.planWas(target, quoted(value, labels)) : labels.planWasEmpty(target);
  }
  return (
    <div>
      {labels.planUndoneInPart(missed.length)}
      {[...new Set(missed.map(wordsFor))].map((line) => (
        <span key={line} className="sl-plan-place sl-plan-words">
          {line}
        </span>
      ))}
    </div>
  );
}
