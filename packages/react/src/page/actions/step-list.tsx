import type { ReactNode } from "react";
import type { PageStep, PlanRecord } from "#client/internal";
import { Icon } from "../../components/icon.js";
import { useLabels } from "../../components/labels.js";
import { actionLabels } from "./labels.js";

type ActionLabels = typeof actionLabels;

/** Text of the page cannot turn the sentence around it, whatever direction marks it holds. */
function quoted(text: string, labels: ActionLabels): string {
  return labels.planQuote(text.replace(/[\u202a-\u202e\u2066-\u2069]/g, ""));
}

function sentenceOf({ action, role, name, value = "", to }: PageStep, labels: ActionLabels): string {
  const named = (text = ""): string => (text ? quoted(text, labels) : labels.planUnnamed);
  const target = action === "scroll" && !name ? labels.planPage : named(name.replace(/(?<=\S)\s*[*:]$/, ""));
  switch (action) {
    case "click":
      return labels.planClick(target);
    case "double_click":
      return labels.planDoubleClick(target);
    case "right_click":
      return labels.planRightClick(target);
    case "hover":
      return labels.planHover(target);
    case "fill":
      if (role === "checkbox" || role === "switch")
        return (value === "true" ? labels.planTick : labels.planUntick)(target);
      return value ? labels.planFill(target, named(value)) : labels.planClear(target);
    case "choose":
      return labels.planChoose(target, named(value));
    case "press":
      return labels.planPress(target, value);
    case "scroll":
      return labels.planScroll(target);
    case "drag":
      return labels.planDrag(target, named(to));
    case "wait_for":
      return (value === "gone" ? labels.planWaitGone : labels.planWait)(target);
  }
}

interface StepListProps {
  steps: PlanRecord["steps"];
  isLive: boolean;
  /** The step that the person is asked about again. */
  changed?: number;
}

export function StepList({ steps, isLive, changed }: StepListProps): ReactNode {
  const labels = useLabels(actionLabels);
  return (
    <ol className="sl-plan-steps">
      {steps.map((step, at) => {
        const { status, row, dialog } = step;
        return (
          // biome-ignore lint/suspicious/noArrayIndexKey: the steps of a plan never move
          <li key={at} className="sl-plan-step" data-status={status} data-changed={at === changed || undefined}>
            <span className="sl-plan-mark" role="img" aria-label={labels.planStepStatus(status)}>
              {status === "pending" && at + 1}
              {status === "done" && <Icon name="check" />}
              {status === "running" && isLive && <span className="sl-spinner" />}
              {(status === "failed" || (status === "running" && !isLive)) && <Icon name="alert" />}
            </span>
            <span className="sl-plan-words">
              {sentenceOf(step, labels)}
              {row && (
                <span className="sl-plan-place">{labels.planInRow(quoted(row.replaceAll(" | ", " · "), labels))}</span>
              )}
              {dialog && <span className="sl-plan-place">{labels.planInDialog(quoted(dialog, labels))}</span>}
            </span>
          </li>
        );
      })}
    </ol>
  );
}
