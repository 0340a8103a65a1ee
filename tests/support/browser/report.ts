import { expect } from "@playwright/test";
import { runPlan } from "./page-actions.js";

/** How the model's report of a plan begins if every step was done. */
export const ALL_DONE = /^(The step is|All \d+ steps are) done/;

/** The report's line for a step, counted from 1, that ended in this way. */
export const stepThat = (outcome, number) => new RegExp(`^Step ${number} \\(.*\\): ${outcome}`, "m");

/** A plan that ends by loading a page may be reported step by step. Its last step runs only if the others were done. */
export async function expectDone(chat, steps) {
  const result = await runPlan(chat, steps);
  if (!ALL_DONE.test(result)) expect(result).toMatch(stepThat("done", steps.length));
}
