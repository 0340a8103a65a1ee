import { CopilotError } from "#core/errors";
import type { SharingOptions } from "../privacy/share.js";

export const ACTIONS = [
  "click",
  "double_click",
  "right_click",
  "hover",
  "fill",
  "choose",
  "press",
  "scroll",
  "drag",
  "wait_for",
] as const;
export const MAX_STEPS = 50;

export type PageAction = (typeof ACTIONS)[number];

/** A step as the model wrote it. */
export interface Step {
  action: PageAction;
  ref?: string;
  name?: string;
  role?: string;
  value?: string;
  to?: string;
}

/** A step in the page's own words: what the person is shown, and what their approval holds for. */
export interface PageStep {
  action: PageAction;
  /** Absent while the target is not on the page yet and the model gave no role. */
  role?: string;
  name: string;
  /** The text of the row or list item that holds the target. */
  row?: string;
  /** The name of the dialog that holds the target. */
  dialog?: string;
  value?: string;
  /** The name of the place where a drag ends. */
  to?: string;
}

export interface PageActionOptions extends SharingOptions {
  /** Whether the person approves a plan before it runs. True by default. A function says whether one step needs that. */
  approval?: boolean | ((step: PageStep) => boolean);
}

export type StepStatus = "pending" | "running" | "done" | "failed";

/** The result of a call, for its card. */
export interface PlanRecord {
  id: string;
  steps: (PageStep & { status: StepStatus })[];
  /** Why the plan ended before its last step. */
  ending?: "failed" | "denied" | "interrupted" | "loaded";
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
