import { type ReactNode, useRef, useState } from "react";
import { MAX_ROWS } from "#client/page/actions/plan";
import { startRoutine } from "#client/routines/add-routines";
import { isRequired } from "#client/routines/fill-inputs";
import type { Routine, RoutineRow } from "#client/routines/routine";
import { Button } from "../components/controls/button.js";
import { useLabels } from "../components/labels/labels.js";
import { useCopilotEngine } from "../hooks/use-copilot.js";
import { areValid, FileButton, Frame } from "./frame.js";
import { routineLabels } from "./labels.js";
import { useAttempt } from "./use-view.js";

/** Asks for a routine's inputs. An example is only shown, so last time's value is never sent by oversight. */
export function StartForm({ routine, onClose }: { routine: Routine; onClose(): void }): ReactNode {
  const copilot = useCopilotEngine();
  const labels = useLabels(routineLabels);
  const { name, description, inputs } = routine;
  const [texts, setTexts] = useState(new Map<string, string>());
  const textOf = (input: string): string => texts.get(input) ?? "";
  const fields = useRef<HTMLDivElement>(null);
  const { problem, attempt } = useAttempt();

  function start(rows: RoutineRow[], walkThrough?: true): void {
    onClose();
    const text = (walkThrough ? labels.routineWalkText : labels.routineRunText)(name);
    startRoutine(copilot, name, rows, { text, walkThrough }).catch(copilot.reportError);
  }

  function submit(walkThrough?: true): void {
    if (!areValid(fields.current)) return;
    start([Object.fromEntries(inputs.map((input) => [input.name, textOf(input.name)]))], walkThrough);
  }

  async function startWithFile(file: File): Promise<void> {
    const { readTable } = await import("#client/files/table/read-table");
    const needs = inputs.map((input) => input.name);
    const { rows } = await readTable(file, { needs, maxRows: MAX_ROWS }).catch(({ message }) => {
      throw new Error(labels.routineBadFile({ message, columns: needs.join(", "), maxRows: MAX_ROWS }));
    });
    // The file's other columns stay out of the chat.
    start(rows.map((row) => Object.fromEntries(needs.map((column) => [column, row[column] ?? ""]))));
  }

  const buttons = (
    <>
      <Button onClick={onClose}>{labels.cancel}</Button>
      <Button onClick={() => submit(true)}>{labels.routineWalk}</Button>
      <Button className="sl-primary" onClick={() => submit()}>
        {labels.routineRun}
      </Button>
    </>
  );
  return (
    <Frame title={name} problem={problem} buttons={buttons} onEnter={submit} onEscape={onClose}>
      {description && (
        <p className="sl-plan-place" dir="auto">
          {description}
        </p>
      )}
      <div className="sl-routine-fields" ref={fields}>
        {inputs.map((input) => (
          <label key={input.name}>
            <bdi>{input.label}</bdi>
            <input
              className="sl-field"
              dir="auto"
              required={isRequired(routine, input.name)}
              placeholder={input.example}
              value={textOf(input.name)}
              onChange={({ target }) => setTexts(new Map(texts).set(input.name, target.value))}
            />
          </label>
        ))}
      </div>
      {inputs.length > 0 && (
        <FileButton accept=".csv,.tsv,.txt,.xlsx" onFile={(file) => attempt(() => startWithFile(file))}>
          {labels.routineFile}
        </FileButton>
      )}
    </Frame>
  );
}
