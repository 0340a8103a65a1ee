// All that a plan needs to go on in another page. It is saved with the call's progress, and stays on the device.
import type { JsonValue } from "#core/messages";
import type { ActionRecord } from "#core/wire/action-record";
import { ACTIONS } from "./actions.js";
import type { Intent } from "./intent.js";
import type { JobRecord, PauseReason, Step, StepStatus } from "./plan.js";

/** One run through the steps: a plan's only one, or a job's for one row. */
export interface Pass {
  steps: Step[];
  intents: Intent[];
  /** By step. One that was not shown is covered by the standing permission. */
  approved: Record<number, Intent & { wasShown: boolean }>;
  statuses: StepStatus[];
  /** By step: its latest try, for `onAction`. */
  tries: Record<number, Pick<ActionRecord, "id" | "time" | "page">>;
  /** By step, once it has begun. */
  isRepeatable: Record<number, boolean>;
  /** The steps for which the app sent its server something. */
  wrote: Record<number, true>;
  /** The first step since the address changed. A reload takes away what the steps from here on left in the page. */
  firstOnPage: number;
}

/** A load that a step has begun. */
export interface Load {
  /** -1 for the way back to `returnTo`. */
  step: number;
  /** It only opens a page, so errors on that page are not the step's. */
  isLink: boolean;
  /** How a form was sent. */
  method?: "get" | "post";
  isReload: boolean;
  /** Absent if the browser does not tell. */
  destination?: string;
}

export interface Job extends JobRecord {
  /** With `{{column}}`. */
  steps: Step[];
  /** The same, as the person is shown them. */
  intents: Intent[];
  /** Absent until the job may begin. */
  approval?: "given" | "needless";
  /** The pass is that of `row`, which has not ended. */
  isInRow?: boolean;
  /** The address at which `row` began, or once it is done, at which it ended. */
  rowAddress?: string;
  /** How many dialogs were open then. */
  rowDialogs?: number;
  /** By step: the kind of place where the first row found its target. */
  places: Record<number, string>;
  /** The steps that have written in any row. */
  wrote: Record<number, true>;
  savingStep?: number;
  /** For the model: why the first few rows that are not done ended. */
  reasons: Record<number, string>;
  /** It takes effect before the next row. */
  pause?: PauseReason;
  /** It pauses once a row is done. */
  isTrial?: boolean;
  rowBeganAt?: number;
}

export interface PlanState {
  id: string;
  title?: string;
  pass: Pass;
  job?: Job;
  /** Where the page was at the last save. */
  address: string;
  /** Where it must be before the next step. */
  returnTo?: string;
  load?: Load;
  /** The person stopped it while that load was under way. */
  isStopped?: boolean;
}

export function newPass(steps: Step[], intents: Intent[]): Pass {
  const statuses = steps.map((): StepStatus => "pending");
  return { steps, intents, statuses, approved: {}, tries: {}, isRepeatable: {}, wrote: {}, firstOnPage: 0 };
}

export function currentPath(): string {
  return location.pathname + location.search + location.hash;
}

/** Without the elements of this page. */
export function toJson(value: unknown): JsonValue {
  return JSON.parse(JSON.stringify(value, (key, one) => (key === "target" || key === "rowElement" ? undefined : one)));
}

/** Whether the step only prepares a later one, so that nothing is done twice if a reload undoes it and it runs again. */
export function isRepeatable(steps: Step[], at: number, { step, isRoutine }: Intent): boolean {
  const { isHarmless, setsValue } = ACTIONS[step.action];
  const later = steps.slice(at + 1).map(({ action }) => ACTIONS[action]);
  if (isHarmless) return true;
  if (setsValue) return isRoutine && later.some(({ maySubmit }) => maySubmit);
  return (isRoutine || step.action === "go_to") && later.some(({ maySubmit, setsValue }) => maySubmit || setsValue);
}
