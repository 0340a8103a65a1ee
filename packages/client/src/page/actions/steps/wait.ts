import { pause } from "../../activity/clock.js";
import { BUSY_SECONDS } from "../../activity/motion.js";
import type { Step } from "../plan.js";
import { type PageContext, type StepContext, StepFailure } from "../step-context.js";
import { elementByReference } from "../targets/by-reference.js";
import { isSameRole, plainName } from "../targets/names.js";
import { cellsOf, holdersOf, placesAround } from "../targets/places.js";
import { searchPage } from "../targets/search.js";

const LOOK_MS = 100;

function isCurrent(reference: string): boolean {
  try {
    elementByReference(reference);
    return true;
  } catch {
    return false;
  }
}

/** Any text that holds the name will do, since nothing is done to it. */
async function isNamed({ name = "", role, in: place }: Step, { signal, findMasks }: PageContext): Promise<boolean> {
  const masks = findMasks();
  const holders = place ? await holdersOf(cellsOf(place), masks, signal) : undefined;
  for (const within of holders?.map(({ element }) => placesAround(element).at(-1) ?? element) ?? [undefined]) {
    for await (const one of searchPage({ masks, signal, within, mentioning: name })) {
      if (plainName(one.name).includes(plainName(name)) && (!role || isSameRole(one.role, role) || !one.isControl))
        return true;
    }
  }
  return false;
}

/** Whether the page is as this `wait_for` wants it. */
export async function isAwaitedThere(step: Step, page: PageContext): Promise<boolean> {
  return (step.ref ? isCurrent(step.ref) : await isNamed(step, page)) !== (step.value === "gone");
}

export async function waitForTarget(step: Step, context: StepContext): Promise<void> {
  const deadline = performance.now() + BUSY_SECONDS * 1000;
  while (!(await isAwaitedThere(step, context))) {
    if (performance.now() > deadline) {
      throw new StepFailure(
        `It ${step.value === "gone" ? "was still there" : "had not appeared"} after ${BUSY_SECONDS} seconds.`,
      );
    }
    await pause(LOOK_MS, context.signal);
  }
}
