// What the kit's own features add to the open chat with no hook mounted, as after `addScreenshotTool`.

import { PLAN_TOPIC } from "#client/page/actions/plan";
import { LazyCard } from "../components/consent/lazy-card.js";
import { chunk } from "../components/loading/chunk.js";
import { Lazy } from "../components/loading/lazy.js";
import type { ConsentRenderer } from "../hooks/tool-looks.js";

/** Before and after each message. */
export { Marks as FeatureMarks } from "../components/long-chat/marks.js";
/** In the composer, after the button that attaches. */
export { CaptureButton as FeatureButtons } from "../page/capture-button.js";
/** Above the composer's box. */
export { QuoteOffer as FeatureOffers } from "../page/quote-offer.js";

const planChunk = /* @__PURE__ */ chunk(() => import("../page/actions/plan-card.js"));

const sharingChunk = /* @__PURE__ */ chunk(() => import("../page/consent/consent-card.js"));

/** Also for a picture whose topic has no card of its own. */
export const sharingCard: ConsentRenderer = (request) => (
  <LazyCard code={sharingChunk} request={request} show={(code) => <code.ConsentCard request={request} />} />
);

/** By a question's topic. */
export const CONSENT_CARDS = /* @__PURE__ */ new Map<string, ConsentRenderer>([
  ["page", sharingCard],
  ["diagnostics", sharingCard],
  [PLAN_TOPIC, (request) => <Lazy code={planChunk} show={(code) => <code.PlanQuestionCard request={request} />} />],
]);
