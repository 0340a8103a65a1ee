import type { ClientToolContext } from "../../../tools/client-tool.js";
import { ACTIONS } from "../actions.js";
import { byName, type Intent } from "../intent.js";
import { type JobTable, OUTCOME, type PlanRecord, type Step } from "../plan.js";
import type { Job } from "../plan-state.js";
import { keptTable } from "./tables.js";

interface Given {
  title: string | undefined;
  steps: Step[];
  intents: Intent[];
  table: JobTable;
}

export function newJob(given: Given, call: ClientToolContext): Job {
  // A reference names one element, which the second row may find drawn anew.
  const steps = given.steps.map((step, at) => byName(step, given.intents[at] as Intent));
  const intents = given.intents.map((intent): Intent => {
    const { step, isRoutine } = intent;
    // The text of a field's row changes with what the job fills in.
    const isFluid = ACTIONS[step.action].setsValue && step.row !== undefined && !step.unlabelled && !step.in;
    return isFluid ? { step: { ...step, row: undefined }, isRoutine } : intent;
  });
  return { steps, intents, outcomes: outcomesSoFar(given, call), problems: {}, reasons: {}, places: {}, wrote: {} };
}

/** A job that is sent again after it was left unfinished takes over the rows that must not run a second time. */
function outcomesSoFar({ title, intents, table }: Given, { messages, notes }: ClientToolContext): string {
  const wordsOf = (steps: Pick<Step, "action" | "name" | "in" | "value">[]): string =>
    JSON.stringify(steps.map(({ action, name, in: place, value }) => [action, name, place, value]));
  const words = wordsOf(intents.map(({ step }) => step));
  const earlier = messages
    .map((message) => (message.role === "tool" ? (message.result as PlanRecord | undefined) : undefined))
    .findLast(
      (one) =>
        one?.job?.outcomes &&
        Array.isArray(one.steps) &&
        ((title && one.title === title) || wordsOf(one.steps) === words),
    );
  const outcomes = earlier?.job?.outcomes ?? "";
  const before = earlier && /[^de]/.test(outcomes) ? keptTable(notes, earlier.id) : undefined;
  const shared = table.columns.filter((column) => before?.columns.includes(column));
  if (!before || shared.length === 0) return OUTCOME.pending.repeat(table.rows.length);

  const keyOf = ({ columns }: JobTable, row: string[]): string =>
    JSON.stringify(shared.map((column) => row[columns.indexOf(column)]));
  const finished = new Map<string, string[]>();
  for (const [at, row] of before.rows.entries()) {
    const outcome = outcomes[at] === OUTCOME.done ? OUTCOME.earlier : outcomes[at];
    if (outcome !== OUTCOME.earlier && outcome !== OUTCOME.unconfirmed) continue;
    const key = keyOf(before, row);
    finished.set(key, [...(finished.get(key) ?? []), outcome]);
  }
  return table.rows.map((row) => finished.get(keyOf(table, row))?.shift() ?? OUTCOME.pending).join("");
}
