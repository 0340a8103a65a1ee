import type { ReactNode } from "react";
import { createStore, useStore } from "zustand";
import { useShallow } from "zustand/react/shallow";
import { callKey, type ToolCallPart } from "#core/messages";
import { useHasRender } from "../../hooks/tool-looks.js";
import { useCopilotState } from "../../hooks/use-copilot.js";
import { useToolCall } from "../../hooks/use-tool-call.js";
import { Icon } from "../controls/icon.js";
import { useLabels } from "../labels/labels.js";
import { groupAt, type Place } from "./groups.js";
import { toolLabels } from "./labels.js";

/** A group's parts lie in several messages, so none of them can hold its state. Keyed by the group's first part. */
const opened = createStore<Record<string, boolean>>(() => ({}));

function LastWords({ stepId, part }: { stepId: string; part: ToolCallPart }): ReactNode {
  return useToolCall(stepId, part).label;
}

/** Hides a part while the group that it belongs to is closed. The group's first part draws the line that opens it. */
export function Fold({ stepId, at, children }: Place & { children: ReactNode }): ReactNode {
  const labels = useLabels(toolLabels);
  const hasRender = useHasRender();
  const { key, calls, lastStepId, lastPart } = useCopilotState(
    useShallow((state) => {
      const group = groupAt(state, { stepId, at }, hasRender);
      const key = group && callKey(group.first.stepId, String(group.first.at));
      return { key, calls: group?.calls ?? 0, lastStepId: group?.last.stepId, lastPart: group?.last.part };
    }),
  );
  const open = useStore(opened, (groups) => !key || Boolean(groups[key]));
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
