export type {
  CaptureFunction,
  PageActionOptions,
  PageStep,
  PlanQuestion,
  ScreenshotToolOptions,
  SharingOptions,
} from "#client/internal";
export { elementForReference } from "#client/internal";
export type { ActionRecord } from "#core/wire/action-record";
export { usePageActions } from "./actions/use-page-actions.js";
export { CaptureButton, type CaptureButtonProps } from "./capture-button.js";
export { ConsentCard } from "./consent/consent-card.js";
export { useDiagnosticsTool, usePageTools, useScreenshotTool } from "./hooks.js";
