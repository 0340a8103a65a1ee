import type { Fault } from "#client/routines/routine";

type Cause = Exclude<Fault, "long" | number>;

const CAUSES: Record<Cause, string> = {
  foreign: "This is not a routine.",
  newer: "This routine was saved by a newer version of the app.",
  damaged: "This routine is damaged, and cannot be used.",
  empty: "A routine needs at least one step.",
};

/** `message` names the cause, in English. `columns` are those that the file needs. */
export interface BadFile {
  message: string;
  columns: string;
  maxRows: number;
}

export const routineLabels = {
  routines: "Routines",
  routinesAbout: "Run a saved job again",
  routinesEmpty: "No routines yet. Save a finished plan, or show the job once.",
  routineWatch: "Watch me",
  routineWatchAbout: "Do a job once, and keep it as a routine",
  routineRecording: "Recording what you do",
  routineRecordingNote: "Do the job in the page. Passwords and other masked fields are not recorded.",
  routineFinish: "Finish",
  routineSaveAs: "Save as routine",
  routineNew: "New routine",
  routineName: "Name of the routine",
  routineNameTaken: "A routine has this name already.",
  routineSteps: "Steps to keep",
  routineChance: "This closed something that came up by itself.",
  routineInputs: "Ask each time for",
  /** `value` comes in quotation marks. */
  routineInputName: (value: string): string => `What to call ${value}`,
  routineRecord: "Record",
  routineRun: "Run",
  routineRunText: (name: string): string => `Run “${name}”`,
  routineWalk: "Show me how",
  routineWalkText: (name: string): string => `Show me how to do “${name}”`,
  routineFile: "Use a file of rows",
  routineExport: (name: string): string => `Export “${name}”`,
  routineDelete: (name: string): string => `Delete “${name}”`,
  routineUnusable: (cause: Cause): string => CAUSES[cause],
  routineBadStep: (step: number): string => `Step ${step} of this routine is damaged or not allowed.`,
  routineTooLong: (most: number): string => `A routine can have at most ${most} steps.`,
  routineBadFile: ({ message }: BadFile): string => message,
  routineRepair: "Ask the assistant to repair it",
  routineRepairText: (name: string): string => `The routine “${name}” stopped. Please look at why, and repair it.`,
  routineRepairQuestion: (name: string, step: number): string => `Change step ${step} of “${name}”?`,
  routineBefore: "Until now",
  routineAfter: "From now on",
  routineNoStep: "The step is left out.",
};

export type RoutineLabels = typeof routineLabels;
