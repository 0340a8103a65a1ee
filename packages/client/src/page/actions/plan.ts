import { CopilotError } from "#core/errors";
import type { ActionRecord } from "#core/wire/action-record";
import type { Wait } from "../activity/waits.js";
import type { SharingOptions } from "../privacy/share.js";

export const ACTION_NAMES = [
  "click",
  "double_click",
  "right_click",
  "hover",
  "fill",
  "choose",
  "press",
  "select_text",
  "attach",
  "scroll",
  "drag",
  "wait_for",
  "go_to",
] as const;
export const MAX_STEPS = 50;
export const MAX_ROWS = 1000;
/** A key of a call's arguments, which no JSON can hold: its steps are kept by the `"app"` or the `"person"`, and no model wrote them. */
export const KEPT = /* @__PURE__ */ Symbol();

export type PageAction = (typeof ACTION_NAMES)[number];

/** A point within an element: across and down, each from 0 to 1. */
export type Fractions = [x: number, y: number];

/** A step as the model wrote it. */
export interface Step {
  action: PageAction;
  ref?: string;
  name?: string;
  role?: string;
  in?: string;
  value?: string;
  at?: Fractions;
  to?: string;
  toAt?: Fractions;
  /** Set on a job's step whose `name` or `in` holds a row's text, which only an exact match may stand for. */
  exact?: { cells: string[] };
  /** It comes from storage. Only a whole `name` and `in` match, and the model is not told them, since they are page text. */
  isKept?: true;
  /** It is the person's, and so may have come from any file. It is asked about whatever the app's `approval` says. */
  needsCard?: boolean;
  /** Words in the name of the target's dialog, or false if it is in none. Only a kept step has this. */
  dialog?: string | false;
  /** The person does it, while the plan waits. Only a kept step has this. */
  byPerson?: boolean;
}

/** What a person can tell a control by when the page gives it no name. */
export interface Surroundings {
  /** The heading of its column. */
  column?: string;
  /** The text next to it. */
  beside?: string;
  /** Its place among several of its kind in its row, from 1. */
  position?: number;
  /** For a checkbox: whether it is ticked before the step. */
  isTicked?: boolean;
}

/** A step in the page's own words: what the person is shown, and what their approval holds for. */
export interface PageStep {
  action: PageAction;
  /** Absent while the target is not on the page yet and the model gave no role. */
  role?: string;
  /** For `go_to`, the whole address. */
  name: string;
  /** Present if the page gives the target no name. `name` is then a guess from its markup, and not for people. */
  unlabelled?: Surroundings;
  /** The text of the row or list item that holds the target. */
  row?: string;
  /** Text that the target's row, card or section must hold. */
  in?: string;
  /** The name of the dialog that holds the target. */
  dialog?: string;
  /** For `attach`, the name of the file. */
  value?: string;
  at?: Fractions;
  /** The name of the place where a drag ends. */
  to?: string;
  toAt?: Fractions;
  byPerson?: boolean;
}

export interface PageActionOptions extends SharingOptions {
  /** Whether the person approves a plan before it runs. True by default. A function says whether one step needs that. */
  approval?: boolean | ((step: PageStep) => boolean);
  /** Gets a record of each step that was tried. If it throws or rejects, it gets the record again later. */
  onAction?: (record: ActionRecord) => unknown;
}

/** An unconfirmed step was sent, with no sign of whether it worked. */
export type StepStatus = "pending" | "running" | "done" | "failed" | "unconfirmed";

/** The `details` of a `step` event. */
export interface StepDetails extends PageStep {
  /** In a job, the row that the step is run for, from 1. */
  rowNumber?: number;
  /** The person on the plan's card, their standing permission for the chat, or the app's `approval` option. */
  allowedBy: "person" | "chat" | "app";
  /** What the plan has waited for since its last `step` event. */
  waited?: Wait[];
}

/** A job's rows, with the columns that its steps use. */
export interface JobTable {
  columns: string[];
  rows: string[][];
}

/** One character for each row, so that saving a job's progress costs little however many there are. */
export const OUTCOME = { pending: ".", done: "d", earlier: "e", failed: "f", unconfirmed: "u" } as const;
export type RowOutcome = keyof typeof OUTCOME;

/** Why a row is not done. */
export interface RowProblem {
  /** The step at which it ended, from 0. */
  step: number;
  /** What the page said. */
  said?: string;
}

/** The person asked for it, only the first row was to be done, a row is not done, the page was used or reloaded, or a step is theirs. */
export type PauseReason = "asked" | "first" | "row" | "used" | "reloaded" | "turn";

export interface JobRecord {
  outcomes: string;
  /** The row that was begun last, from 0. */
  row?: number;
  msPerRow?: number;
  /** By row. */
  problems: Record<number, RowProblem>;
}

/** The result of a call, for its card. */
export interface PlanRecord {
  id: string;
  title?: string;
  /** In a job they hold `{{column}}`, and their statuses are those of the row that was begun last. */
  steps: (PageStep & { status: StepStatus })[];
  /** Why the plan ended before its last step was done. */
  ending?: "failed" | "unconfirmed" | "busy" | "denied" | "interrupted" | "stopped" | "loaded" | "skipped";
  job?: JobRecord;
}

/** The topic of the consent request that asks for a plan's approval. */
export const PLAN_TOPIC = "page-actions";

/** The `details` of that request. */
export interface PlanQuestion {
  toolCallId: string;
  /** The steps that have not run yet. */
  steps: PageStep[];
  /** The first of them turned out to differ from what was approved. */
  hasChanged: boolean;
  /** Whether the person may allow routine steps for the rest of the chat. */
  canAllowRoutine: boolean;
  /** Whether they may also let the page be read for the rest of the chat. */
  canAllowReading: boolean;
  /** The rows that the steps are run for, if this asks for a job's approval. */
  table?: JobTable;
  /** The path that such a job opens first, because an earlier try left the page in the middle of a row. */
  returnTo?: string;
  /** Present if this asks whether to go on, and not for approval. */
  pause?: PauseReason;
}

/** The `details` of an answer that agrees. */
export interface PlanAnswer {
  /** Pause after a job's first row, or end a paused job so that the model can look at the page. */
  choice?: "first" | "look";
}

export function badPlan(problem: string): CopilotError {
  return new CopilotError("invalid_arguments", `No step ran. ${problem}`);
}
