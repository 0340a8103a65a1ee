import { type ReactNode, useEffect } from "react";
import type { PageActionOptions, PageStep } from "#client/internal";
import { addPageActions } from "#client/internal";
import { PLAN_TOPIC } from "#client/page/actions/plan";
import { chunk } from "../../components/loading/chunk.js";
import { Lazy } from "../../components/loading/lazy.js";
import type { ToolCallProps } from "../../hooks/tool-looks.js";
import { useConsentCard } from "../../hooks/tool-looks.js";
import { useCopilotEngine } from "../../hooks/use-copilot.js";
import { useLatest } from "../../hooks/use-latest.js";
import { useTool } from "../../hooks/use-tool.js";

const cardChunk = /* @__PURE__ */ chunk(() => import("./plan-card.js"));

function render(call: ToolCallProps): ReactNode {
  return <Lazy code={cardChunk} show={(code) => <code.PlanCard call={call} />} />;
}

/** Lets the model fill, choose and click in the page with `act_on_page`, once the person has approved its plan. */
export function usePageActions({ approval, consent, mask, onAction }: PageActionOptions = {}): void {
  const copilot = useCopilotEngine();
  const latest = useLatest(approval);
  const fixed = typeof approval === "function" ? "by step" : approval;
  const listener = useLatest(onAction);
  const isHeard = onAction !== undefined;
  useEffect(() => {
    const askLatest = (step: PageStep): boolean =>
      typeof latest.current === "function" ? latest.current(step) : latest.current !== false;
    const tellLatest: PageActionOptions["onAction"] = isHeard ? (record) => listener.current?.(record) : undefined;
    return addPageActions(copilot, {
      approval: fixed === "by step" ? askLatest : fixed,
      consent,
      mask,
      onAction: tellLatest,
    });
  }, [copilot, fixed, consent, mask, latest, isHeard, listener]);
  useTool("act_on_page", { render });
  // A plan asks on the card of its call.
  useConsentCard(PLAN_TOPIC, () => null);
}
