import type { ReactNode } from "react";
import { useStore } from "zustand";
import type { ChatState, ConsentRequest, ToolCallStatus } from "#client/internal";
import { livePlans } from "#client/page/actions/live-plans";
import { PLAN_TOPIC, type PlanQuestion, type PlanRecord } from "#client/page/actions/plan";
import { Icon, type IconName } from "../../components/controls/icon.js";
import { useLabels } from "../../components/labels/labels.js";
import type { ToolCallProps } from "../../hooks/tool-looks.js";
import { useCopilotState } from "../../hooks/use-copilot.js";
import { JobPart } from "./jobs/job-part.js";
import { actionLabels } from "./labels.js";
import { planFoot } from "./plan-slot.js";
import { ApprovalQuestion, PauseQuestion } from "./questions.js";
import { StepList } from "./step-list.js";
import { sentenceOf, withColumns } from "./step-words.js";
import { UndoButton } from "./undo-button.js";

type Call = Pick<ToolCallProps, "toolCallId" | "status" | "result" | "label"> & { toolName?: string };

function iconOf(status: ToolCallStatus): IconName | undefined {
  if (status === "running" || status === "streaming") return undefined;
  if (status === "waiting" || status === "queued") return "clock";
  return status === "done" ? "check" : status === "denied" || status === "cancelled" ? "barred" : "alert";
}

/** A reload has cut the call short, and history has no result for it yet, so the chat's Continue takes it up. */
function awaitsContinue({ canContinue, messages }: ChatState, { toolCallId, result }: Call): boolean {
  const at = canContinue && result ? messages.findLastIndex(({ role }) => role !== "tool") : -1;
  const [step, ...results] = at < 0 ? [] : messages.slice(at);
  const isOwn = (one: object): boolean => "toolCallId" in one && one.toolCallId === toolCallId;
  return step?.role === "assistant" && step.content.some(isOwn) && !results.some(isOwn);
}

/** Shows a plan in plain words, asks for its approval, ticks its steps off, and undoes its fills and choices. */
export function PlanCard({ call }: { call: Call }): ReactNode {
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
  const { steps = [], ending, job } = record ?? {};
  const isPaused = useCopilotState((state) => call.status === "cancelled" && !ending && awaitsContinue(state, call));

  const open = isRunning || job ? undefined : steps.findLast((step) => /running|unconfirmed/.test(step.status));
  // "Cancelled" would say that nothing has happened.
  const hasBegun = job?.row !== undefined || steps.some((step) => step.status !== "pending");
  const isUnfinished =
    call.status === "cancelled" ? hasBegun || isPaused : call.status === "done" && ending !== undefined;
  const status = question ? "waiting" : isUnfinished ? "interrupted" : call.status;
  const icon = iconOf(status);
  const endings: Partial<Record<NonNullable<typeof ending>, string>> = {
    failed: job ? undefined : labels.planFailed,
    busy: labels.planBusy,
    interrupted: labels.planInterrupted,
    stopped: labels.planStopped,
    loaded: labels.planLoaded,
  };
  const notes = [
    call.status === "failed" ? labels.planRefused : ending && endings[ending],
    isPaused && labels.planPaused("reloaded"),
    open && labels.planUnconfirmed(sentenceOf(open, labels)),
  ].filter(Boolean);

  const isAsking = question && !question.pause;
  const asked = job && question?.table ? labels.jobQuestion(job.outcomes.split(".").length - 1) : labels.planQuestion;
  const changed = isAsking && !question.table ? steps.length - question.steps.length : undefined;
  const shown = steps.map((step, at) => {
    if (!job) return step;
    // A question in the middle of a job is about its row, as the page has it.
    const asItIs = changed !== undefined && question?.steps[at - changed];
    const status = isRunning ? step.status : "pending";
    return { ...(asItIs || withColumns(step, (column) => `‹${column}›`)), status };
  });
  return (
    <div
      className="sl-tool sl-plan"
      data-status={status}
      data-sightline-plan={record?.id}
      data-working-label={isRunning ? call.label : undefined}
    >
      <div className="sl-tool-head">
        {icon ? <Icon name={icon} /> : <span className="sl-spinner" />}
        <bdi className="sl-tool-title">{isAsking ? asked : (record?.title ?? call.label)}</bdi>
        <span className="sl-tool-status">{isUnfinished ? labels.planUnfinished : labels.toolStatus(status)}</span>
      </div>
      {shown.length > 0 && (
        <StepList
          steps={shown}
          isLive={isRunning && question?.pause !== "turn"}
          isPattern={job && !isRunning}
          show={isAsking ? live?.show : undefined}
          changed={question?.hasChanged ? changed : undefined}
        />
      )}
      {record && job && (
        <JobPart record={record} job={job} live={live} isRunning={isRunning} isAsked={Boolean(question)} />
      )}
      {notes.length > 0 && <p className="sl-plan-note">{notes.join(" ")}</p>}
      {request && isAsking && <ApprovalQuestion key={request.id} request={request} question={question} />}
      {request && question?.pause && <PauseQuestion request={request} reason={question.pause} />}
      {live?.undo && !isRunning && <UndoButton undo={live.undo} />}
      {record && call.status === "done" && <planFoot.Parts record={record} toolName={call.toolName} />}
    </div>
  );
}

/** The question of a plan whose call has the usual card, as it has without `usePageActions`. */
export function PlanQuestionCard({ request }: { request: ConsentRequest }): ReactNode {
  const { toolCallId } = request.details as PlanQuestion;
  return <PlanCard call={{ toolCallId, status: "running", result: undefined, label: "" }} />;
}
