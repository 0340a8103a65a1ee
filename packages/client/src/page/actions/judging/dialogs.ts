// The browser's own dialogs. The person answers them, and the model hears of that.
import type { View } from "../../activity/requests.js";
import { wrap } from "../../activity/wrap.js";
import { MASKED, quote } from "../../outline/describe-element.js";
import type { SharedLine } from "../../privacy/question.js";
import { maskedValues, redactor } from "../../privacy/redact.js";
import { asksForSecret } from "../../privacy/secrets.js";
import { type PageContext, StepFailure } from "../step-context.js";

export interface Dialogs {
  /** What each dialog said, and the person's answer. */
  lines: SharedLine[];
  refusal(): StepFailure | undefined;
}

export function watchDialogs(views: View[], page: PageContext, signal: AbortSignal, onClosed: () => void): Dialogs {
  const lines: SharedLine[] = [];
  let refusal: StepFailure | undefined;

  function masked(text: string): string {
    const masks = page.findMasks();
    const rest = redactor(maskedValues(masks))(text.slice(0, 2000));
    return masks.tellsSecret(rest) ? MASKED : rest;
  }

  function note(kind: string, message: string, answer: unknown): void {
    const shown = masked(message);
    const isCancelled = answer === false || answer === null;
    const ending = kind === "alert" ? "" : ` The person ${isCancelled ? "cancelled" : "accepted"}.`;
    lines.push({ text: `The page's ${kind} said ${quote(shown)}.${ending}`, shown });
    if (typeof answer === "string") {
      const field = Object.assign(document.createElement("input"), { placeholder: message });
      const typed = asksForSecret(field) ? MASKED : masked(answer);
      lines.push({ text: `They typed ${quote(typed)}.`, shown: typed });
    }
    if (isCancelled) {
      refusal = new StepFailure("The page asked the person, who cancelled. Do not try it again unless they ask.");
    } else if (kind === "alert") refusal ??= new StepFailure("The page answered with an alert.", [], "doubtful");
  }

  for (const view of views) {
    for (const kind of ["alert", "confirm", "prompt"] as const) {
      wrap(view as Record<typeof kind, (...args: never[]) => unknown>, kind, signal, (original) => (...args) => {
        const answer = original.apply(view, args);
        if (!signal.aborted) {
          note(kind, String(args[0] ?? ""), answer);
          onClosed();
        }
        return answer;
      });
    }
  }
  return { lines, refusal: () => refusal };
}
