import { newId } from "#core/ids";
import { directCallOf } from "#core/tools/direct-call";
import type { ClientToolContext } from "../../../tools/client-tool.js";
import type { StepDetails, StepStatus } from "../plan.js";
import type { PlanState } from "../plan-state.js";
import type { ActionLog } from "./action-log.js";

/** Records the try that a step's new status belongs to. A step that is pending again will be another try. */
export function logStep(
  log: ActionLog,
  { threadId, messages }: ClientToolContext,
  { id: planId, title, pass }: PlanState,
  at: number,
  status: StepStatus,
  details: StepDetails | undefined,
): void {
  if (status === "pending") delete pass.tries[at];
  if (status === "pending" || !details) return;
  pass.tries[at] ??= { id: newId(), time: new Date().toISOString(), page: location.pathname };
  const { action, name, role, row, dialog, value, to, allowedBy, rowNumber } = details;
  log.note(
    {
      ...pass.tries[at],
      ...{ action, name, role, row: row ?? details.in, dialog, value, to },
      status: status === "running" ? "unconfirmed" : status,
      allowedBy,
      startedBy: directCallOf(messages) ? "person" : "model",
      ...{ threadId, planId, title, stepNumber: at + 1, rowNumber },
    },
    status === "running",
  );
}
