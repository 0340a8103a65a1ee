import { type ComponentProps, forwardRef, memo, type ReactNode, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { type AssistantMessage, type AssistantPart, type FinishReason, textOf, type UserMessage } from "#core/messages";
import { FeatureMarks } from "../../features/chat.js";
import { useCopilotEngine } from "../../hooks/use-copilot.js";
import { useByProducts } from "../by-products/use-by-products.js";
import { Button } from "../controls/button.js";
import { Icon, IconButton } from "../controls/icon.js";
import { fieldKeys } from "../controls/keys.js";
import { Notice } from "../controls/notice.js";
import { TextBox } from "../controls/text-box.js";
import { useLabels } from "../labels/labels.js";
import { useChunk } from "../loading/chunk.js";
import { useFocusComposer } from "../root/chat-refs.js";
import { type ChatMessageProps, useSettings } from "../root/settings.js";
import { ChatToolCall, toolChunk } from "../tools/tool-call.js";
import { Files } from "./files.js";
import { messageLabels } from "./labels.js";
import { BranchPicker, CopyButton, ReplyActions } from "./message-actions.js";
import { ReplyText } from "./reply-text.js";

/** What the host passed for the outermost element. */
type ElementProps = ComponentProps<"div">;

function UserMessageView({ message, element }: { message: UserMessage; element: ElementProps }): ReactNode {
  const engine = useCopilotEngine();
  const labels = useLabels(messageLabels);
  const focusComposer = useFocusComposer();
  const editButton = useRef<HTMLButtonElement>(null);
  const [edit, setEdit] = useState<string>();
  const text = textOf(message);
  const files = message.content.filter((part) => part.type !== "text");
  const canSave = Boolean(edit?.trim() || files.length);

  function cancel(): void {
    flushSync(() => setEdit(undefined));
    editButton.current?.focus();
  }

  function save(): void {
    if (edit === undefined || !canSave) return;
    focusComposer();
    setEdit(undefined);
    void engine.edit(message.id, edit);
  }

  return (
    <div {...element} data-role="user">
      <FeatureMarks message={message} place="before" />
      <Files files={files} />
      {edit !== undefined ? (
        <div className="sl-box sl-edit-box" data-escape="">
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
          <FeatureMarks message={message} place="after" />
          <div className="sl-actions">
            <CopyButton text={() => text} />
            <IconButton
              icon="edit"
              className="sl-edit"
              ref={editButton}
              label={labels.edit}
              onClick={() => setEdit(text)}
            />
            <BranchPicker messageId={message.id} />
          </div>
        </>
      )}
    </div>
  );
}

function Reasoning({ text, streaming }: { text: string; streaming: boolean }): ReactNode {
  const labels = useLabels(messageLabels);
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

function endingOf(reason: FinishReason | undefined, labels: typeof messageLabels): string | undefined {
  if (!reason) return labels.interrupted;
  const endings: Partial<Record<FinishReason, string>> = {
    length: labels.cutOff,
    refusal: labels.refused,
    stopped: labels.stopped,
  };
  return endings[reason];
}

interface StepProps extends Pick<ChatMessageProps, "live" | "endsReply" | "replyId"> {
  message: AssistantMessage;
  element: ElementProps;
}

function Step({ message, live, endsReply = true, replyId = message.id, element }: StepProps): ReactNode {
  const labels = useLabels(messageLabels);
  const { ToolCall = ChatToolCall, Message } = useSettings();
  const { id, content, finishReason, unreadable } = message;
  const hasCalls = content.some((part) => part.type === "tool-call");
  const tools = useChunk(toolChunk, hasCalls);
  // A host's own parts may leave out the call that draws the line for opening a group.
  const Fold = hasCalls && ToolCall === ChatToolCall && !Message ? tools?.Fold : undefined;
  const streaming = Boolean(live && !finishReason);
  const showParts = useByProducts(message, streaming);
  const isEmpty = id === replyId && !message.byProducts && !message.files && !hasCalls && !textOf(message).trim();
  const brokeOff = !streaming && endingOf(finishReason, labels);
  const ending = unreadable ? labels.unreadable : brokeOff || (!streaming && isEmpty && labels.emptyReply);

  function show(part: AssistantPart, at: number): ReactNode {
    const key = `${id}:${at}`;
    const isLast = at === content.length - 1;
    if (part.type !== "tool-call" && !part.text.trim()) return null;
    if (part.type === "text") {
      return (
        <ReplyText key={key} text={part.text} streaming={streaming && isLast} cutShort={Boolean(brokeOff) && isLast} />
      );
    }
    const work =
      part.type === "tool-call" ? (
        <ToolCall key={key} stepId={id} part={part} />
      ) : (
        <Reasoning key={key} text={part.text} streaming={streaming && isLast} />
      );
    return Fold ? (
      <Fold key={key} stepId={id} at={at}>
        {work}
      </Fold>
    ) : (
      work
    );
  }

  return (
    <div {...element} data-role="assistant" data-streaming={streaming || undefined} data-calls={hasCalls || undefined}>
      <FeatureMarks message={message} place="before" />
      {id !== replyId && <BranchPicker messageId={id} />}
      {!unreadable && showParts(show)}
      <FeatureMarks message={message} place="after" />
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

export const ChatMessage = /* @__PURE__ */ memo(
  /* @__PURE__ */ forwardRef<HTMLDivElement, ChatMessageProps>(function ChatMessage(
    { message, live, endsReply, replyId, className = "", ...props },
    ref,
  ): ReactNode {
    const element = { ...props, ref, className: `sl-message ${className}` };
    if (message.role === "user") return <UserMessageView message={message} element={element} />;
    return <Step message={message} live={live} endsReply={endsReply} replyId={replyId} element={element} />;
  }),
);
