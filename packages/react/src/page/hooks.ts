import { useEffect, useRef } from "react";
import { addDiagnosticsTool } from "#client/page/diagnostics/diagnostics-tool";
import { addPageTools } from "#client/page/outline/page-tools";
import type { CaptureFunction } from "#client/page/picture/draw-host-capture";
import { addScreenshotTool, type ScreenshotToolOptions } from "#client/page/picture/screenshot-tool";
import type { SharingOptions } from "#client/page/privacy/share";
import { useCopilotEngine } from "../hooks/use-copilot.js";

/** Lets the model see the page with `capture_screenshot`, and puts a capture button in the composer. */
export function useScreenshotTool({ consent, mask, maxSize, capture }: ScreenshotToolOptions = {}): void {
  const copilot = useCopilotEngine();
  const latest = useRef(capture);
  useEffect(() => {
    latest.current = capture ?? latest.current;
  });
  const hasCapture = capture !== undefined;
  useEffect(() => {
    const callLatest: CaptureFunction = (options) => (latest.current as CaptureFunction)(options);
    return addScreenshotTool(copilot, { consent, mask, maxSize, capture: hasCapture ? callLatest : undefined });
  }, [copilot, consent, mask, maxSize, hasCapture]);
}

/** Lets the model read the page as text with `read_page`, and show the person an element with `point_at`. */
export function usePageTools({ consent, mask }: SharingOptions = {}): void {
  const copilot = useCopilotEngine();
  useEffect(() => addPageTools(copilot, { consent, mask }), [copilot, consent, mask]);
}

/** Records errors and failed requests while mounted, and lets the model ask for them with `read_diagnostics`. */
export function useDiagnosticsTool({ consent, mask }: SharingOptions = {}): void {
  const copilot = useCopilotEngine();
  useEffect(() => addDiagnosticsTool(copilot, { consent, mask }), [copilot, consent, mask]);
}
