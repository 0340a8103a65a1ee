// A step that loads another page is judged by that page: a server may refuse a form and still answer 200.
import { queryScopes } from "../../../dom/flat-tree.js";
import type { Masks } from "../../privacy/masks.js";
import { errorLines, errorsOn } from "../judging/errors.js";
import { mayHaveArrived } from "../judging/server-answers.js";
import type { Step } from "../plan.js";
import type { Load } from "../plan-state.js";
import { StepFailure } from "../step-context.js";
import { hasArrived, LED_ELSEWHERE } from "../steps/go-to.js";

function arrival(): PerformanceNavigationTiming | undefined {
  return performance.getEntriesByType("navigation")[0] as PerformanceNavigationTiming | undefined;
}

/** The person may have reloaded, gone back or typed an address while the step's load was under way. */
export function isPageOf({ isReload, destination }: Load): boolean {
  const { type = "navigate", name, redirectCount } = arrival() ?? {};
  if (type !== (isReload ? "reload" : "navigate")) return false;
  const isLinked = document.referrer.startsWith(`${location.origin}/`);
  return isLinked || (destination !== undefined && (name === destination || Boolean(redirectCount)));
}

/** Why the step that loaded this page is not done, if it is not. */
export function judgeNextPage(step: Step, { isLink, method }: Load, masks: Masks): StepFailure | undefined {
  const { responseStatus: status = 200, redirectCount } = arrival() ?? {};
  const { ofForm, alerts } = errorsOn(masks.scopes);
  const evidence = errorLines([...ofForm, ...alerts], masks);
  // An empty field with no message beside it may belong to a new form.
  const isBlank = (one: Element): boolean =>
    (one as HTMLInputElement).value === "" && !one.hasAttribute("aria-describedby");
  if (!isLink && (!ofForm.every(isBlank) || (ofForm.length > 0 && alerts.length > 0))) {
    // A server that has accepted a form redirects, though some also redirect back to one that they refuse.
    const kind = redirectCount ? "doubtful" : "failed";
    const advice = kind === "failed" ? " Correct them, and send it again." : "";
    return new StepFailure(`The form came back with errors.${advice}`, evidence, kind);
  }
  if (status >= 400) {
    // After a redirect, the status is that of the page that follows a form which was accepted.
    const mayBeSaved = method === "post" && (Boolean(redirectCount) || mayHaveArrived(status));
    return new StepFailure(
      `The app's server answered with status ${status}.`,
      evidence,
      mayBeSaved ? "doubtful" : "failed",
    );
  }
  if (step.action === "go_to" && !hasArrived(step.value ?? "")) return new StepFailure(LED_ELSEWHERE, evidence);
  if (isLink) return undefined;
  if (alerts.length > 0) return new StepFailure("The next page shows an error.", evidence, "doubtful");
  const asksToSignIn = queryScopes(masks.scopes, "[type=password][autocomplete=current-password]").length > 0;
  return method === "post" && redirectCount && asksToSignIn
    ? new StepFailure("The next page asks the person to sign in.", [], "doubtful")
    : undefined;
}
