// What the kit's own features add to the open chat with no hook mounted, as after `addScreenshotTool`.

import { PLAN_TOPIC } from "#client/page/actions/plan";
import { chunk } from "../components/loading/chunk.js";
import { Lazy } from "../components/loading/lazy.js";
import type { ConsentRenderer } from "../hooks/tool-looks.js";

/** In the composer, after the button that attaches. */
export { CaptureButton as FeatureButtons } from "../page/capture-button.js";

const planChunk = /* @__PURE__ */ chunk(() => import("../page/actions/plan-card.js"));

/** By a question's topic. */
export const CONSENT_CARDS = /* @__PURE__ */ new Map<string, ConsentRenderer>([
  [PLAN_TOPIC, (request) => <Lazy code={planChunk} show={(code) => <code.PlanQuestionCard request={request} />} />],
]);
