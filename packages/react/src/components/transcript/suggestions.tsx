import type { ReactNode } from "react";
import { useShallow } from "zustand/react/shallow";
import { textOf } from "#core/messages";
import { useFollowUps } from "../../hooks/use-assist.js";
import { useCopilotEngine, useCopilotState } from "../../hooks/use-copilot.js";
import { usePageSuggestions } from "../../hooks/use-suggestions.js";
import { Button } from "../controls/button.js";
import { useThenType } from "../root/chat-refs.js";

/** More would push the reply out of view. */
const MAX_AFTER_REPLY = 4;

/** How far back a prompt counts as just asked. */
const RECENT_MESSAGES = 30;

export function Suggestion({ text }: { text: string }): ReactNode {
  const engine = useCopilotEngine();
  const thenType = useThenType();
  return (
    <Button className="sl-suggestion" dir="auto" onClick={thenType(() => engine.send(text))}>
      {text}
      <span className="sl-next" />
    </Button>
  );
}

/** Follow-ups, and the page's prompts that have not just been asked, once nothing else wants the person's attention. */
export function NextPrompts(): ReactNode {
  const offered = [...new Set([...useFollowUps(), ...usePageSuggestions()])];
  const prompts = useCopilotState(
    useShallow(({ status, messages, error, tickets, canContinue }) => {
      if (status !== "idle" || !messages.length || error || tickets.length || canContinue) return [];
      const asked = messages.slice(-RECENT_MESSAGES).map((message) => message.role === "user" && textOf(message));
      return offered.filter((text) => !asked.includes(text)).slice(0, MAX_AFTER_REPLY);
    }),
  );
  if (!prompts.length) return null;
  return (
    <div className="sl-next-prompts">
      {prompts.map((text) => (
        <Suggestion key={text} text={text} />
      ))}
    </div>
  );
}
