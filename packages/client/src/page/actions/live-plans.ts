import { createStore } from "zustand/vanilla";
import type { JobTable, PageStep, PlanRecord } from "./plan.js";

/** Each holds on to its fields, so only the latest are kept. */
const MAX_KEPT = 20;

/** A field that did not get its old value back. */
export interface NotUndone {
  step: PageStep;
  before: string;
}

export interface Undo {
  /** Whether a field is still on the page with what the plan put in it. */
  isPossible(): boolean;
  /** The plan did more than set fields. */
  isPartial?: boolean;
  run(): Promise<NotUndone[]>;
}

export interface LivePlan {
  record: PlanRecord;
  table?: JobTable;
  undo?: Undo;
  /** Pauses a job once its row has ended. Absent if it is pausing, or has ended. */
  pause?(): void;
  /** Lights up the target of a step, until the returned function is called. Absent once the plan has ended. */
  show?(at: number): () => void;
}

/** The plans of this page load, by the id of their call, for their cards. */
export const livePlans = createStore<ReadonlyMap<string, LivePlan>>(() => new Map());

export function publishPlan(toolCallId: string, plan: LivePlan): void {
  const others = [...livePlans.getState()].filter(([id]) => id !== toolCallId).slice(1 - MAX_KEPT);
  livePlans.setState(new Map([...others, [toolCallId, plan]]), true);
}
