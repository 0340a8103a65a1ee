import type { Masks } from "../privacy/masks.js";
import { type Intent, intentOf } from "./approval.js";
import { badPlan, type Step } from "./plan.js";
import { refuseIfForbidden } from "./rules.js";
import { StepFailure } from "./step-context.js";
import { elementByReference, matchesOf, takesValue, workedElement } from "./targets.js";

/** What each step would do, as far as the page shows that now. A plan that cannot work is refused before it starts. */
export function preview(steps: Step[], masks: Masks): Intent[] {
  // After a click or a key, a name may well mean something that is not there yet.
  const firstToReveal = steps.findIndex((step) => !takesValue(step));
  return steps.map((step, at) => {
    try {
      if (step.action === "wait_for") return intentOf(step, undefined, masks);
      const isVisibleNow = step.name && (firstToReveal < 0 || at <= firstToReveal);
      const named = !step.ref && isVisibleNow ? matchesOf(step, masks).elements : [];
      const target = step.ref ? workedElement(elementByReference(step.ref), step.action) : named[0];
      if (named.length > 1) return intentOf(step, undefined, masks);
      if (target) refuseIfForbidden(target, masks);
      if (step.action === "drag") refuseIfForbidden(elementByReference(step.to ?? ""), masks);
      return intentOf(step, target, masks);
    } catch (thrown) {
      throw thrown instanceof StepFailure ? badPlan(`Step ${at + 1}: ${thrown.message}`) : thrown;
    }
  });
}
