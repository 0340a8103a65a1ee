import { useEffect, useRef } from "react";
import type { CaptureFunction, SharingOptions } from "#client/internal";
import { addDiagnosticsTool, addPageTools, addScreenshotTool, type ScreenshotToolOptions } from "#client/internal";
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
