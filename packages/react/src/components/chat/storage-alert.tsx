import { forwardRef, type HTMLAttributes, type ReactNode, useState } from "react";
import { type ErrorInfo, toCopilotError } from "#core/errors";
import { useCopilotEngine, useCopilotState } from "../../hooks/use-copilot.js";
import { Button } from "../controls/button.js";
import { Notice } from "../controls/notice.js";
import { useLabels } from "../labels/labels.js";
import { downloadThreads } from "../threads/download.js";
import { isChatUnreachable } from "../threads/unreachable.js";
import { chatLabels } from "./labels.js";

function Alert({ error }: { error: ErrorInfo }): ReactNode {
  const engine = useCopilotEngine();
  const labels = useLabels(chatLabels);
  const isUnreachable = useCopilotState(isChatUnreachable);
  const [failure, setFailure] = useState<ErrorInfo>();

  function attempt(action: Promise<void>): void {
    setFailure(undefined);
    action.catch((thrown) => setFailure(toCopilotError(thrown, "storage_failed")));
  }

  const retry = <Button onClick={() => attempt(engine.retryStorage())}>{labels.retry}</Button>;
  if (isUnreachable)
    return (
      <Notice tone="error" text={labels.chatUnreachable}>
        {retry}
      </Notice>
    );
  return (
    <Notice tone="error" title={labels.storageFailed} text={labels.error(failure ?? error)}>
      {retry}
      <Button onClick={() => attempt(downloadThreads(engine))}>{labels.export}</Button>
    </Notice>
  );
}

/** Stays for as long as something could not be saved or loaded. */
export const ChatStorageAlert = /* @__PURE__ */ forwardRef<
  HTMLDivElement,
  Omit<HTMLAttributes<HTMLDivElement>, "children">
>(function ChatStorageAlert({ className = "", ...props }, ref): ReactNode {
  const error = useCopilotState((state) => state.storageError);
  return (
    error && (
      <div {...props} className={`sl-banner ${className}`} ref={ref}>
        <Alert error={error} />
      </div>
    )
  );
});
