export type { ActionRecord } from "#core/wire/action-record";
export { addPageActions } from "./actions/action-tool.js";
export { elementForReference } from "./actions/element-for-reference.js";
export type { PageActionOptions, PageStep, PlanQuestion } from "./actions/plan.js";
export { addDiagnosticsTool } from "./diagnostics/diagnostics-tool.js";
export { addPageTools } from "./outline/page-tools.js";
export type { CaptureFunction } from "./picture/draw-host-capture.js";
export { addScreenshotTool, type ScreenshotToolOptions } from "./picture/screenshot-tool.js";
export type { SharingOptions } from "./privacy/share.js";
