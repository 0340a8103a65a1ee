// A job that ends in the middle of a row leaves the page there, and the model is not told where the row began.
// So the chat's notes keep that address, for when the job is sent again.
import type { ChatNotes } from "../../../tools/client-tool.js";
import { type JobTable, OUTCOME, type Step } from "../plan.js";
import type { Job } from "../plan-state.js";
import type { PageContext } from "../step-context.js";
import { isOpen } from "../steps/go-to.js";
import { peekTarget } from "../targets/find-target.js";
import { NOT_DONE, wordsOf } from "./earlier-runs.js";
import { passFor } from "./row-steps.js";

const NOTE = "jobWayBack";

type WayBack = { firstStep: string; address: string };

export function noteWayBack(notes: ChatNotes, { steps, outcomes, rowAddress }: Job): void {
  if (!rowAddress) return;
  const way: WayBack = { firstStep: wordsOf(steps.slice(0, 1)), address: rowAddress };
  notes.set(NOTE, NOT_DONE.test(outcomes) ? way : undefined);
}

/** Where an unfinished job with the same first step left off, unless this one can begin on the open page. */
export async function wayBack(
  notes: ChatNotes,
  job: Job,
  table: JobTable,
  { findMasks, signal }: PageContext,
): Promise<string | undefined> {
  const way = notes.get(NOTE) as WayBack | undefined;
  const row = job.outcomes.indexOf(OUTCOME.pending);
  if (row < 0 || way?.firstStep !== wordsOf(job.steps.slice(0, 1)) || isOpen(way.address)) return undefined;
  const first = passFor(job, table, row).pass.steps[0] as Step;
  return first.ref || (await peekTarget(first, findMasks(), signal)) ? undefined : way.address;
}
