import { type ReactNode, useEffect, useState } from "react";
import { useStore } from "zustand";
import { loadRoutines, removeRoutine, saveRoutine } from "#client/routines/library";
import { checkRoutine, isSameRoutine } from "#client/routines/routine";
import { type Entry, routinesOf } from "#client/routines/state";
import { parseJson } from "#core/json";
import { Button } from "../components/controls/button.js";
import { IconButton } from "../components/controls/icon.js";
import { saveFile } from "../components/controls/save-file.js";
import { useLabels } from "../components/labels/labels.js";
import { threadLabels } from "../components/threads/labels.js";
import { useCopilotEngine } from "../hooks/use-copilot.js";
import { FileButton, Frame } from "./frame.js";
import { routineLabels } from "./labels.js";
import { faultText, showView, useAttempt, watchMe } from "./use-view.js";

/** Far more than a record can hold. */
const MAX_FILE_BYTES = 1_000_000;

function Row({ entry: { id, name, routine, problem }, onDelete }: { entry: Entry; onDelete(): void }): ReactNode {
  const labels = useLabels(routineLabels);
  const confirm = useLabels(threadLabels).delete;
  const copilot = useCopilotEngine();
  const [isAsking, setAsking] = useState(false);
  const download = (): void =>
    saveFile(new Blob([JSON.stringify(routine, null, 2)], { type: "application/json" }), `${name}.json`);
  return (
    <li>
      <button
        type="button"
        className="sl-routine-open"
        disabled={!routine}
        onClick={() => routine && showView(copilot, { kind: "start", routine })}
      >
        <bdi>{name}</bdi>
        {problem && <span className="sl-plan-place">{faultText(problem, labels)}</span>}
      </button>
      {isAsking ? (
        <>
          <Button autoFocus onClick={() => setAsking(false)}>
            {labels.cancel}
          </Button>
          <Button className="sl-danger" onClick={onDelete}>
            {confirm}
          </Button>
        </>
      ) : (
        <>
          {routine && <IconButton icon="down" label={labels.routineExport(name)} onClick={download} />}
          {id && <IconButton icon="trash" label={labels.routineDelete(name)} onClick={() => setAsking(true)} />}
        </>
      )}
    </li>
  );
}

export function RoutineList({ onClose }: { onClose(): void }): ReactNode {
  const copilot = useCopilotEngine();
  const labels = useLabels(routineLabels);
  const importLabel = useLabels(threadLabels).import;
  const { entries, failure } = useStore(routinesOf(copilot).store);
  const { problem, attempt } = useAttempt();
  useEffect(() => void loadRoutines(copilot), [copilot]);

  async function importFile(file: File): Promise<void> {
    const routine = checkRoutine(file.size > MAX_FILE_BYTES ? undefined : parseJson(await file.text()));
    if ((await loadRoutines(copilot)).some(({ name }) => isSameRoutine(name, routine.name)))
      throw new Error(labels.routineNameTaken);
    await saveRoutine(copilot, routine);
  }

  const buttons = (
    <>
      <Button onClick={onClose}>{labels.close}</Button>
      <FileButton accept=".json" onFile={(file) => attempt(() => importFile(file))}>
        {importLabel}
      </FileButton>
      <Button className="sl-primary" onClick={() => attempt(() => watchMe(copilot, labels))}>
        {labels.routineWatch}
      </Button>
    </>
  );
  return (
    <Frame
      title={labels.routines}
      problem={problem ?? (failure && labels.error(failure))}
      buttons={buttons}
      onEscape={onClose}
    >
      {entries.length === 0 && !failure && <p className="sl-plan-place">{labels.routinesEmpty}</p>}
      {entries.length > 0 && (
        <ul className="sl-routine-list">
          {entries.map((entry) => (
            <Row
              key={entry.id ?? entry.name}
              entry={entry}
              onDelete={() => attempt(() => removeRoutine(copilot, entry.name))}
            />
          ))}
        </ul>
      )}
    </Frame>
  );
}
