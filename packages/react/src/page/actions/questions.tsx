// What a plan's card asks: whether to begin, and whether to go on.
import { type ReactNode, useState } from "react";
import type { ConsentRequest } from "#client/internal";
import type { PauseReason, PlanAnswer, PlanQuestion } from "#client/page/actions/plan";
import { ANSWERS } from "../../components/consent/answers.js";
import { usePermissions } from "../../components/consent/use-permissions.js";
import { Button } from "../../components/controls/button.js";
import { useLabels } from "../../components/labels/labels.js";
import { messageLabels } from "../../components/messages/labels.js";
import { useThenType } from "../../components/root/chat-refs.js";
import { toolLabels } from "../../components/tools/labels.js";
import { actionLabels } from "./labels.js";

const READING = "page";

type Answer = Parameters<ConsentRequest["answer"]>[0];

function useAnswer(request: ConsentRequest): (answer: Answer) => () => void {
  const thenType = useThenType();
  return (answer) => thenType(() => request.answer(answer));
}

function Allow({
  isOn,
  onChange,
  children,
}: {
  isOn: boolean;
  onChange(isOn: boolean): void;
  children: ReactNode;
}): ReactNode {
  return (
    <label className="sl-plan-allow">
      <input
        className="sl-checkbox"
        type="checkbox"
        checked={isOn}
        onChange={(event) => onChange(event.target.checked)}
      />
      <span>{children}</span>
    </label>
  );
}

export function ApprovalQuestion({
  request,
  question,
}: {
  request: ConsentRequest;
  question: PlanQuestion;
}): ReactNode {
  const labels = useLabels(actionLabels);
  const { approve, deny } = useLabels(toolLabels);
  const answer = useAnswer(request);
  const { topics } = usePermissions();
  const [forThisChat, setForThisChat] = useState(false);
  const [allowsReading, setAllowsReading] = useState(false);
  const agree = (details: PlanAnswer): Answer => ({
    share: true,
    forThisChat,
    alsoAllow: allowsReading ? [READING] : [],
    details,
  });

  return (
    <div className="sl-approval sl-plan-question" {...ANSWERS}>
      {question.hasChanged && <p className="sl-plan-changed">{labels.planChanged}</p>}
      {question.returnTo && (
        <div className="sl-plan-words" title={question.returnTo}>
          {labels.jobReturns}
        </div>
      )}
      {question.canAllowRoutine && !topics.includes(request.topic) && (
        <Allow isOn={forThisChat} onChange={setForThisChat}>
          {labels.planAllowRoutine}
          <span className="sl-plan-place">{labels.planAllowRoutineNote}</span>
        </Allow>
      )}
      {question.canAllowReading && !topics.includes(READING) && (
        <Allow isOn={allowsReading} onChange={setAllowsReading}>
          {labels.planAllowReading}
        </Allow>
      )}
      <div className="sl-buttons">
        <Button onClick={answer({ share: false })}>{deny}</Button>
        {Number(question.table?.rows.length) > 1 && (
          <Button onClick={answer(agree({ choice: "first" }))}>{labels.jobOnlyFirst}</Button>
        )}
        <Button className="sl-primary" onClick={answer(agree({}))}>
          {approve}
        </Button>
      </div>
    </div>
  );
}

export function PauseQuestion({ request, reason }: { request: ConsentRequest; reason: PauseReason }): ReactNode {
  const labels = useLabels(actionLabels);
  const goOn = useLabels(messageLabels).continue;
  const answer = useAnswer(request);
  const look: PlanAnswer = { choice: "look" };
  return (
    <div className="sl-approval sl-plan-question" {...ANSWERS}>
      <p className="sl-plan-changed" role="status">
        {labels.planPaused(reason)}
      </p>
      <div className="sl-buttons">
        <Button onClick={answer({ share: false })}>{labels.stop}</Button>
        {reason === "row" && <Button onClick={answer({ share: true, details: look })}>{labels.jobLook}</Button>}
        <Button className="sl-primary" onClick={answer({ share: true })}>
          {reason === "row" ? labels.jobSkip : goOn}
        </Button>
      </div>
    </div>
  );
}
