import { type ReactNode, useState } from "react";
import type { ChatState, Copilot } from "#client/internal";
import { filesOf, partsOf } from "#core/files/file-parts";
import type { AssistantMessage, UserMessage } from "#core/messages";
import { callKey, type FilePart, type Message, textOf, toolCallsOf } from "#core/messages";
import { cutRange, cuttableTexts } from "#core/projection/in-request";
import { uncovered } from "#core/projection/left-out";
import { useCopilotEngine, useCopilotState } from "../../hooks/use-copilot.js";
import { Button } from "../controls/button.js";
import { Icon } from "../controls/icon.js";
import { useLabels } from "../labels/labels.js";
import { useThenType } from "../root/chat-refs.js";
import { longChatLabels } from "./labels.js";

export interface MarksProps {
  message: UserMessage | AssistantMessage;
}

/** Before a message: a summary, and where the request begins. */
export function Dividers({ message }: MarksProps): ReactNode {
  const engine = useCopilotEngine();
  const labels = useLabels(longChatLabels);
  const [open, setOpen] = useState(false);
  const beginsRequest = useCopilotState(({ omit }) => omit?.turnsBefore === message.id);
  const followsBatch = useCopilotState(
    ({ leftOut, results }) =>
      leftOut?.supersededBy !== undefined &&
      message.role === "assistant" &&
      message.parentId === (results.get(leftOut.supersededBy)?.parentId ?? leftOut.supersededBy),
  );
  const summary = message.role === "assistant" ? message.summary : undefined;

  function bringBackTurns(): Promise<void> | void {
    const { messages } = engine.store.getState();
    const start = messages.findIndex(({ id }) => id === message.id);
    engine.restoreOmitted("turns");
    // A summary that was made without them has taken their place for good.
    if (messages.length - uncovered(messages).length < start) return;
    const said = messages
      .slice(0, start)
      .flatMap((each) => (each.role === "tool" ? [] : `${each.role}: ${textOf(each)}`));
    return attachText(engine, said, labels.leftOutText);
  }

  return (
    <>
      {beginsRequest && <Mark divides text={labels.turnsLeftOut} bringBack={bringBackTurns} />}
      {followsBatch && !summary && <Mark divides text={labels.viewsLeftOut} />}
      {summary && (
        <details className="sl-chat-summary" onToggle={(event) => setOpen(event.currentTarget.open)}>
          <summary className="sl-summary sl-divider">
            {labels.summarized}
            <Icon name="more" />
          </summary>
          {open && (
            <div className="sl-chat-summary-body">
              <div className="sl-left-out">{labels.summaryNote}</div>
              <div className="sl-plain" dir="auto">
                {summary.text}
              </div>
            </div>
          )}
        </details>
      )}
    </>
  );
}

/** After a message: what the request leaves out of it. A step's results are shown inside it, so their marks are its own. */
export function LeftOutParts({ message }: MarksProps): ReactNode {
  if (message.role === "user") return <LeftOutOf message={message} />;
  return toolCallsOf(message).map(({ toolCallId }) => (
    <LeftOutOfResult key={toolCallId} resultKey={callKey(message.id, toolCallId)} />
  ));
}

function LeftOutOfResult({ resultKey }: { resultKey: string }): ReactNode {
  const result = useCopilotState(({ results }) => results.get(resultKey));
  return result && <LeftOutOf message={result} />;
}

function LeftOutOf({ message }: { message: Message }): ReactNode {
  const engine = useCopilotEngine();
  const labels = useLabels(longChatLabels);
  const files = filesOf(message);
  const keep = useCopilotState(({ leftOut }) => leftOut?.cuts?.find(({ id }) => id === message.id)?.keep);
  const unsent = useCopilotState(({ leftOut }) => leftOut?.files?.find(({ id }) => id === message.id));
  const isOmitted = useCopilotState((state) => files.length > 0 && isWithoutFiles(state, message));
  const nameOf = (file: FilePart): string => file.name ?? (file.type === "image" ? labels.image : labels.file);

  async function bringBackText(kept: number): Promise<void> {
    const documents = files.filter(({ mediaType }) => mediaType === "text/plain");
    const inFiles = await Promise.all(documents.map(async (file) => (await engine.loadFile(file))?.text() ?? ""));
    const long = [...cuttableTexts(message), ...inFiles].filter(({ length }) => length > kept);
    // With some text on either side, so that no line is parted.
    const middles = long.map((text) => text.slice(...cutRange(text.length, Math.max(kept - 1200, 0))));
    await attachText(engine, middles, labels.leftOutText);
  }

  async function bringBackFile(file: FilePart): Promise<void> {
    if (isOmitted) return engine.restoreOmitted("files");
    const bytes = await engine.loadFile(file);
    // An empty file is refused, with a notice.
    await engine.attach([new File(bytes ? [bytes] : [], nameOf(file), { type: file.mediaType })]);
  }

  return (
    <>
      {keep !== undefined && <Mark text={labels.textCut} bringBack={() => bringBackText(keep)} />}
      {files
        .filter((file) => isOmitted || unsent?.parts.includes(partsOf(message).indexOf(file)))
        .map((file) => (
          <Mark
            key={files.indexOf(file)}
            text={labels.fileLeftOut(nameOf(file))}
            bringBack={() => bringBackFile(file)}
          />
        ))}
    </>
  );
}

interface MarkProps {
  text: string;
  divides?: boolean;
  bringBack?: () => Promise<void> | void;
}

function Mark({ text, divides, bringBack }: MarkProps): ReactNode {
  const labels = useLabels(longChatLabels);
  const thenType = useThenType();
  return (
    <div className={divides ? "sl-left-out sl-divider" : "sl-left-out"}>
      <span>
        {text} {bringBack && <Button onClick={thenType(bringBack)}>{labels.bringBack}</Button>}
      </span>
    </div>
  );
}

function attachText(engine: Copilot, texts: string[], name: string): Promise<void> {
  return engine.attach([new File([texts.join("\n\n")], `${name}.txt`, { type: "text/plain" })]);
}

function isWithoutFiles({ omit, messages }: ChatState, message: Message): boolean {
  const placeOfId = (wanted?: string): number => messages.findLastIndex(({ id }) => id === wanted);
  return omit?.filesThrough !== undefined && placeOfId(message.id) <= placeOfId(omit.filesThrough);
}
