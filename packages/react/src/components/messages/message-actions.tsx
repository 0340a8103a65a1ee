import { type ReactNode, useState } from "react";
import { flushSync } from "react-dom";
import { type AssistantMessage, textOf } from "#core/messages";
import { useCopilotEngine, useCopilotState } from "../../hooks/use-copilot.js";
import { useCopy } from "../../hooks/use-copy.js";
import { ChatButton, IconButton } from "../controls/icon.js";
import { useLabels } from "../labels/labels.js";
import { useThenType } from "../root/chat-refs.js";
import { type Feedback, useSettings } from "../root/settings.js";
import { replyText } from "../transcript/announcer.js";
import { messageLabels } from "./labels.js";

export function CopyButton({ text }: { text: () => string }): ReactNode {
  const labels = useLabels(messageLabels);
  const { outcome, copy } = useCopy(text);
  const icon = outcome === "copied" ? "check" : outcome ? "alert" : "copy";
  return <IconButton icon={icon} label={labels[outcome ?? "copy"]} onClick={copy} />;
}

export function BranchPicker({ messageId }: { messageId: string }): ReactNode {
  const engine = useCopilotEngine();
  const labels = useLabels(messageLabels);
  const versions = useCopilotState((state) => state.branches.get(messageId));
  const running = useCopilotState((state) => state.branches.has(messageId) && state.status === "running");
  if (!versions) return null;
  const at = versions.indexOf(messageId);

  // The switch replaces this picker. The focus moves to the new one, which also brings it into view.
  function show(id: string, button: HTMLElement): void {
    const log = button.closest<HTMLElement>(".sl-log");
    flushSync(() => engine.switchBranch(id));
    const pickers = [...(log?.querySelectorAll<HTMLElement>(".sl-branches") ?? [])];
    const buttons = pickers.find((picker) => picker.dataset.shown === id)?.querySelectorAll("button");
    ([...(buttons ?? [])].find(({ title }) => title === button.title) ?? log)?.focus();
  }

  // `aria-disabled`, because a disabled button would drop the focus at either end.
  const arrow = (className: string, label: string, id: string | undefined): ReactNode => (
    <ChatButton
      label={label}
      aria-disabled={!id || running}
      onClick={(event) => id && !running && show(id, event.currentTarget)}
    >
      <span className={className} />
    </ChatButton>
  );
  return (
    <span className="sl-branches" data-shown={messageId}>
      {arrow("sl-previous", labels.previousVersion, versions[at - 1])}
      <bdi className="sl-version">{labels.version(at + 1, versions.length)}</bdi>
      {arrow("sl-next", labels.nextVersion, versions[at + 1])}
    </span>
  );
}

export function ReplyActions({ message }: { message: AssistantMessage }): ReactNode {
  const { store, regenerate, notes } = useCopilotEngine();
  const thenType = useThenType();
  const labels = useLabels(messageLabels);
  const { onFeedback } = useSettings();
  const note = `rating:${message.id}`;
  const [chosen, setChosen] = useState<Feedback["rating"]>();
  const rated = chosen ?? notes.get(note);
  const waiting = useCopilotState((state) => state.tickets.some((ticket) => ticket.stepId === message.id));
  // A greeting from `initialMessages` answers nothing, so it cannot be asked for again.
  const isAnswer = useCopilotState(
    ({ messages }) => messages.find(({ id, role }) => role === "user" || id === message.id)?.role === "user",
  );
  if (waiting) return null;

  function wholeReply(): string {
    const { messages } = store.getState();
    return replyText(
      messages,
      messages.findIndex(({ id }) => id === message.id),
    );
  }

  const thumb = (rating: Feedback["rating"], label: string): ReactNode => (
    <IconButton
      icon="thumb"
      className={`sl-thumb-${rating}`}
      label={label}
      aria-pressed={rated === rating}
      onClick={() => {
        if (rated === rating) return;
        setChosen(rating);
        notes.set(note, rating);
        onFeedback?.({ rating, message, threadId: store.getState().threadId });
      }}
    />
  );

  return (
    <>
      {textOf(message) && <CopyButton text={wholeReply} />}
      {isAnswer && (
        <IconButton icon="again" label={labels.regenerate} onClick={thenType(() => regenerate(message.id))} />
      )}
      {onFeedback && thumb("up", labels.goodReply)}
      {onFeedback && thumb("down", labels.badReply)}
    </>
  );
}
