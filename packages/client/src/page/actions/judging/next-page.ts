// A step that loads another page is judged by that page: a server may refuse a form and still answer 200.
import type { CallProgress, ClientToolContext } from "../../../tools/client-tool.js";
import { settle } from "../../activity/settle.js";
import { pageAccess } from "../../privacy/page-access.js";
import { checkPlan } from "../check-plan.js";
import type { PageActionOptions, PlanRecord } from "../plan.js";
import { LOADED, reportOf, whatChanged } from "../report.js";
import { StepFailure } from "../step-context.js";
import { errorLines, errorsOn } from "./errors.js";

export async function judgeNextPage(
  input: unknown,
  saved: CallProgress,
  call: ClientToolContext,
  options: PageActionOptions,
): Promise<CallProgress> {
  const steps = checkPlan(input);
  const record = saved.result as unknown as PlanRecord;
  await settle(call.signal, { quietMs: 100 });
  const masks = pageAccess(call, options).findMasks();
  const { ofForm, alerts } = errorsOn(masks.scopes);
  const [load] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const status = load?.responseStatus ?? 200;
  // A step that only followed a link is done already, and the errors on that page are not its own.
  const isOpen = record.steps.some((step) => step.status === "unconfirmed");

  function setbackOf(): StepFailure | undefined {
    const evidence = errorLines([...ofForm, ...alerts], masks);
    // An empty field with no message beside it may belong to a new form.
    const isBlank = (one: Element): boolean =>
      (one as HTMLInputElement).value === "" && !one.hasAttribute("aria-describedby");
    if (!ofForm.every(isBlank) || (ofForm.length > 0 && alerts.length > 0)) {
      // A server that has accepted a form redirects, though some also redirect back to one that they refuse.
      const kind = load?.redirectCount ? "doubtful" : "failed";
      return new StepFailure(
        `The form came back with errors.${kind === "failed" ? " Correct them, and send it again." : ""}`,
        evidence,
        kind,
      );
    }
    if (status >= 400) return new StepFailure(`The app's server answered with status ${status}.`, evidence);
    return alerts.length > 0 ? new StepFailure("The next page shows an error.", evidence, "doubtful") : undefined;
  }

  const setback = isOpen ? setbackOf() : undefined;
  const verdict = !setback ? "done" : setback.kind === "failed" ? "failed" : "unconfirmed";
  const judged = record.steps.map((step) =>
    step.status === "unconfirmed" ? ({ ...step, status: verdict } as const) : step,
  );
  const statuses = judged.map((step) => step.status);
  const ending = verdict !== "done" ? verdict : statuses.includes("pending") ? "loaded" : undefined;
  const result = JSON.parse(JSON.stringify({ ...record, steps: judged, ending }));
  const report = reportOf(steps, statuses, { problem: setback?.message, closing: LOADED });
  // The verdict stands, also if the person leaves before they have said whether to share the page.
  await call.saveProgress({ text: report, result });
  return { text: `${report}\n${await whatChanged(call, options, { preface: setback?.evidence })}`, result };
}
