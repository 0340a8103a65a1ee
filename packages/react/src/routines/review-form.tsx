import { type ReactNode, useRef, useState } from "react";
import { type Draft, finishDraft } from "#client/routines/draft";
import { loadRoutines, saveRoutine } from "#client/routines/library";
import { inputsIn, isSameRoutine, MAX_NAME } from "#client/routines/routine";
import { Button } from "../components/controls/button.js";
import { useLabels } from "../components/labels/labels.js";
import { useCopilotEngine } from "../hooks/use-copilot.js";
import { actionLabels } from "../page/actions/labels.js";
import { quoted } from "../page/actions/step-words.js";
import { areValid, Frame } from "./frame.js";
import { routineLabels } from "./labels.js";
import { StepText } from "./step-text.js";
import { showView, useAttempt } from "./use-view.js";

const HAS_WORDS = String.raw`.*[^\s\{\}*:].*`;
const NAME_FIELD = { className: "sl-field", dir: "auto", required: true, pattern: HAS_WORDS, maxLength: MAX_NAME };

/** Inputs of one name become one, so no two begin with the same. */
function firstNames({ inputs }: Draft, unnamed: string): string[] {
  const names: string[] = [];
  for (const { label } of inputs) {
    let name = label || unnamed;
    for (let count = 2; names.includes(name); count++) name = `${label || unnamed} ${count}`;
    names.push(name);
  }
  return names;
}

/** Before a routine is saved, the person names it and its inputs, and leaves out steps. */
export function ReviewForm({ draft, onClose }: { draft: Draft; onClose(): void }): ReactNode {
  const copilot = useCopilotEngine();
  const labels = useLabels(routineLabels);
  const stepLabels = useLabels(actionLabels);
  const { problem, isBusy, attempt } = useAttempt();
  const fields = useRef<HTMLDivElement>(null);
  const [name, setName] = useState(draft.name);
  const [names, setNames] = useState(() => firstNames(draft, labels.routineRecord));
  const [isAsked, setAsked] = useState(() => draft.inputs.map(({ isSteady }) => !isSteady));
  const [isKept, setKept] = useState(() => draft.steps.map(({ isChance }) => !isChance));
  const used = new Set(draft.steps.flatMap((step, at) => (isKept[at] ? inputsIn(step).map(Number) : [])));
  const textOf = (index: string): string =>
    isAsked[+index] ? `‹${names[+index]}›` : (draft.inputs[+index]?.example ?? "");

  async function save(): Promise<void> {
    if (!areValid(fields.current)) return;
    const routine = finishDraft(draft, {
      name,
      isKept,
      labels: names.map((one, at) => (isAsked[at] ? one : undefined)),
    });
    if ((await loadRoutines(copilot)).some((one) => isSameRoutine(one.name, name)))
      throw new Error(labels.routineNameTaken);
    await saveRoutine(copilot, routine);
    onClose();
    showView(copilot, { kind: "list" });
  }

  const buttons = (
    <>
      <Button onClick={onClose}>{labels.cancel}</Button>
      <Button className="sl-primary" aria-disabled={isBusy} onClick={() => attempt(save)}>
        {labels.save}
      </Button>
    </>
  );
  return (
    <Frame title={labels.routineNew} problem={problem} buttons={buttons} onEnter={() => attempt(save)}>
      <div className="sl-routine-fields" ref={fields}>
        <label>
          {labels.routineName}
          <input {...NAME_FIELD} value={name} onChange={({ target }) => setName(target.value)} />
        </label>
        {used.size > 0 && (
          <fieldset>
            <legend>{labels.routineInputs}</legend>
            {draft.inputs.map(({ label, example }, at) => {
              const value = quoted(example ?? label, stepLabels);
              return (
                used.has(at) && (
                  // biome-ignore lint/suspicious/noArrayIndexKey: the steps know an input by its place
                  <div key={at} className="sl-routine-input">
                    <label className="sl-plan-allow">
                      <input
                        className="sl-checkbox"
                        type="checkbox"
                        checked={isAsked[at]}
                        disabled={example === undefined}
                        onChange={({ target }) => setAsked(isAsked.with(at, target.checked))}
                      />
                      <bdi className="sl-clip">{value}</bdi>
                    </label>
                    <input
                      {...NAME_FIELD}
                      aria-label={labels.routineInputName(value)}
                      disabled={!isAsked[at]}
                      value={names[at]}
                      onChange={({ target }) => setNames(names.with(at, target.value))}
                    />
                  </div>
                )
              );
            })}
          </fieldset>
        )}
        <fieldset>
          <legend>{labels.routineSteps}</legend>
          {draft.steps.map((step, at) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: the steps never move
            <label key={at} className="sl-plan-allow">
              <input
                className="sl-checkbox"
                type="checkbox"
                checked={isKept[at]}
                onChange={({ target }) => setKept(isKept.with(at, target.checked))}
              />
              <StepText step={step} textOf={textOf} note={step.isChance && labels.routineChance} />
            </label>
          ))}
        </fieldset>
      </div>
    </Frame>
  );
}
