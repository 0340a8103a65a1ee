import { usableElements } from "../../outline/outline.js";
import type { Step } from "../plan.js";
import { type StepContext, StepFailure, waitFor } from "../step-context.js";
import { elementByReference, isSameRole } from "../targets.js";
import { plainName } from "../wording.js";

const WAIT_SECONDS = 10;

/** Any text that holds the name will do, since nothing is done to it. */
export async function waitForTarget({ ref, name = "", role, value }: Step, context: StepContext): Promise<void> {
  function isThere(): boolean {
    if (ref) return isCurrent(ref);
    return usableElements(context.findMasks(), { fullPage: true }).some(
      (one) => plainName(one.name).includes(plainName(name)) && (!role || isSameRole(one.role, role) || !one.isControl),
    );
  }
  const wantsGone = value === "gone";
  if (await waitFor(() => isThere() !== wantsGone, context.signal, WAIT_SECONDS * 1000)) return;
  throw new StepFailure(`It ${wantsGone ? "was still there" : "had not appeared"} after ${WAIT_SECONDS} seconds.`);
}

function isCurrent(reference: string): boolean {
  try {
    elementByReference(reference);
    return true;
  } catch {
    return false;
  }
}
