import type { ComponentProps, ReactNode } from "react";
import { toCopilotError } from "#core/errors";
import type { ToolCallPart } from "#core/messages";
import { ANSWER_CARDS } from "../../features/calls.js";
import { useLook, useToolRenderer, viewOf } from "../../hooks/tool-looks.js";
import { useCopilotEngine, useCopilotState } from "../../hooks/use-copilot.js";
import { useAsksPerson, useOfferedTool } from "../../hooks/use-tool.js";
import { useToolCall } from "../../hooks/use-tool-call.js";
import { Rendered } from "../controls/rendered.js";
import { Boundary } from "../root/boundary.js";
import { ApprovalButtons } from "./approval.js";
import { Card } from "./card.js";

export { Fold } from "./fold.js";

interface CallViewProps {
  stepId: string;
  part: ToolCallPart;
  /** For the outermost element. */
  element: ComponentProps<"div">;
}

/** Whether the call waits for a tool of the browser that no mounted component offers. */
function useIsElsewhere(stepId: string, { toolCallId, toolName }: ToolCallPart): boolean {
  const offered = useOfferedTool(toolName, Boolean);
  const waitsHere = useCopilotState(({ tickets }) =>
    tickets.some((ticket) => ticket.stepId === stepId && ticket.toolCallId === toolCallId && ticket.kind === "client"),
  );
  return waitsHere && !offered;
}

export function CallView({ stepId, part, element }: CallViewProps): ReactNode {
  const { reportError } = useCopilotEngine();
  const call = useToolCall(stepId, part);
  const render = useToolRenderer(part.toolName);
  const resultView = useLook("result", viewOf(call.result));
  const answerCard = ANSWER_CARDS.get(part.toolName);
  const asksPerson = useAsksPerson(part.toolName) || answerCard !== undefined;
  const elsewhere = useIsElsewhere(stepId, part);
  const card = <Card call={call} canApprove={!asksPerson && !elsewhere} elsewhere={elsewhere} element={element} />;
  if (!render && answerCard) return answerCard(call);
  // The controls of a tool that has gone would do nothing.
  if (!(render ?? resultView) || elsewhere) return card;

  function report(thrown: unknown): void {
    if (call.status === "streaming") return;
    reportError(toCopilotError(thrown, "ui_failed", `The render of the tool "${call.toolName}" threw: `));
  }

  // A render that throws on half the arguments gets another try when the call moves on.
  return (
    <Boundary subject={call.status} fallback={card} onError={report}>
      <div
        {...element}
        className={`sl-custom ${element.className ?? ""}`}
        data-tool={call.toolName}
        data-status={call.status}
      >
        {render ? <Rendered render={render} value={call} /> : <Card call={{ ...call, result: undefined }} />}
        {resultView && <Rendered render={resultView} value={call} />}
        {call.status === "waiting" && !asksPerson && <ApprovalButtons call={call} canApprove />}
      </div>
    </Boundary>
  );
}
