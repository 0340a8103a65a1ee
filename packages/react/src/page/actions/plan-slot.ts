import type { PlanRecord } from "#client/page/actions/plan";
import { createSlot } from "../../hooks/slots.js";

export interface EndedPlan {
  record: PlanRecord;
  toolName: string | undefined;
}

/** At the foot of the card of a plan that has ended. */
export const planFoot = /* @__PURE__ */ createSlot<EndedPlan>();
