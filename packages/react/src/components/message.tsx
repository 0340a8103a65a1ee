import { memo, type ReactNode, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { type AssistantMessage, type FinishReason, textOf, type UserMessage } from "#core/messages";
import { useCopilotEngine } from "../hooks/use-copilot.js";
import { Button } from "./button.js";
import { Files } from "./files.js";
import { Icon, IconButton } from "./icon.js";
import { fieldKeys, focusComposer } from "./keys.js";
import { type BaseLabels, useLabels } from "./labels.js";
import { BranchPicker, CopyButton, ReplyActions } from "./message-actions.js";
import { Notice } from "./notice.js";
import { ReplyText } from "./reply-text.js";
import { useSettings } from "./settings.js";
import { TextBox } from "./text-box.js";
import { ChatToolCall } from "./tool-call.js";

export interface ChatMessageProps {
  message: UserMessage | AssistantMessage;
  /** It is the last message of a turn that still runs. */
  live?: boolean;
  /** A reply that uses tools is several assistant messages. This is false for all but its last. */
  endsReply?: boolean;
  /** The first message of that reply, whose versions are the reply's. By default this one. */
  replyId?: string;
}

function Question({ message }: { message: UserMessage }): ReactNode {
  const engine = useCopilotEngine();
  const labels = useLabels();
  const row = useRef<HTMLDivElement>(null);
  const [edit, setEdit] = useState<string>();
  const text = textOf(message);
  const files = message.content.filter((part) => part.type !== "text");
  const canSave = Boolean(edit?.trim() || files.length);

  function cancel(): void {
    flushSync(() => setEdit(undefined));
    row.current?.querySelector<HTMLElement>(".sl-edit")?.focus();
  }

  function save(): void {
    if (edit === undefined || !canSave) return;
    focusComposer(row.current);
    setEdit(undefined);
    void engine.edit(message.id, edit);
  }

  return (
    <div className="sl-message" data-role="user" ref={row}>
      <Files files={files} />
      {edit !== undefined ? (
        <div className="sl-box sl-edit-box">
          <TextBox
            autoFocus
            aria-label={labels.editText}
            value={edit}
            onFocus={({ target }) => target.setSelectionRange(edit.length, edit.length)}
            onChange={(event) => setEdit(event.target.value)}
            onKeyDown={fieldKeys(save, cancel)}
          />
          <div className="sl-buttons">
            <Button onClick={cancel}>{labels.cancel}</Button>
            <Button className="sl-primary" disabled={!canSave} onClick={save}>
              {labels.save}
            </Button>
          </div>
        </div>
      ) : (
        <>
          {text && (
            <div className="sl-bubble" dir="auto">
              {text}
            </div>
          )}
          <div className="sl-actions">
            <CopyButton text={() => text} />
            <IconButton icon="edit" className="sl-edit" label={labels.edit} onClick={() => setEdit(text)} />
            <BranchPicker messageId={message.id} />
          </div>
        </>
      )}
    </div>
  );
}

function Reasoning({ text, streaming }: { text: string; streaming: boolean }): ReactNode {
  const labels = useLabels();
  const [open, setOpen] = useState(false);
  return (
    <details className="sl-reasoning" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary className="sl-summary">
        {streaming ? labels.thinking : labels.reasoning}
        <Icon name="more" />
      </summary>
      {open && <ReplyText text={text} streaming={streaming} />}
    </details>
  );
}

function endingOf(reason: FinishReason | undefined, labels: BaseLabels): string | undefined {
  if (!reason) return labels.interrupted;
  const endings: Partial<Record<FinishReason, string>> = {
    length: labels.cutOff,
    refusal: labels.refused,
    stopped: labels.stopped,
  };
  return endings[reason];
}

function Step({
  message,
  live,
  endsReply = true,
  replyId = message.id,
}: ChatMessageProps & { message: AssistantMessage }): ReactNode {
  const labels = useLabels();
  const { ToolCall = ChatToolCall } = useSettings();
  const { id, content, finishReason, unreadable } = message;
  const streaming = Boolean(live && !finishReason);
  const ending = unreadable ? labels.unreadable : !streaming && endingOf(finishReason, labels);
  return (
    <div className="sl-message" data-role="assistant" data-streaming={streaming || undefined}>
      {id !== replyId && <BranchPicker messageId={id} />}
      {!unreadable &&
        content.map((part, at) => {
          const key = `${id}:${at}`;
          if (part.type === "tool-call") return <ToolCall key={key} stepId={id} part={part} />;
          const Text = part.type === "text" ? ReplyText : Reasoning;
          return part.text && <Text key={key} text={part.text} streaming={streaming && at === content.length - 1} />;
        })}
      {ending && <Notice text={ending} />}
      {endsReply && !live && (
        <div className="sl-actions">
          <BranchPicker messageId={replyId} />
          <ReplyActions message={message} />
        </div>
      )}
    </div>
  );
}

export const ChatMessage = memo(function ChatMessage({ message, ...place }: ChatMessageProps): ReactNode {
  return message.role === "user" ? <Question message={message} /> : <Step message={message} {...place} />;
});
