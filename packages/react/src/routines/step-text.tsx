import type { ReactNode } from "react";
import { shownStep } from "#client/routines/fill-inputs";
import type { RoutineStep } from "#client/routines/routine";
import { useLabels } from "../components/labels/labels.js";
import { actionLabels } from "../page/actions/labels.js";
import { placesOf, sentenceOf, withColumns } from "../page/actions/step-words.js";

interface StepTextProps {
  step: RoutineStep;
  /** What stands for an input. */
  textOf?: (input: string) => string;
  note?: string | false;
}

/** A routine's step in the words of a plan's card. */
export function StepText({ step, textOf = (input) => `‹${input}›`, note }: StepTextProps): ReactNode {
  const labels = useLabels(actionLabels);
  const shown = withColumns(shownStep(step), textOf);
  const lines = [...placesOf(shown, labels), ...(step.at ? [labels.planAt] : []), ...(note ? [note] : [])];
  return (
    <span className="sl-plan-words">
      {sentenceOf(shown, labels)}
      {lines.map((line) => (
        <span key={line} className="sl-plan-place">
          {line}
        </span>
      ))}
    </span>
  );
}

interface StepsProps extends Pick<StepTextProps, "textOf"> {
  steps: RoutineStep[];
  start?: number;
}

export function Steps({ steps, start, textOf }: StepsProps): ReactNode {
  return (
    <ol className="sl-routine-steps" start={start}>
      {steps.map((step, at) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: steps have no ids, and keep their order
        <li key={at}>
          <StepText step={step} textOf={textOf} />
        </li>
      ))}
    </ol>
  );
}
