import { forwardRef, type ReactNode, useState } from "react";
import { flushSync } from "react-dom";
import { ChatComposer } from "../composer/composer.js";
import { useLabels } from "../labels/labels.js";
import { useFocusComposer } from "../root/chat-refs.js";
import { ChatRoot, type ChatRootProps } from "../root/root.js";
import { useSettings } from "../root/settings.js";
import { ChatThreadList } from "../threads/thread-list.js";
import { ChatTranscript } from "../transcript/transcript.js";
import { ChatFrame } from "./frame.js";
import { ChatHeader } from "./header.js";
import { ChatStorageAlert } from "./storage-alert.js";

/** The parts, as every form of the chat arranges them. */
export function ChatBody({ onClose }: { onClose?: () => void }): ReactNode {
  const { Header = ChatHeader, Composer = ChatComposer } = useSettings();
  const [historyOpen, setHistoryOpen] = useState(false);
  const focusComposer = useFocusComposer();

  function showHistory(open: boolean): void {
    // The text box can take the focus only once it is shown.
    flushSync(() => setHistoryOpen(open));
    if (!open) focusComposer();
  }

  return (
    <ChatFrame>
      <Header historyOpen={historyOpen} onHistoryOpenChange={showHistory} onClose={onClose} />
      <ChatStorageAlert />
      {historyOpen && <ChatThreadList onDone={() => showHistory(false)} />}
      <div className="sl-conversation" hidden={historyOpen}>
        <ChatTranscript />
        <Composer />
      </div>
    </ChatFrame>
  );
}

function InlineChat(): ReactNode {
  return (
    <section className="sl-inline" aria-label={useLabels().title}>
      <ChatBody />
    </section>
  );
}

/** The chat in the flow of the page. It fills its parent. */
export const CopilotChat = /* @__PURE__ */ forwardRef<HTMLDivElement, Omit<ChatRootProps, "children">>(
  function CopilotChat({ className = "", ...props }, ref): ReactNode {
    return (
      <ChatRoot {...props} className={`sl-fill ${className}`} ref={ref}>
        <InlineChat />
      </ChatRoot>
    );
  },
);
