import { forwardRef, type HTMLAttributes, type ReactNode } from "react";
import { useCopilotEngine } from "../../hooks/use-copilot.js";
import { Icon, IconButton } from "../controls/icon.js";
import { fieldKeys } from "../controls/keys.js";
import { useLabels } from "../labels/labels.js";
import { useFocusComposer } from "../root/chat-refs.js";
import { chatLabels } from "./labels.js";

export interface ChatHeaderProps extends Omit<HTMLAttributes<HTMLDivElement>, "children"> {
  historyOpen?: boolean;
  /** Adds the button that shows the thread list. */
  onHistoryOpenChange?: (open: boolean) => void;
  /** Adds the button that closes the chat. */
  onClose?: () => void;
}

export const ChatHeader = /* @__PURE__ */ forwardRef<HTMLDivElement, ChatHeaderProps>(function ChatHeader(
  { historyOpen = false, onHistoryOpenChange, onClose, className = "", ...props },
  ref,
): ReactNode {
  const engine = useCopilotEngine();
  const labels = useLabels(chatLabels);
  const focusComposer = useFocusComposer();
  return (
    <div {...props} className={`sl-header ${className}`} ref={ref}>
      <span className="sl-mark">
        <Icon name="spark" />
      </span>
      <span className="sl-title sl-clip">{labels.title}</span>
      <IconButton
        icon="plus"
        label={labels.newChat}
        onClick={() => {
          void engine.newThread();
          if (historyOpen) onHistoryOpenChange?.(false);
          focusComposer();
        }}
      />
      {onHistoryOpenChange && (
        <IconButton
          icon="clock"
          label={labels.history}
          aria-expanded={historyOpen}
          data-escape={historyOpen ? "" : undefined}
          onClick={() => onHistoryOpenChange(!historyOpen)}
          onKeyDown={historyOpen ? fieldKeys(undefined, () => onHistoryOpenChange(false)) : undefined}
        />
      )}
      {onClose && <IconButton icon="close" label={labels.close} onClick={onClose} />}
    </div>
  );
});
