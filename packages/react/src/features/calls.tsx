// How the calls of the kit's own features look with no hook mounted, as in a restored chat. It loads with the tool cards.
import { QUESTION_TOOL } from "#client/backend/agent/question-tool";
import { chunk } from "../components/loading/chunk.js";
import { Lazy } from "../components/loading/lazy.js";
import type { ToolRenderer } from "../hooks/tool-looks.js";

export { pageToolLabels as featureToolLabels } from "../page/tool-labels.js";

const questionChunk = /* @__PURE__ */ chunk(() => import("../agent/question-card.js"));

/** By the name of a call that no tool runs, and that the person answers. */
export const ANSWER_CARDS = /* @__PURE__ */ new Map<string, ToolRenderer>([
  [QUESTION_TOOL, (call) => <Lazy code={questionChunk} show={(code) => <code.QuestionCard call={call} />} />],
]);
