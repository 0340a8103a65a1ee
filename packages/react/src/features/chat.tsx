// What the kit's own features add to the open chat with no hook mounted, as after `addScreenshotTool`.

import { PLAN_TOPIC } from "#client/page/actions/plan";
import { useLabels } from "../components/labels/labels.js";
import { chunk } from "../components/loading/chunk.js";
import { Lazy } from "../components/loading/lazy.js";
import type { ConsentRenderer } from "../hooks/tool-looks.js";
import { pageLabels } from "../page/labels.js";

/** In the composer, after the button that attaches. */
export { CaptureButton as FeatureButtons } from "../page/capture-button.js";

const planChunk = /* @__PURE__ */ chunk(() => import("../page/actions/plan-card.js"));

/** By a question's topic. */
export const CONSENT_CARDS = /* @__PURE__ */ new Map<string, ConsentRenderer>([
  [PLAN_TOPIC, (request) => <Lazy code={planChunk} show={(code) => <code.PlanQuestionCard request={request} />} />],
]);

/** What the usual card says above the lines that a question of this topic would share. */
export function useConsentNote(topic: string): string {
  const labels = useLabels(pageLabels);
  return topic === "diagnostics" ? labels.consentDiagnostics : labels.consentPage;
}
