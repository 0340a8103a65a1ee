import { type ReactNode, type RefObject, useId, useRef, useState } from "react";
import { flushSync } from "react-dom";
import type { ThreadInfo } from "#core/messages";
import { useCopilotEngine, useCopilotState } from "../../hooks/use-copilot.js";
import { Button } from "../controls/button.js";
import { IconButton } from "../controls/icon.js";
import { fieldKeys } from "../controls/keys.js";
import { useLabels } from "../labels/labels.js";
import { threadLabels } from "./labels.js";

interface ThreadRowProps {
  thread: ThreadInfo;
  /** Shows the failure, if the action has one. */
  attempt: (action: Promise<unknown>) => void;
  /** Takes the focus when the last row is deleted. */
  search: RefObject<HTMLElement | null>;
  onPicked?: () => void;
}

export function ThreadRow({ thread, attempt, search, onPicked }: ThreadRowProps): ReactNode {
  const engine = useCopilotEngine();
  const labels = useLabels(threadLabels);
  const current = useCopilotState((state) => state.threadId === thread.id);
  const [mode, setMode] = useState<"rename" | "delete">();
  const [title, setTitle] = useState("");
  const row = useRef<HTMLLIElement>(null);
  const titleId = useId();

  function finish(): void {
    flushSync(() => setMode(undefined));
    row.current?.querySelector("button")?.focus();
  }

  function rename(): void {
    if (title.trim()) attempt(engine.renameThread(thread.id, title.trim()));
    finish();
  }

  function remove(): void {
    const neighbour = row.current?.nextElementSibling ?? row.current?.previousElementSibling;
    (neighbour?.querySelector<HTMLElement>("button, input") ?? search.current)?.focus();
    attempt(engine.deleteThread(thread.id));
  }

  return (
    <li
      className="sl-thread"
      ref={row}
      data-mode={mode}
      data-escape={mode && ""}
      onKeyDown={fieldKeys(undefined, mode && finish)}
    >
      {mode === "rename" ? (
        <>
          <input
            className="sl-field"
            // biome-ignore lint/a11y/noAutofocus: it takes the place of the button that the person just pressed
            autoFocus
            aria-label={labels.threadTitle}
            maxLength={200}
            value={title}
            onFocus={(event) => event.target.select()}
            onChange={(event) => setTitle(event.target.value)}
            onKeyDown={fieldKeys(rename)}
          />
          <IconButton icon="check" label={labels.save} onClick={rename} />
          <IconButton icon="close" label={labels.cancel} onClick={finish} />
        </>
      ) : mode === "delete" ? (
        <>
          <span className="sl-thread-text" id={titleId}>
            {labels.confirmDelete}
            <bdi className="sl-thread-time sl-clip">{thread.title}</bdi>
          </span>
          <Button className="sl-danger" aria-describedby={titleId} onClick={remove}>
            {labels.delete}
          </Button>
          <Button autoFocus aria-describedby={titleId} onClick={finish}>
            {labels.cancel}
          </Button>
        </>
      ) : (
        <>
          <button
            type="button"
            className="sl-thread-text"
            aria-current={current || undefined}
            onClick={() => {
              attempt(engine.switchThread(thread.id));
              onPicked?.();
            }}
          >
            <bdi className="sl-clip" id={titleId}>
              {thread.title || labels.untitled}
            </bdi>
            <bdi className="sl-thread-time">{labels.updated(thread.updatedAt, labels.locale)}</bdi>
          </button>
          <IconButton
            icon="edit"
            label={labels.rename}
            aria-describedby={titleId}
            onClick={() => {
              setTitle(thread.title);
              setMode("rename");
            }}
          />
          <IconButton icon="trash" label={labels.delete} aria-describedby={titleId} onClick={() => setMode("delete")} />
        </>
      )}
    </li>
  );
}
