import { CopilotError, messageOf } from "#core/errors";
import type { Copilot } from "../copilot/api.js";
import { checkPlan } from "../page/actions/check-plan.js";
import { KEPT } from "../page/actions/plan.js";
import type { ClientToolContext } from "../tools/client-tool.js";
import { findRoutine, saveRoutine } from "./library.js";
import { checkRoutine, inputsIn, ownFields, type Routine, type RoutineInput, type RoutineStep } from "./routine.js";
import { REPAIR_TOPIC } from "./state.js";

/** The `details` of the question that asks for a repair's review. */
export interface RepairQuestion {
  name: string;
  inputs: RoutineInput[];
  /** From 1. */
  step: number;
  before: RoutineStep;
  after: RoutineStep[];
}

function refusal(cause: string): CopilotError {
  return new CopilotError("invalid_arguments", `Nothing was changed. ${cause}`);
}

function replacement(steps: unknown, before: RoutineStep): RoutineStep[] {
  if (Array.isArray(steps) && steps.length === 0) return [];
  const checked = checkPlan({ [KEPT]: "person", steps });
  if (checked.some(({ ref, to }) => ref || to)) throw refusal('A "ref" means nothing next time. Give role and name.');
  // The model is not told of a step that it is in no dialog.
  const outside = checked.length === 1 && before.dialog === false ? false : undefined;
  return checked.map((step) =>
    ownFields({ ...step, dialog: step.dialog || outside, byPerson: step.byPerson || undefined }),
  );
}

function repaired(routine: Routine, step: number, after: RoutineStep[]): Routine {
  const steps = routine.steps.toSpliced(step - 1, 1, ...after);
  const used = new Set(steps.flatMap(inputsIn));
  try {
    return checkRoutine({ ...routine, steps, inputs: routine.inputs.filter(({ name }) => used.has(name)) });
  } catch (thrown) {
    throw refusal(messageOf(thrown));
  }
}

export async function repairRoutine(copilot: Copilot, args: unknown, call: ClientToolContext): Promise<string> {
  const given = args as { name?: unknown; step?: unknown; steps?: unknown };
  const { routine } = await findRoutine(copilot, String(given.name ?? ""));
  const step = Number(given.step);
  const before = routine.steps[step - 1];
  if (!before) throw refusal(`"step" is a number from 1 to ${routine.steps.length}.`);
  const after = replacement(given.steps, before);
  const next = repaired(routine, step, after);

  const details: RepairQuestion = { name: routine.name, inputs: routine.inputs, step, before, after };
  const content = [before, ...after].map((one) => JSON.stringify(one)).join("\n");
  const { share } = await call.askConsent({ topic: REPAIR_TOPIC, content, details, evenIfAllowed: true });
  if (!share) throw new CopilotError("denied", "The person keeps the routine as it is.");
  const now = await findRoutine(copilot, routine.name);
  if (JSON.stringify(now.routine) !== JSON.stringify(routine))
    throw refusal("The routine was changed meanwhile. Read it again.");
  await saveRoutine(copilot, next);
  return "The repair is saved, and untried. A new run begins at step 1 and repeats what was done, so ask the person first.";
}
