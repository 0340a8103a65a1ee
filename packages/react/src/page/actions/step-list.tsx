import { type ReactNode, useEffect, useState } from "react";
import type { LivePlan } from "#client/page/actions/live-plans";
import type { PageStep, PlanRecord } from "#client/page/actions/plan";
import { Icon } from "../../components/controls/icon.js";
import { useLabels } from "../../components/labels/labels.js";
import { actionLabels } from "./labels.js";
import { placesOf, sentenceOf } from "./step-words.js";

interface StepListProps {
  steps: PlanRecord["steps"];
  isLive: boolean;
  /** They stand for many rows, so none is done or not done. */
  isPattern?: boolean;
  /** The step that the person is asked about again. */
  changed?: number;
  /** Lights up the target of the step that the person points at. */
  show?: LivePlan["show"];
}

/** A small picture of the target, with a dot at the point. */
function Spot({ at, label }: { at: NonNullable<PageStep["at"]>; label: string }): ReactNode {
  const [x, y] = at;
  return (
    <span className="sl-plan-place sl-plan-spot">
      <svg viewBox="-3 -3 54 36" role="img" aria-label={`${Math.round(x * 100)}%, ${Math.round(y * 100)}%`}>
        <rect width="48" height="30" rx="3" />
        <circle cx={x * 48} cy={y * 30} r="3" />
      </svg>
      {label}
    </span>
  );
}

export function StepList({ steps, isLive, isPattern, changed, show }: StepListProps): ReactNode {
  const labels = useLabels(actionLabels);
  const [pointed, setPointed] = useState<number>();
  useEffect(() => (pointed === undefined ? undefined : show?.(pointed)), [pointed, show]);
  const leave = (): void => setPointed(undefined);
  return (
    <ol className="sl-plan-steps">
      {steps.map((step, at) => {
        const { status } = step;
        const point = (): void => setPointed(at);
        const pointing = show && {
          tabIndex: 0,
          onPointerEnter: point,
          onFocus: point,
          onPointerLeave: leave,
          onBlur: leave,
        };
        return (
          <li
            // biome-ignore lint/suspicious/noArrayIndexKey: the steps of a plan never move
            key={at}
            className="sl-plan-step"
            data-status={status}
            data-changed={at === changed || undefined}
            {...pointing}
          >
            <span
              className="sl-plan-mark"
              role="img"
              aria-label={isPattern ? String(at + 1) : labels.planStepStatus(status)}
            >
              {status === "pending" && at + 1}
              {status === "done" && <Icon name="check" />}
              {status === "failed" && <Icon name="alert" />}
              {status === "running" && isLive && <span className="sl-spinner" />}
              {(status === "unconfirmed" || (status === "running" && !isLive)) && "?"}
            </span>
            <span className="sl-plan-words">
              {sentenceOf(step, labels)}
              {placesOf(step, labels).map((line) => (
                <span key={line} className="sl-plan-place">
                  {line}
                </span>
              ))}
              {step.at && <Spot at={step.at} label={labels.planAt} />}
              {step.toAt && <Spot at={step.toAt} label={labels.planToAt} />}
            </span>
          </li>
        );
      })}
    </ol>
  );
}
