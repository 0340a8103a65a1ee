// A routine runs as a plan of `act_on_page`, so the app's options and every rule hold for it.
import { CopilotError } from "#core/errors";
import type { Copilot } from "../copilot/api.js";
import type { PlanResult } from "../page/actions/carry-out.js";
import { badPlan, KEPT, type PlanRecord } from "../page/actions/plan.js";
import type { PlanState } from "../page/actions/plan-state.js";
import type { AnyClientTool, CallProgress, ClientToolContext } from "../tools/client-tool.js";
import { fillInputs } from "./fill-inputs.js";
import { findRoutine } from "./library.js";

const REPAIR =
  "The page is as that step left it. To learn why, call read_routines with this name and read_page together. " +
  "Use repair_routine only if the app has changed, and not if an input was wrong or the app refused it.";

interface Arguments {
  name?: unknown;
  rows?: unknown;
  rowsFrom?: unknown;
  walkThrough?: unknown;
}

function planTool(copilot: Copilot): AnyClientTool {
  const tool = copilot.tools.get("act_on_page");
  if (!tool) throw new CopilotError("invalid_usage", "A routine needs page actions. Add usePageActions().");
  return tool;
}

/** One row is run as a plain plan, whose card shows its values in the steps. */
function rowsOf({ rows, rowsFrom }: Arguments): Pick<Arguments, "rows" | "rowsFrom"> | undefined {
  return rowsFrom || (Array.isArray(rows) && rows.length > 1) ? { rows, rowsFrom } : undefined;
}

function withAdvice(report: string, record: unknown): string {
  return (record as PlanRecord | undefined)?.ending === "failed" ? `${report}\n${REPAIR}` : report;
}

export async function runRoutine(copilot: Copilot, given: unknown, call: ClientToolContext): Promise<PlanResult> {
  const args = given as Arguments;
  const { routine, isShipped } = await findRoutine(copilot, String(args.name ?? ""));
  const many = rowsOf(args);
  const steps = many ? routine.steps : fillInputs(routine, Object(Array.isArray(args.rows) ? args.rows[0] : args.rows));
  if (args.walkThrough === true) {
    if (many) throw badPlan("A walk-through takes one row.");
    return (await import("./walk-through.js")).beginWalk(copilot, routine.name, steps, call);
  }
  const tool = planTool(copilot);
  const plan = { [KEPT]: isShipped ? "app" : "person", title: routine.name, steps, ...many };
  const record = (await tool.execute?.(plan, call)) as PlanRecord;
  const output = tool.toModelOutput?.(record);
  return { record, report: withAdvice(output?.type === "text" ? output.text : "", record) };
}

/** It goes on with the steps that were approved, whatever has become of the routine since. */
export async function resumeRoutine(
  copilot: Copilot,
  given: unknown,
  saved: CallProgress,
  call: ClientToolContext,
): Promise<CallProgress> {
  const args = given as Arguments;
  if (!saved.state) return saved;
  if (args.walkThrough === true) return (await import("./walk-through.js")).resumeWalk(copilot, saved, call);
  const { job, pass } = saved.state as unknown as PlanState;
  const plan = { [KEPT]: "person", steps: (job ?? pass).steps, ...rowsOf(args) };
  const ended = (await planTool(copilot).afterLoad?.(plan, saved, call)) ?? saved;
  return { ...ended, text: withAdvice(ended.text, ended.result) };
}
