import type { ClientToolContext } from "../../../tools/client-tool.js";
import { ACTIONS } from "../actions.js";
import { byName, type Intent } from "../intent.js";
import { badPlan, type JobTable, type Step } from "../plan.js";
import type { Job } from "../plan-state.js";
import { earlierRuns, outcomesAfter } from "./earlier-runs.js";
import { isTargetFromRow } from "./template.js";

interface Given {
  title: string | undefined;
  steps: Step[];
  intents: Intent[];
  table: JobTable;
}

export async function newJob(given: Given, call: ClientToolContext): Promise<Job> {
  // A reference names one element, which the second row may find drawn anew.
  const steps = given.steps.map((step, at) => byName(step, given.intents[at] as Intent));
  // The page's own words must not turn into a place for a row's text.
  const unclear = steps.findIndex((step, at) => given.steps[at]?.ref && isTargetFromRow(step));
  if (unclear >= 0)
    throw badPlan(`Step ${unclear + 1}: its target has "{{" in its text. Give a name or role, not a ref.`);
  const intents = given.intents.map((intent): Intent => {
    const { step, isRoutine } = intent;
    // The text of a field's row changes with what the job fills in.
    const isFluid = ACTIONS[step.action].setsValue && step.row !== undefined && !step.unlabelled && !step.in;
    return isFluid ? { step: { ...step, row: undefined }, isRoutine } : intent;
  });
  const earlier = await earlierRuns(
    given.title,
    intents.map(({ step }) => step),
    call,
  );
  return {
    steps,
    intents,
    outcomes: outcomesAfter(earlier, given.table),
    problems: {},
    reasons: {},
    places: {},
    wrote: {},
  };
}
