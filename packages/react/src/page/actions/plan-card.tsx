import { type MouseEvent, type ReactNode, useEffect, useState } from "react";
import { useStore } from "zustand";
import type { ConsentRequest, ToolCallStatus } from "#client/internal";
import { ACTIONS } from "#client/page/actions/actions";
import { TOGGLE_ROLE } from "#client/page/actions/fields";
import { livePlans, type NotUndone, type Undo } from "#client/page/actions/live-plans";
import { PLAN_TOPIC, type PlanQuestion, type PlanRecord } from "#client/page/actions/plan";
import { ANSWERS } from "../../components/consent/answers.js";
import { Button } from "../../components/controls/button.js";
import { Icon, type IconName } from "../../components/controls/icon.js";
import { isRepeatClick } from "../../components/controls/keys.js";
import { useLabels } from "../../components/labels/labels.js";
import { useFocusComposer } from "../../components/root/chat-refs.js";
import { toolLabels } from "../../components/tools/labels.js";
import type { ToolCallProps } from "../../hooks/tool-looks.js";
import { useCopilotState } from "../../hooks/use-copilot.js";
import { actionLabels } from "./labels.js";
import { StepList } from "./step-list.js";
import { placesOf, quoted, sentenceOf, targetOf } from "./step-words.js";

const UNDO_CHECK_MS = 1000;

function iconOf(status: ToolCallStatus): IconName | undefined {
  if (status === "running" || status === "streaming") return undefined;
  if (status === "waiting" || status === "queued") return "clock";
  return status === "done" ? "check" : status === "denied" || status === "cancelled" ? "barred" : "alert";
}

/** Shows a plan in plain words, asks for its approval, ticks its steps off, and undoes its fills and choices. */
export function PlanCard({
  call,
}: {
  call: Pick<ToolCallProps, "toolCallId" | "status" | "result" | "label">;
}): ReactNode {
  const labels = useLabels(actionLabels);
  const saved = call.result as PlanRecord | undefined;
  const latest = useStore(livePlans, (plans) => plans.get(call.toolCallId));
  // Some providers give every call the same id.
  const isOwn = saved ? saved.id === latest?.record.id : /running|denied|cancelled/.test(call.status);
  const live = isOwn ? latest : undefined;
  const record = Array.isArray(saved?.steps) ? saved : live?.record;
  const isRunning = call.status === "running";
  const request = useCopilotState(({ consents }) =>
    consents.find(
      ({ topic, details }) => topic === PLAN_TOPIC && (details as PlanQuestion).toolCallId === call.toolCallId,
    ),
  );
  const question = isRunning ? (request?.details as PlanQuestion | undefined) : undefined;

  const { steps = [], ending } = record ?? {};
  const open = isRunning ? undefined : steps.findLast((step) => /running|unconfirmed/.test(step.status));
  // "Cancelled" would say that nothing has happened.
  const hasBegun = call.status === "cancelled" && steps.some((step) => step.status !== "pending");
  const isUnfinished = hasBegun || (call.status === "done" && ending !== undefined);
  const status = question ? "waiting" : isUnfinished ? "interrupted" : call.status;
  const icon = iconOf(status);
  const endings: Partial<Record<NonNullable<typeof ending>, string>> = {
    failed: labels.planFailed,
    busy: labels.planBusy,
    interrupted: labels.planInterrupted,
    stopped: labels.planStopped,
    loaded: labels.planLoaded,
  };
  const notes = [
    call.status === "failed" ? labels.planRefused : ending && endings[ending],
    open && labels.planUnconfirmed(sentenceOf(open, labels)),
  ].filter(Boolean);
  return (
    <div
      className="sl-tool sl-plan"
      data-status={status}
      data-sightline-plan={record?.id}
      data-working-label={isRunning ? call.label : undefined}
    >
      <div className="sl-tool-head">
        {icon ? <Icon name={icon} /> : <span className="sl-spinner" />}
        <bdi className="sl-tool-title">{question ? labels.planQuestion : call.label}</bdi>
        <span className="sl-tool-status">{isUnfinished ? labels.planUnfinished : labels.toolStatus(status)}</span>
      </div>
      {steps.length > 0 && (
        <StepList
          steps={steps}
          isLive={isRunning}
          show={question && live?.show}
          changed={question?.hasChanged ? steps.length - question.steps.length : undefined}
        />
      )}
      {notes.length > 0 && <p className="sl-plan-note">{notes.join(" ")}</p>}
      {request && question && <Question key={request.id} request={request} question={question} />}
      {live?.undo && !isRunning && (
        <UndoButton
          undo={live.undo}
          hasClicks={steps.some(({ action }) => !ACTIONS[action].setsValue && !ACTIONS[action].isHarmless)}
        />
      )}
    </div>
  );
}

/** The question of a plan whose call has the usual card, as it has without `usePageActions`. */
export function PlanQuestionCard({ request }: { request: ConsentRequest }): ReactNode {
  const { toolCallId } = request.details as PlanQuestion;
  return <PlanCard call={{ toolCallId, status: "running", result: undefined, label: "" }} />;
}

function Question({ request, question }: { request: ConsentRequest; question: PlanQuestion }): ReactNode {
  const labels = useLabels(actionLabels);
  const { approve, deny } = useLabels(toolLabels);
  const focusComposer = useFocusComposer();
  const [forThisChat, setForThisChat] = useState(false);

  function answer(event: MouseEvent, isApproved: boolean): void {
    if (isRepeatClick(event)) return;
    focusComposer();
    request.answer(isApproved ? { share: true, forThisChat, details: question } : { share: false });
  }

  return (
    <div className="sl-approval sl-plan-question" {...ANSWERS}>
      {question.hasChanged && <p className="sl-plan-changed">{labels.planChanged}</p>}
      {question.canAllowRoutine && (
        <label className="sl-plan-allow">
          <input type="checkbox" checked={forThisChat} onChange={(event) => setForThisChat(event.target.checked)} />
          <span>
            {labels.planAllowRoutine}
            <span className="sl-plan-place">{labels.planAllowRoutineNote}</span>
          </span>
        </label>
      )}
      <div className="sl-buttons">
        <Button onClick={(event) => answer(event, false)}>{deny}</Button>
        <Button className="sl-primary" onClick={(event) => answer(event, true)}>
          {approve}
        </Button>
      </div>
    </div>
  );
}

function UndoButton({ undo, hasClicks }: { undo: Undo; hasClicks: boolean }): ReactNode {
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
          {hasClicks && labels.planUndoNote}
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
