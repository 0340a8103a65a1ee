import { newId } from "#core/ids";
import type { CallProgress, ClientToolContext } from "../../tools/client-tool.js";
import { learnBackground } from "../activity/background.js";
import { pageAccess } from "../privacy/page-access.js";
import { carryOut, type PlanResult } from "./carry-out.js";
import { checkPlan } from "./check-plan.js";
import { newJob } from "./jobs/new-job.js";
import { readRows } from "./jobs/read-rows.js";
import { keepTable, keptTable } from "./jobs/tables.js";
import { wayBack } from "./jobs/way-back.js";
import type { ActionLog } from "./log/action-log.js";
import type { PageActionOptions } from "./plan.js";
import { currentPath, newPass, type PlanState, toJson } from "./plan-state.js";
import { filesFor, preview } from "./preview.js";

const MAX_TITLE = 100;

/** Runs the plan of one call. `record` is for its card, and `report` for the model. */
export async function runPlan(
  input: unknown,
  call: ClientToolContext,
  options: PageActionOptions,
  log: ActionLog,
): Promise<PlanResult> {
  const steps = checkPlan(input);
  const { title: given } = input as { title?: unknown };
  const title = (typeof given === "string" && given.trim().slice(0, MAX_TITLE)) || undefined;
  const table = await readRows(input, steps, call);
  const { findMasks } = pageAccess(call, options);
  learnBackground();
  const files = await filesFor(steps, call);
  const page = { signal: call.signal, findMasks };
  const intents = await preview(steps, files, page);
  const job = table && (await newJob({ title, steps, intents, table }, call));
  const pass = newPass(job?.steps ?? steps, job?.intents ?? intents);
  const returnTo = job && table && (await wayBack(call.notes, job, table, page));
  const plan: PlanState = { id: newId(), title, job, pass, address: currentPath(), returnTo };
  if (table) keepTable(call.notes, plan.id, table);
  return carryOut({ plan, table, files, log }, call, options);
}

/** Goes on with the plan in a new page: by itself if one of its steps loaded that, or else on the person's Continue. */
export async function resumePlan(
  input: unknown,
  saved: CallProgress,
  call: ClientToolContext,
  options: PageActionOptions,
  log: ActionLog,
): Promise<CallProgress> {
  const plan = saved.state as unknown as PlanState | undefined;
  // It had ended, and only its report was still to be shared.
  if (!plan) return saved;
  const steps = checkPlan(input);
  const table = plan.job && (keptTable(call.notes, plan.id) ?? (await readRows(input, steps, call)));
  const files = await filesFor(steps, call);
  const arrival = saved.continuesAfterLoad ? "load" : "continue";
  const { record, report } = await carryOut({ plan, table, files, log, arrival }, call, options);
  return { text: report, result: toJson(record) };
}
