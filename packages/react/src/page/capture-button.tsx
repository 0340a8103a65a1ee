import { type ReactNode, useEffect, useRef, useState, useSyncExternalStore } from "react";
import { SCREENSHOT_TOOL, type ScreenshotTool } from "#client/page/picture/screenshot-tool";
import { type CopilotError, toCopilotError } from "#core/errors";
import { focusComposer } from "../components/keys.js";
import { useLabels } from "../components/labels.js";
import { useCopilotEngine } from "../hooks/use-copilot.js";

export interface CaptureButtonProps {
  /** Gets the masked picture. */
  onCapture: (file: File) => void;
}

/** Lets the person choose a part of the page to capture. It shows only while the screenshot tool is mounted. */
export function CaptureButton({ onCapture }: CaptureButtonProps): ReactNode {
  const { tools } = useCopilotEngine();
  const labels = useLabels();
  // A host's own tool of the same name has no `takePicture`.
  const current = (): ScreenshotTool["takePicture"] | undefined =>
    (tools.get(SCREENSHOT_TOOL) as ScreenshotTool | undefined)?.takePicture;
  const isOffered = useSyncExternalStore(
    tools.subscribe,
    () => Boolean(current()),
    () => false,
  );
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<CopilotError>();
  const running = useRef<AbortController>(undefined);
  useEffect(() => () => running.current?.abort(), []);

  async function run(button: HTMLElement): Promise<void> {
    running.current = new AbortController();
    const { signal } = running.current;
    setBusy(true);
    setError(undefined);
    try {
      const { pickTarget } = await import("#client/page/picture/picker");
      const target = await pickTarget({ hint: labels.captureHint, cancel: labels.cancel }, signal);
      button.focus();
      const blob = target && (await current()?.(target, signal))?.blob;
      if (!blob || signal.aborted) return;
      onCapture(new File([blob], blob.type.replace("image/", "screenshot."), { type: blob.type }));
      focusComposer(button);
    } catch (thrown) {
      setError(toCopilotError(thrown, "capture_failed"));
    } finally {
      setBusy(false);
    }
  }

  if (!isOffered) return null;
  return (
    <>
      <button
        type="button"
        className="sl-icon-button"
        aria-label={labels.capture}
        title={labels.capture}
        aria-disabled={busy}
        onClick={({ currentTarget }) => busy || run(currentTarget)}
        onBlur={() => setError(undefined)}
      >
        <svg className="sl-icon" viewBox="0 0 24 24" aria-hidden="true">
          <path d="M4 9V6q0-2 2-2h3m6 0h3q2 0 2 2v3m0 6v3q0 2-2 2h-3m-6 0H6q-2 0-2-2v-3m8-5a2 2 0 1 0 0 4 2 2 0 0 0 0-4" />
        </svg>
      </button>
      {error && (
        <span className="sl-capture-error" role="alert">
          {labels.error(error)}
        </span>
      )}
    </>
  );
}
