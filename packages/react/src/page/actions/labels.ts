import type { StepStatus } from "#client/page/actions/plan";

const STEP_STATUSES: Record<StepStatus, string> = {
  pending: "Not done",
  running: "Begun",
  done: "Done",
  failed: "Did not work",
  unconfirmed: "May have worked",
};

export type ControlKind = "button" | "link" | "field" | "list" | "checkbox";

const CONTROLS: Record<ControlKind, string> = {
  button: "the button",
  link: "the link",
  field: "the field",
  list: "the list",
  checkbox: "the checkbox",
};

/** A `target`, `value` or `place` comes in quotation marks, from `planQuote`. */
export const actionLabels = {
  planQuote: (text: string): string => `“${text}”`,
  planUnnamed: "something with no name",
  planPage: "the page",
  planControl: (kind: ControlKind): string => CONTROLS[kind],
  planNumbered: (target: string, position: number): string => `${target} (no. ${position})`,
  planClick: (target: string): string => `Click ${target}`,
  planDoubleClick: (target: string): string => `Double-click ${target}`,
  planRightClick: (target: string): string => `Right-click ${target}`,
  planHover: (target: string): string => `Point at ${target}`,
  planFill: (target: string, value: string): string => `Set ${target} to ${value}`,
  planClear: (target: string): string => `Clear ${target}`,
  planTick: (target: string): string => `Turn on ${target}`,
  planUntick: (target: string): string => `Turn off ${target}`,
  planTickRow: (row: string): string => `Tick the row of ${row}`,
  planUntickRow: (row: string): string => `Untick the row of ${row}`,
  planSelect: (target: string, value: string): string => `Select ${value} in ${target}`,
  planSelectAll: (target: string): string => `Select all the text in ${target}`,
  planAttach: (target: string, file: string): string => `Give the file ${file} to ${target}`,
  planChoose: (target: string, value: string): string => `Choose ${value} in ${target}`,
  planPress: (target: string, key: string): string => `Press ${key} in ${target}`,
  planScroll: (target: string): string => `Scroll ${target}`,
  planDrag: (target: string, place: string): string => `Drag ${target} to ${place}`,
  planWait: (target: string): string => `Wait for ${target}`,
  planWaitGone: (target: string): string => `Wait until ${target} is gone`,
  planInRow: (row: string): string => `In the row ${row}`,
  planInDialog: (dialog: string): string => `In ${dialog}`,
  planBeside: (text: string): string => `Next to ${text}`,
  planAt: "At this spot",
  planToAt: "To this spot",
  planStepStatus: (status: StepStatus): string => STEP_STATUSES[status],

  planQuestion: "Do this in the page?",
  planChanged: "This step is not quite what you approved. Go on?",
  planAllowRoutine: "In this chat, fill in fields, choose, and open tabs and links without asking",
  planAllowRoutineNote: "An app may save such changes at once.",
  planUnfinished: "Not finished",
  planFailed: "A step did not work, so the rest was left.",
  planUnconfirmed: (step: string): string =>
    `This step may have gone through: ${step}. Please check before trying again.`,
  planBusy: "The page was still busy, so the rest was left.",
  planStopped: "You stopped it, so the rest was left.",
  planInterrupted: "You used the page, so the rest was left.",
  planLoaded: "Another page opened, so the rest was left.",
  planRefused: "This could not be done in the page. Nothing was changed.",
  planUndo: "Undo",
  planUndoNote: "Only the fields are put back.",
  planUndone: "The fields are back as they were.",
  planWas: (target: string, value: string): string => `${target} was ${value}`,
  planWasEmpty: (target: string): string => `${target} was empty`,
  planUndoneInPart: (count: number): string =>
    count === 1
      ? "One field could not be put back. Please check it."
      : `${count} fields could not be put back. Please check them.`,
};
