import type { ReactNode } from "react";
import { createStore, useStore } from "zustand";
import { useShallow } from "zustand/react/shallow";
import { callKey, type ToolCallPart } from "#core/messages";
import { useHasRender } from "../../hooks/tool-looks.js";
import { useCopilotState } from "../../hooks/use-copilot.js";
import { useToolCall } from "../../hooks/use-tool-call.js";
import { Icon } from "../controls/icon.js";
import { useLabels } from "../labels/labels.js";
import { toolLabels } from "./labels.js";
import { type Place, runAt } from "./runs.js";

/** A run's parts lie in several messages, so none of them can hold its state. Keyed by the run's first part. */
const opened = createStore<Record<string, boolean>>(() => ({}));

function LastWords({ stepId, part }: { stepId: string; part: ToolCallPart }): ReactNode {
  return useToolCall(stepId, part).label;
}

/** Hides a part while the run that it belongs to is closed. The run's first part draws the line that opens it. */
export function Fold({ stepId, at, children }: Place & { children: ReactNode }): ReactNode {
  const labels = useLabels(toolLabels);
  const hasRender = useHasRender();
  const { key, calls, lastStepId, lastPart } = useCopilotState(
    useShallow((state) => {
      const run = runAt(state, { stepId, at }, hasRender);
      const key = run && callKey(run.first.stepId, String(run.first.at));
      return { key, calls: run?.calls ?? 0, lastStepId: run?.last.stepId, lastPart: run?.last.part };
    }),
  );
  const open = useStore(opened, (runs) => !key || Boolean(runs[key]));
  return (
    <>
      {key === callKey(stepId, String(at)) && (
        <button
          type="button"
          className="sl-summary sl-run"
          aria-expanded={open}
          onClick={() => opened.setState({ [key]: !open })}
        >
          <Icon name="check" />
          <span className="sl-run-count">{labels.steps(calls)}</span>
          {!open && lastStepId && lastPart && (
            <bdi className="sl-clip">
              <LastWords stepId={lastStepId} part={lastPart} />
            </bdi>
          )}
          <Icon name="more" />
        </button>
      )}
      <div className="sl-part" hidden={!open}>
        {children}
      </div>
    </>
  );
}
