import { type ReactNode, useEffect, useRef } from "react";
import type { PageActionOptions, PageStep } from "#client/internal";
import { addPageActions } from "#client/internal";
import { LoadFailure } from "../../components/controls/notice.js";
import { chunk, useChunk } from "../../components/loading/chunk.js";
import type { ToolCallProps } from "../../hooks/tool-looks.js";
import { useToolLook } from "../../hooks/tool-looks.js";
import { useCopilotEngine } from "../../hooks/use-copilot.js";

const cardChunk = chunk(() => import("./plan-card.js"));

function LazyPlanCard({ call }: { call: ToolCallProps }): ReactNode {
  const module = useChunk(cardChunk);
  return module === null ? <LoadFailure retry={cardChunk.load} /> : module && <module.PlanCard call={call} />;
}

function render(call: ToolCallProps): ReactNode {
  return <LazyPlanCard call={call} />;
}

/** Lets the model fill, choose and click in the page with `act_on_page`, once the person has approved its plan. */
export function usePageActions({ approval, consent, mask }: PageActionOptions = {}): void {
  const copilot = useCopilotEngine();
  const latest = useRef(approval);
  useEffect(() => {
    latest.current = approval;
  });
  const fixed = typeof approval === "function" ? "by step" : approval;
  useEffect(() => {
    const askLatest = (step: PageStep): boolean =>
      typeof latest.current === "function" ? latest.current(step) : latest.current !== false;
    return addPageActions(copilot, { approval: fixed === "by step" ? askLatest : fixed, consent, mask });
  }, [copilot, fixed, consent, mask]);
  useToolLook("act_on_page", { render });
}
