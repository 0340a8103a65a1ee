// biome-ignore-all lint/suspicious/noArrayIndexKey: changes are only ever appended

import { type ReactNode, useState } from "react";
import type { ToolCallStatus } from "#client/internal";
import { applyEdit, canUndo, type EditRecord, previewEdit, undoEdit } from "#client/state/edit-state";
import type { FieldChange } from "#client/state/merge";
import { type SharedState, sharedStateOf, stateToolName } from "#client/state/shared-state";
import type { Activity } from "#core/messages";
import { Button } from "../components/controls/button.js";
import { useLabels } from "../components/labels/labels.js";
import { useFocusComposer } from "../components/root/chat-refs.js";
import { CardFrame } from "../components/tools/card-frame.js";
import { toolLabels } from "../components/tools/labels.js";
import { Value } from "../components/tools/value.js";
import type { ToolCallProps } from "../hooks/tool-looks.js";
import { useCopilotEngine, useCopilotState } from "../hooks/use-copilot.js";
import { useOfferedTool } from "../hooks/use-tool.js";
import { stateLabels } from "./labels.js";

/** What the person did with a card. It is a note of the chat, so that a reload does not offer it again. */
type Outcome = { is: "undone" | "denied" | "failed" | "done"; changes?: FieldChange[]; refused?: FieldChange[] };

function useOutcome(id: string | undefined): [Outcome | undefined, (outcome: Outcome) => void] {
  const { notes } = useCopilotEngine();
  const focusComposer = useFocusComposer();
  const [outcome, setOutcome] = useState<Outcome>();
  function save(next: Outcome): void {
    focusComposer();
    notes.set(`state ${id}`, next);
    setOutcome(next);
  }
  return [outcome ?? (notes.get(`state ${id}`) as Outcome | undefined), save];
}

/** Undefined while no component shares it. */
function useShared(key: string): SharedState | undefined {
  return useOfferedTool(stateToolName(key), sharedStateOf);
}

/** A call of a shared state's tool. */
export function EditCard({ call }: { call: ToolCallProps }): ReactNode {
  const { store } = useCopilotEngine();
  const { toolName, toolCallId, args, status } = call;
  const key = toolName.slice(stateToolName("").length);
  const state = useShared(key);
  const preview =
    state && status === "waiting" && previewEdit(state, args.patch, toolCallId, store.getState().messages);
  const record = preview || (call.result as EditRecord | undefined);
  return <StateCard stateKey={key} status={preview === undefined && state ? "failed" : status} record={record} />;
}

/** What another agent did to its AG-UI state. */
export function AgentStateCard({ activity, streaming }: { activity: Activity; streaming: boolean }): ReactNode {
  const record = activity.output as EditRecord | undefined;
  const status =
    activity.status === "failed" ? "failed" : streaming ? "running" : record?.proposal ? "waiting" : "done";
  return <StateCard stateKey={activity.name} status={status} record={record} />;
}

interface StateCardProps {
  stateKey: string;
  status: ToolCallStatus;
  record: Partial<EditRecord> | undefined;
}

function StateCard({ stateKey, status: given, record = {} }: StateCardProps): ReactNode {
  const labels = useLabels(stateLabels);
  const words = useLabels(toolLabels);
  const state = useShared(stateKey);
  const { id, proposal } = record;
  // The agent may still be adding to its proposal.
  const isRunning = useCopilotState(({ status }) => status === "running");
  const [outcome, setOutcome] = useOutcome(id);
  const { changes = [], refused = [] } = { ...record, ...outcome };
  const isUndone = outcome?.is === "undone";
  const status = outcome?.is === "undone" ? "cancelled" : (outcome?.is ?? given);
  const nameOf = ({ path = [] }: FieldChange): string =>
    path.map((step) => (typeof step === "number" ? labels.stateItem(step + 1) : words.fieldName(step))).join(" › ") ||
    words.fieldName(stateKey);

  async function approve(): Promise<void> {
    if (!state || !id || !proposal) return;
    const made = await applyEdit(state, proposal, { id, changes: [], refused: [], told: "" }).catch(() => undefined);
    setOutcome(made ? { is: "done", changes: made.changes, refused: made.refused } : { is: "failed" });
  }

  async function undo(): Promise<void> {
    if (state && id && canUndo(id)) setOutcome({ is: "undone", changes, refused: await undoEdit(state, id) });
  }

  return (
    <CardFrame
      title={labels.stateChanges(words.fieldName(stateKey))}
      status={status}
      statusText={isUndone ? labels.stateUndone : undefined}
    >
      {changes.length > 0 && status !== "failed" && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        <ul className="sl-fields sl-changes" tabIndex={0}>
          {changes.map((change, at) => (
            <ChangeView key={at} change={change} name={nameOf(change)} />
          ))}
        </ul>
      )}
      {status === "failed" && <div className="sl-tool-error">{labels.stateInvalid}</div>}
      {status === "done" && !changes.length && <div className="sl-tool-error">{labels.stateUnchanged}</div>}
      {refused.length > 0 && (
        <div className="sl-tool-error" role="status">
          {labels.stateKept([...new Set(refused.map(nameOf))].join(", "))}
        </div>
      )}
      {status === "waiting" && proposal && !state && <div className="sl-tool-error">{words.toolElsewhere}</div>}
      {status === "waiting" && proposal && (
        <div className="sl-approval sl-buttons">
          <Button onClick={() => setOutcome({ is: "denied" })}>{words.deny}</Button>
          {state && (
            <Button className="sl-primary" disabled={isRunning} onClick={approve}>
              {words.approve}
            </Button>
          )}
        </div>
      )}
      {status === "done" && state && id && canUndo(id) && (
        <div className="sl-approval sl-buttons">
          <Button onClick={undo}>{labels.stateUndo}</Button>
        </div>
      )}
    </CardFrame>
  );
}

function ChangeView({ change, name }: { change: FieldChange; name: string }): ReactNode {
  const labels = useLabels(stateLabels);
  const { before, after, reordered } = change;
  const [oldWord, newWord] =
    before === undefined || after === undefined
      ? [labels.stateRemoved, labels.stateAdded]
      : [labels.stateBefore, labels.stateAfter];
  return (
    <li className="sl-change">
      <bdi className="sl-result-title">{name}</bdi>
      {reordered && <div className="sl-name">{labels.stateReordered}</div>}
      <dl className="sl-pairs">
        {[before, after].map(
          (value, at) =>
            value !== undefined && (
              <div className="sl-pair" key={at} data-old={at === 0 || undefined}>
                <dt className="sl-name">{at ? newWord : oldWord}</dt>
                <dd className="sl-value">
                  <Value value={value} />
                </dd>
              </div>
            ),
        )}
      </dl>
    </li>
  );
}
