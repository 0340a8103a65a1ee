import type { ClientToolContext } from "../../tools/client-tool.js";
import { WITHHELD } from "../../tools/withheld.js";
import type { Masks } from "../privacy/masks.js";
import { pageAccess } from "../privacy/page-access.js";
import type { SharedLine } from "../privacy/question.js";
import { maskedValues, redactor } from "../privacy/redact.js";
import { withoutTerms } from "../privacy/repeats.js";
import { asksForSecret } from "../privacy/secrets.js";
import type { SharingOptions } from "../privacy/share.js";
import { maskSelectors } from "../privacy/watch-secrets.js";
import { recentProblems } from "./record-problems.js";

const MAX_LINE = 500;
const NO_PROBLEMS = "No console errors, uncaught exceptions or failed requests were recorded.";

export async function shareProblems(context: ClientToolContext, options: SharingOptions): Promise<string> {
  const access = pageAccess(context, options);
  return access.share(problemReport(access.findMasks()), "diagnostics");
}

/** The recorded problems, without the queries of addresses or anything that is masked now or was at the time. */
export function problemReport(masks: Masks): SharedLine[] {
  const selector = maskSelectors().join();
  const held = recentProblems().flatMap((problem) => problem.held);
  const wasMasked = (element: Element): boolean =>
    masks.hides(element) || element.closest(selector) !== null || asksForSecret(element);
  const maskedThen = new Set([...new Set(held.map(([element]) => element))].filter(wasMasked));
  const redact = redactor([
    ...maskedValues(masks),
    ...held.filter(([element]) => maskedThen.has(element)).map(([, value]) => value),
  ]);
  const lines = recentProblems().map(({ kind, text, count, at }) => {
    const shown = redact(withoutTerms(text, masks.termsIn(text), WITHHELD))
      .replace(/(\/[^\s?#]*)[?#]\S+|\?[\w%[\].-]+=\S*/g, "$1")
      .replace(/\/\/[^\s/]*@/g, "//")
      .replace(/\s+/g, " ")
      .slice(0, MAX_LINE);
    const when = `${Math.round((Date.now() - at) / 1000)} s ago${count > 1 ? `, ${count} times` : ""}`;
    return { text: `${kind} (${when}): ${shown}`, shown };
  });
  return lines.length > 0 ? lines : [{ text: NO_PROBLEMS }];
}
