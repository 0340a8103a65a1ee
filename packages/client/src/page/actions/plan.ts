import { CopilotError } from "#core/errors";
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
] as const;
export const MAX_STEPS = 50;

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
}

export interface PageActionOptions extends SharingOptions {
  /** Whether the person approves a plan before it runs. True by default. A function says whether one step needs that. */
  approval?: boolean | ((step: PageStep) => boolean);
}

/** An unconfirmed step was sent, with no sign of whether it worked. */
export type StepStatus = "pending" | "running" | "done" | "failed" | "unconfirmed";

/** The result of a call, for its card. */
export interface PlanRecord {
  id: string;
  steps: (PageStep & { status: StepStatus })[];
  /** Why the plan ended before its last step was done. */
  ending?: "failed" | "unconfirmed" | "busy" | "denied" | "interrupted" | "stopped" | "loaded";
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
}

export function badPlan(problem: string): CopilotError {
  return new CopilotError("invalid_arguments", `No step ran. ${problem}`);
}
