import { createStore } from "zustand/vanilla";
import type { PlanRecord } from "./plan.js";

/** Each holds on to its fields, so only the latest are kept. */
const MAX_KEPT = 20;

export interface Undo {
  /** Whether a field is still on the page with what the plan put in it. */
  isPossible(): boolean;
  /** Resolves with the number of fields that did not get their old value back. */
  run(): Promise<number>;
}

export interface LivePlan {
  record: PlanRecord;
  undo?: Undo;
}

/** The plans of this page load, by the id of their call, for their cards. */
export const livePlans = createStore<ReadonlyMap<string, LivePlan>>(() => new Map());

export function publishPlan(toolCallId: string, plan: LivePlan): void {
  const others = [...livePlans.getState()].filter(([id]) => id !== toolCallId).slice(1 - MAX_KEPT);
  livePlans.setState(new Map([...others, [toolCallId, plan]]), true);
}
