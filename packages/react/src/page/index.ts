export { elementForReference } from "#client/page/actions/element-for-reference";
export type { PageActionOptions, PageStep, PlanQuestion } from "#client/page/actions/plan";
export type { CaptureFunction } from "#client/page/picture/draw-host-capture";
export type { ScreenshotToolOptions } from "#client/page/picture/screenshot-tool";
export type { SharingOptions } from "#client/page/privacy/share";
export { usePageActions } from "./actions/use-page-actions.js";
export { CaptureButton, type CaptureButtonProps } from "./capture-button.js";
export { ConsentCard } from "./consent-card.js";
export { useDiagnosticsTool, usePageTools, useScreenshotTool } from "./hooks.js";
