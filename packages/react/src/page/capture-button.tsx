import { type ReactNode, useEffect, useRef, useState } from "react";
import { SCREENSHOT_TOOL, type ScreenshotTool } from "#client/page/picture/screenshot-tool";
import type { Doubt } from "#client/page/privacy/question";
import { type CopilotError, toCopilotError } from "#core/errors";
import { Button } from "../components/controls/button.js";
import { IconButton } from "../components/controls/icon.js";
import { useLabels } from "../components/labels/labels.js";
import { useFocusComposer } from "../components/root/chat-refs.js";
import { useCopilotEngine, useCopilotState } from "../hooks/use-copilot.js";
import { useOfferedTool } from "../hooks/use-tool.js";
import type { Deliver } from "./composer-captures.js";
import { pageLabels } from "./labels.js";

export interface CaptureButtonProps {
  /** Gets the masked picture. Without it the picture is attached, and a message that is sent meanwhile waits for it. */
  onCapture?: (file: File) => unknown;
}

type Captures = typeof import("./composer-captures.js");

/**
 * Lets the person choose a part of the page to capture, and black out the captures in the composer.
 * It shows only while the screenshot tool is mounted.
 */
export function CaptureButton({ onCapture }: CaptureButtonProps): ReactNode {
  const engine = useCopilotEngine();
  const labels = useLabels(pageLabels);
  const focusComposer = useFocusComposer();
  // A host's own tool of the same name has no `options`.
  const options = (): ScreenshotTool["options"] | undefined =>
    (engine.tools.get(SCREENSHOT_TOOL) as ScreenshotTool | undefined)?.options;
  const isOffered = useOfferedTool(SCREENSHOT_TOOL, () => Boolean(options()));
  const captures = useCopilotState((state) => state.attachments).filter(({ name = "" }) =>
    /^(blacked-out-)?screenshot\.(png|jpeg)$/.test(name),
  );
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<CopilotError>();
  const [editing, setEditing] = useState<{ Editor: Captures["CaptureEditor"]; doubt?: Doubt }>();
  const toolbarButton = useRef<HTMLButtonElement>(null);
  const running = useRef<AbortController>(undefined);
  useEffect(() => () => running.current?.abort(), []);
  // An error goes when the person types on.
  useEffect(
    () =>
      error ? engine.store.subscribe((now, before) => now.draft !== before.draft && setError(undefined)) : undefined,
    [engine, error],
  );

  // A failure is shown here, beside the button, so the composer is just given no file.
  const deliver: Deliver = async (file) =>
    onCapture ? onCapture(await file) : engine.attach(file.then(Array.of<File>, () => []));

  async function run(work: (captures: Captures) => unknown): Promise<void> {
    if (busy) return;
    setBusy(true);
    setError(undefined);
    try {
      await work(await import("./composer-captures.js"));
    } catch (thrown) {
      setError(toCopilotError(thrown, "capture_failed"));
    } finally {
      setBusy(false);
    }
  }

  async function take({ pickTarget, attachCapture, CaptureEditor }: Captures): Promise<void> {
    running.current = new AbortController();
    const target = await pickTarget({ hint: labels.captureHint, cancel: labels.cancel }, running.current.signal);
    const settings = options();
    if (!target || !settings) return toolbarButton.current?.focus();
    focusComposer();
    const doubt = await attachCapture(engine, deliver, { ...settings, ...target });
    if (doubt) setEditing({ Editor: CaptureEditor, doubt });
  }

  if (!isOffered) return null;
  return (
    <>
      <IconButton
        icon="capture"
        ref={toolbarButton}
        label={labels.capture}
        aria-disabled={busy}
        onClick={() => run(take)}
      />
      {captures.length > 0 && (
        <Button
          className="sl-black-out"
          onClick={() => run(({ CaptureEditor }) => setEditing({ Editor: CaptureEditor }))}
        >
          {labels.blackOut}
        </Button>
      )}
      {editing && (
        <editing.Editor
          captures={captures}
          deliver={deliver}
          doubt={editing.doubt}
          onClose={(failure) => {
            setEditing(undefined);
            setError(failure);
            focusComposer();
          }}
        />
      )}
      {error && (
        <span className="sl-capture-error" role="alert">
          {labels.error(error)}
        </span>
      )}
    </>
  );
}
