import { type ReactNode, useState } from "react";
import { useCopilotEngine, useCopilotState } from "../../hooks/use-copilot.js";
import { Button } from "../controls/button.js";
import { IconButton } from "../controls/icon.js";
import { Notice } from "../controls/notice.js";
import { useLabels } from "../labels/labels.js";
import { useThenType } from "../root/chat-refs.js";
import { composerLabels } from "./labels.js";

/** Something that the person tried in the composer, and that did not work. */
export interface Problem {
  text: string;
  retry?: () => void;
}

function Dismissible({ text, retry, dismiss }: Problem & { dismiss: () => void }): ReactNode {
  const labels = useLabels(composerLabels);
  const thenType = useThenType();
  return (
    <div className="sl-dismissible">
      <Notice tone="error" text={text}>
        {retry && <Button onClick={thenType(retry)}>{labels.retry}</Button>}
      </Notice>
      <IconButton icon="close" label={labels.dismiss} onClick={thenType(dismiss)} />
    </div>
  );
}

/** What stands above the text box: the messages that wait for the reply to end, and what went wrong. */
export function Pending({ problem, onDismiss }: { problem: Problem | undefined; onDismiss: () => void }): ReactNode {
  const engine = useCopilotEngine();
  const labels = useLabels(composerLabels);
  const thenType = useThenType();
  const queue = useCopilotState((state) => state.queue);
  const refusals = useCopilotState((state) => state.attachmentErrors);
  const [dismissed, setDismissed] = useState<typeof refusals>();

  return (
    <div className="sl-pending">
      {queue.map(({ id, text, files }) => (
        <div className="sl-queued" key={id}>
          <span className="sl-queued-tag">{labels.queued}</span>
          <bdi className="sl-clip">{text || files.map((file) => file.name).join(", ")}</bdi>
          <IconButton icon="edit" label={labels.unqueue} onClick={thenType(() => engine.unqueue(id))} />
        </div>
      ))}
      {refusals.length > 0 && refusals !== dismissed && (
        <Dismissible
          text={refusals.map((error) => labels.error(error)).join("\n")}
          dismiss={() => setDismissed(refusals)}
        />
      )}
      {problem && <Dismissible {...problem} dismiss={onDismiss} />}
    </div>
  );
}
