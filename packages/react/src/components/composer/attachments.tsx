import { type ReactNode, useEffect, useRef } from "react";
import { useCopilotEngine, useCopilotState } from "../../hooks/use-copilot.js";
import { IconButton } from "../controls/icon.js";
import { useLabels } from "../labels/labels.js";
import { FileView } from "../messages/files.js";
import { useThenType } from "../root/chat-refs.js";
import { DoubtfulWords } from "./doubtful-words.js";
import { composerLabels } from "./labels.js";

/** What will go with the draft: its files, those still being read, and the app's records. */
export function Attachments(): ReactNode {
  const engine = useCopilotEngine();
  const labels = useLabels(composerLabels);
  const thenType = useThenType();
  const files = useCopilotState((state) => state.attachments);
  const context = useCopilotState((state) => state.draftContext);
  const attaching = useCopilotState((state) => state.attaching > 0);
  const list = useRef<HTMLDivElement>(null);
  // biome-ignore lint/correctness/useExhaustiveDependencies: the newest must be in view
  useEffect(
    () => void list.current?.scrollTo({ top: list.current.scrollHeight }),
    [files.length, context.length, attaching],
  );
  if (!files.length && !context.length && !attaching) return null;

  const removeButton = (name: string, remove: () => unknown): ReactNode => (
    <IconButton icon="close" label={labels.remove(name)} onClick={thenType(remove)} />
  );
  return (
    <div className="sl-files" ref={list}>
      {context.map((entry) => (
        <div className="sl-attachment" data-kind="context" key={`${entry.description}\n${entry.value}`}>
          <span className="sl-chip">
            <bdi className="sl-clip">{entry.description}</bdi>
          </span>
          {removeButton(entry.description, () => engine.removeDraftContext(entry))}
        </div>
      ))}
      {files.map((file) => (
        <div className="sl-attachment" key={file.id}>
          <FileView file={file} />
          {removeButton(file.name ?? labels.file, () => file.id && engine.detach(file.id))}
        </div>
      ))}
      {files.map((file) => (
        <DoubtfulWords file={file} key={file.id} />
      ))}
      {attaching && (
        <div className="sl-attachment" role="status">
          <span className="sl-chip">
            <span className="sl-spinner" />
            {labels.preparing}
          </span>
        </div>
      )}
    </div>
  );
}
