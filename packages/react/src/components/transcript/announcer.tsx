import { type ReactNode, useEffect, useState } from "react";
import type { ChatState } from "#client/internal";
import { textOf, toolCallsOf } from "#core/messages";
import { useCopilotEngine } from "../../hooks/use-copilot.js";
import { useWaiting } from "../../hooks/use-waiting.js";
import { chatLabels } from "../chat/labels.js";
import { useLabels } from "../labels/labels.js";
import { replyStart } from "./rows.js";

/** Long enough for a screen reader to pick it up. After that it would only be a second copy to stumble on. */
const SHOWN_MS = 3000;

/** The text of the steps that end at this index, back to the person's message. */
export function replyText(messages: ChatState["messages"], end: number): string {
  return messages
    .slice(replyStart(messages, end), end + 1)
    .map((message) => (message.role === "assistant" ? textOf(message) : ""))
    .filter(Boolean)
    .join("\n\n");
}

/** Speaks each reply once, when it is finished. The log itself is silent, or it would be read out token by token. */
export function Announcer(): ReactNode {
  const { store } = useCopilotEngine();
  const labels = useLabels(chatLabels);
  const waiting = useWaiting();
  const [spoken, setSpoken] = useState<{ id: string; text: string }>();

  useEffect(
    () =>
      store.subscribe((state, before) => {
        if (before.status !== "running" || state.threadId !== before.threadId) return;
        // A queued message starts the next turn with no pause, so the reply may by now be the last but one.
        const end = state.messages.length - (state.messages.at(-1)?.role === "user" ? 2 : 1);
        const step = state.messages[end];
        if (step?.role !== "assistant" || !step.finishReason || toolCallsOf(step).length) return;
        if (step.finishReason === "stopped") return;
        const earlier = before.messages[end];
        if (earlier?.role === "assistant" && earlier.id === step.id && earlier.finishReason) return;
        setSpoken({ id: step.id, text: replyText(state.messages, end).replace(/\*\*|[`|]|^#+ /gm, "") });
      }),
    [store],
  );

  useEffect(() => {
    if (!spoken) return;
    const timer = setTimeout(setSpoken, SHOWN_MS, undefined);
    return () => clearTimeout(timer);
  }, [spoken]);

  return (
    <div className="sl-unseen" aria-live="polite">
      {spoken && (
        <div className="sl-spoken" key={spoken.id}>
          {spoken.text}
        </div>
      )}
      {waiting && <div className="sl-spoken">{labels.needsAnswer}</div>}
    </div>
  );
}
