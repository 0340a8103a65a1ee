import { type ClipboardEvent, type ReactNode, useRef } from "react";
import { useCopilotEngine, useCopilotState } from "../hooks/use-copilot.js";
import { CaptureButton } from "../page/capture-button.js";
import { useChatRefs, useFocusComposer } from "./chat-refs.js";
import { FileView } from "./files.js";
import { IconButton } from "./icon.js";
import { fieldKeys, isRepeatClick } from "./keys.js";
import { useLabels } from "./labels.js";
import { Notice } from "./notice.js";
import { TextBox } from "./text-box.js";

/** The text box, with attachments and the messages that wait for the reply to end. */
export function ChatComposer(): ReactNode {
  const engine = useCopilotEngine();
  const labels = useLabels();
  const draft = useCopilotState((state) => state.draft);
  const attachments = useCopilotState((state) => state.attachments);
  const refusals = useCopilotState((state) => state.attachmentErrors);
  const queue = useCopilotState((state) => state.queue);
  const running = useCopilotState((state) => state.status === "running");
  const focusComposer = useFocusComposer();
  const { textBox } = useChatRefs();
  const picker = useRef<HTMLInputElement>(null);
  const canSend = Boolean(draft.trim() || attachments.length);

  const thenType = (action: () => unknown) => (): void => {
    focusComposer();
    action();
  };
  const send = thenType(() => canSend && engine.send());
  const stop = thenType(engine.stop);

  function onPaste(event: ClipboardEvent): void {
    const { files, types } = event.clipboardData;
    // Office programs put a picture of the copied cells or words beside the text itself.
    if (!files.length || (types.includes("text/html") && types.includes("text/plain"))) return;
    event.preventDefault();
    void engine.attach([...files]);
  }

  return (
    <div className="sl-composer">
      <div className="sl-pending">
        {queue.map(({ id, text, files }) => (
          <div className="sl-queued" key={id}>
            <span className="sl-queued-tag">{labels.queued}</span>
            <bdi className="sl-clip">{text || files.map((file) => file.name).join(", ")}</bdi>
            <IconButton icon="edit" label={labels.unqueue} onClick={thenType(() => engine.unqueue(id))} />
          </div>
        ))}
        {refusals.length > 0 && <Notice tone="error" text={refusals.map(labels.error).join("\n")} />}
      </div>
      <div className="sl-box">
        {attachments.length > 0 && (
          <div className="sl-files">
            {attachments.map((file) => (
              <div className="sl-attachment" key={file.id}>
                <FileView file={file} />
                <IconButton
                  icon="close"
                  label={labels.remove(file.name ?? labels.file)}
                  onClick={thenType(() => file.id && engine.detach(file.id))}
                />
              </div>
            ))}
          </div>
        )}
        <TextBox
          ref={textBox}
          aria-label={labels.message}
          placeholder={labels.placeholder}
          enterKeyHint="send"
          value={draft}
          onChange={(event) => engine.setDraft(event.target.value)}
          onKeyDown={fieldKeys(send)}
          onPaste={onPaste}
        />
        <div className="sl-toolbar">
          <input
            className="sl-picker"
            ref={picker}
            type="file"
            multiple
            hidden
            onChange={({ target }) => {
              void engine.attach([...(target.files ?? [])]);
              // Or picking the same file again would not count as a change.
              target.value = "";
            }}
          />
          <IconButton icon="clip" label={labels.attach} onClick={() => picker.current?.click()} />
          <CaptureButton onCapture={(file) => engine.attach([file])} />
          <span className="sl-spacer" />
          {running && (
            <IconButton
              icon="stop"
              className="sl-stop"
              label={labels.stop}
              onClick={(event) => isRepeatClick(event) || stop()}
            />
          )}
          {(canSend || !running) && (
            <IconButton
              icon="up"
              className="sl-primary sl-send"
              label={labels.send}
              disabled={!canSend}
              onClick={send}
            />
          )}
        </div>
      </div>
    </div>
  );
}
