import type { PauseReason, RowOutcome, StepStatus } from "#client/page/actions/plan";

const STEP_STATUSES: Record<StepStatus, string> = {
  pending: "Not done",
  running: "Begun",
  done: "Done",
  failed: "Did not work",
  unconfirmed: "May have worked",
};

const ROW_OUTCOMES: Record<RowOutcome, string> = {
  pending: "Not done",
  done: "Done",
  earlier: "Done earlier",
  failed: "Did not work",
  unconfirmed: "Please check",
};

const PAUSES: Record<PauseReason, string> = {
  asked: "Paused.",
  first: "The first row is done. Check it before you continue.",
  row: "Paused, because a row is not done.",
  used: "Paused, because you used the page.",
  reloaded: "Paused, because the page was loaded again.",
  turn: "Do this step yourself in the page, then continue.",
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
  planGoTo: (address: string): string => `Open the page ${address}`,
  planByPerson: (target: string): string => `Your turn: ${target}`,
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
  planAllowReading: "In this chat, let the assistant read the page without asking",
  planPaused: (reason: PauseReason): string => PAUSES[reason],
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

  jobQuestion: (count: number): string => (count === 1 ? "Do this for 1 row?" : `Do this for ${count} rows?`),
  jobReturns: "It first goes back to the page where the rows begin. Anything unsaved here is lost.",
  jobOnlyFirst: "Only the first row",
  jobRow: "Row",
  jobResult: "Result",
  jobDetails: "Details",
  jobOutcome: (outcome: RowOutcome): string => ROW_OUTCOMES[outcome],
  jobShowAll: (count: number): string => `Show all ${count} rows`,
  jobShowFewer: "Show fewer rows",
  jobProgress: (done: number, count: number): string => `${done} of ${count} done`,
  /** `time` is written in the chat's language, such as "5 min". */
  jobTimeLeft: (time: string): string => `About ${time} left`,
  jobProblem: (row: number, outcome: string, step: string): string => `Row ${row}: ${outcome}. It ended at: ${step}.`,
  jobPause: "Pause",
  jobPausing: "Pausing after this row…",
  jobSkip: "Skip this row",
  jobLook: "Ask the assistant",
  jobSave: "Save as CSV",
};
