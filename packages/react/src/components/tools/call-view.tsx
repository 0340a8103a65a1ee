import type { ComponentProps, ReactNode } from "react";
import { useSyncExternalStore } from "react";
import { QUESTION_TOOL } from "#client/backend/agent/marks";
import { toCopilotError } from "#core/errors";
import type { ToolCallPart } from "#core/messages";
import type { ToolCallProps } from "../../hooks/tool-looks.js";
import { useToolRenderer } from "../../hooks/tool-looks.js";
import { useCopilotEngine, useCopilotState } from "../../hooks/use-copilot.js";
import { useAsksPerson } from "../../hooks/use-tool.js";
import { useToolCall } from "../../hooks/use-tool-call.js";
import { LoadFailure } from "../controls/notice.js";
import { chunk, useChunk } from "../loading/chunk.js";
import { Approval } from "./approval.js";
import { Card } from "./card.js";
import { RenderBoundary } from "./render-boundary.js";

export { Fold } from "./fold.js";

interface CallViewProps {
  stepId: string;
  part: ToolCallPart;
  /** For the outermost element. */
  element: ComponentProps<"div">;
}

/** One component type for every `render`, so that an inline function keeps its state and may use hooks. */
export function Rendered({
  render,
  call,
}: {
  render: (call: ToolCallProps) => ReactNode;
  call: ToolCallProps;
}): ReactNode {
  return render(call);
}

const questionChunk = /* @__PURE__ */ chunk(() => import("../../agent/question-card.js"));

function Question({ call }: { call: ToolCallProps }): ReactNode {
  const module = useChunk(questionChunk);
  return module === null ? <LoadFailure retry={questionChunk.load} /> : module && <module.QuestionCard call={call} />;
}

/** Whether the call waits for a tool of the browser that no mounted component offers. */
function useIsElsewhere(stepId: string, { toolCallId, toolName }: ToolCallPart): boolean {
  const { tools } = useCopilotEngine();
  const offered = useSyncExternalStore(
    tools.subscribe,
    () => tools.get(toolName) !== undefined,
    () => true,
  );
  const waitsHere = useCopilotState(({ tickets }) =>
    tickets.some((ticket) => ticket.stepId === stepId && ticket.toolCallId === toolCallId && ticket.kind === "client"),
  );
  return waitsHere && !offered;
}

export function CallView({ stepId, part, element }: CallViewProps): ReactNode {
  const { reportError } = useCopilotEngine();
  const call = useToolCall(stepId, part);
  const render = useToolRenderer(part.toolName);
  const asksPerson = useAsksPerson(part.toolName) || part.toolName === QUESTION_TOOL;
  const elsewhere = useIsElsewhere(stepId, part);
  const card = <Card call={call} canApprove={!asksPerson && !elsewhere} elsewhere={elsewhere} element={element} />;
  // The controls of a tool that has gone would do nothing.
  if (!render && part.toolName === QUESTION_TOOL) return <Question call={call} />;
  if (!render || elsewhere) return card;

  function report(thrown: unknown): void {
    if (call.status === "streaming") return;
    reportError(toCopilotError(thrown, "ui_failed", `The render of the tool "${call.toolName}" threw: `));
  }

  return (
    <RenderBoundary status={call.status} fallback={card} onError={report}>
      <div
        {...element}
        className={`sl-custom ${element.className ?? ""}`}
        data-tool={call.toolName}
        data-status={call.status}
      >
        <Rendered render={render} call={call} />
        {call.status === "waiting" && !asksPerson && <Approval call={call} canApprove />}
      </div>
    </RenderBoundary>
  );
}
