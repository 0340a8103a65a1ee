import type { ReactNode } from "react";
import type { ChatState } from "#client/internal";
import { callKey } from "#core/messages";
import { useTitles } from "../../hooks/use-assist.js";
import { useCopilotEngine, useCopilotState } from "../../hooks/use-copilot.js";
import { Consent } from "../consent/consent.js";
import { PermissionList } from "../consent/permission-list.js";
import { Button } from "../controls/button.js";
import { Notice } from "../controls/notice.js";
import { useLabels } from "../labels/labels.js";
import { messageLabels } from "../messages/labels.js";
import { useThenType } from "../root/chat-refs.js";
import { useToolCards } from "../tools/tool-call.js";
import { NextPrompts } from "./suggestions.js";

/** Nothing else on screen shows that work goes on. The dots are gone while text streams, so no frame is spent on them. */
function isBetweenOutputs({ status, messages, results }: ChatState): boolean {
  if (status !== "running") return status === "loading";
  const step = messages.findLast((message) => message.role !== "tool");
  if (step?.role !== "assistant") return true;
  const calls = step.content.filter((part) => part.type === "tool-call");
  if (calls.length) return calls.every((call) => results.has(callKey(step.id, call.toolCallId)));
  return step.content.every((part) => part.type !== "tool-call" && !part.text);
}

/** What follows the last message: progress, questions, warnings, the error, and the ways to go on. */
export function TurnStatus(): ReactNode {
  const engine = useCopilotEngine();
  const labels = useLabels(messageLabels);
  const thenType = useThenType();
  useTitles();
  const hasCards = useToolCards();
  const busy = useCopilotState(isBetweenOutputs) || !hasCards;
  const loading = useCopilotState((state) => state.status === "loading");
  const consents = useCopilotState((state) => state.consents);
  const warnings = useCopilotState((state) => state.warnings);
  const error = useCopilotState((state) => state.error);
  const recovery = useCopilotState((state) => state.recovery) ?? "retry";
  const canContinue = useCopilotState((state) => state.canContinue);

  const offer = (label: string, action: () => Promise<void>, className?: string): ReactNode => (
    <Button className={className} onClick={thenType(action)}>
      {label}
    </Button>
  );
  const isPause = error?.code === "max_steps";
  const recoveryLabels: Record<typeof recovery, string | undefined> = {
    retry: undefined,
    continue: labels.continue,
    "omit-files": error?.code === "unsupported_attachment" ? labels.omitFiles : labels.omitImages,
    "omit-turns": labels.omitTurns,
    "omit-reasoning": labels.omitReasoning,
    summarize: labels.continueFromSummary,
  };
  const recoveryLabel = recoveryLabels[recovery];
  // A text that was cut has a mark of its own.
  const notices = warnings.filter(({ code }) => code !== "text_cut").map((warning) => labels.warning(warning));

  return (
    <>
      {consents.map((request) => (
        <Consent key={request.id} request={request} />
      ))}
      {[...new Set(notices)].map((text) => (
        <Notice key={text} tone="warning" text={text} />
      ))}
      {busy && !consents.length && (
        <div className="sl-dots" role="img" aria-label={loading ? labels.loading : labels.working} />
      )}
      {error ? (
        <Notice tone={isPause ? "note" : "error"} text={isPause ? labels.paused : labels.error(error)}>
          {recoveryLabel && offer(recoveryLabel, () => engine.recover(labels.continueMessage))}
          {recovery !== "continue" && offer(labels.retry, engine.retry)}
        </Notice>
      ) : (
        canContinue && offer(labels.continue, engine.continueReply, "sl-continue")
      )}
      <NextPrompts />
      <PermissionList />
    </>
  );
}
