// What routines show among the messages.
import type { ReactNode } from "react";
import type { ConsentRequest } from "#client/internal";
import { draftOfPlan } from "#client/routines/draft";
import { noteOn } from "#client/routines/plan-notes";
import type { RepairQuestion } from "#client/routines/repair-routine";
import type { WalkQuestion } from "#client/routines/walk-through";
import { ANSWERS } from "../components/consent/answers.js";
import { Button } from "../components/controls/button.js";
import { useLabels } from "../components/labels/labels.js";
import { messageLabels } from "../components/messages/labels.js";
import { useThenType } from "../components/root/chat-refs.js";
import { AnswerButtons } from "../components/tools/approval.js";
import { useCopilotEngine } from "../hooks/use-copilot.js";
import type { EndedPlan } from "../page/actions/plan-slot.js";
import { routineLabels } from "./labels.js";
import { Steps } from "./step-text.js";
import { offerView } from "./use-view.js";

export { PlanCard } from "../page/actions/plan-card.js";

/** A plan that worked can be kept, and a routine that did not can be handed to the model. */
export function PlanOffer({ record, toolName }: EndedPlan): ReactNode {
  const copilot = useCopilotEngine();
  const labels = useLabels(routineLabels);
  const isRoutine = toolName === "run_routine";
  const hasWorked = record.job
    ? record.job.outcomes.includes("d")
    : record.steps.every(({ status }) => status === "done");
  if (isRoutine ? record.ending !== "failed" : !hasWorked) return null;
  function take(): void {
    if (isRoutine) void copilot.send(labels.routineRepairText(record.title ?? ""));
    else offerView(copilot, { kind: "review", draft: draftOfPlan(record, noteOn(copilot, record.id)) });
  }
  return (
    <div className="sl-plan-note">
      <Button onClick={take}>{isRoutine ? labels.routineRepair : labels.routineSaveAs}</Button>
    </div>
  );
}

interface QuestionProps {
  request: ConsentRequest;
  title: string;
  no: string;
  yes: string;
  children?: ReactNode;
}

function Question({ request, title, no, yes, children }: QuestionProps): ReactNode {
  const thenType = useThenType();
  return (
    <section className="sl-routines sl-routine-question" aria-label={title} {...ANSWERS}>
      <bdi className="sl-routines-title">{title}</bdi>
      {children}
      <AnswerButtons no={no} yes={yes} onAnswer={(share) => thenType(() => request.answer({ share }))()} />
    </section>
  );
}

export function RepairCard({ request }: { request: ConsentRequest }): ReactNode {
  const labels = useLabels(routineLabels);
  const { name, inputs, step, before, after } = request.details as RepairQuestion;
  const textOf = (input: string): string => `‹${inputs.find((one) => one.name === input)?.label ?? input}›`;
  return (
    <Question request={request} title={labels.routineRepairQuestion(name, step)} no={labels.cancel} yes={labels.save}>
      <span className="sl-plan-place">{labels.routineBefore}</span>
      <Steps steps={[before]} start={step} textOf={textOf} />
      <span className="sl-plan-place">{labels.routineAfter}</span>
      {after.length > 0 ? <Steps steps={after} start={step} textOf={textOf} /> : labels.routineNoStep}
    </Question>
  );
}

export function WalkCard({ request }: { request: ConsentRequest }): ReactNode {
  const labels = useLabels(messageLabels);
  return (
    <Question
      request={request}
      title={(request.details as WalkQuestion).caption}
      no={labels.stop}
      yes={labels.continue}
    />
  );
}
