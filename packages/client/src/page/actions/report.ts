// What the model is told of a plan. The lines on its steps hold only our words and its own, so they need no consent.
import { CopilotError } from "#core/errors";
import type { ClientToolContext } from "../../tools/client-tool.js";
import { type ChangeOptions, shareChanges } from "../outline/share-page.js";
import type { PageActionOptions, Step, StepStatus } from "./plan.js";

export const LOADED = "Another page has loaded, so earlier references are void.";
const NO_REPEAT = "It may have worked, so do not repeat it before you have checked.";

export interface Reasons {
  /** Why a step is failed or unconfirmed. It stands in that step's line. */
  problem?: string;
  /** It follows the steps. */
  closing?: string;
}

export function inShort({ action, ref, name, in: place, value, isKept }: Step): string {
  if (isKept) return action;
  const short = (text: string): string => JSON.stringify(text.slice(0, 80));
  return [
    action,
    ref ? `[${ref.slice(0, 20)}]` : name && short(name),
    action === "go_to" && short(value ?? ""),
    place && `in ${short(place)}`,
  ]
    .filter(Boolean)
    .join(" ");
}

export function reportOf(steps: Step[], statuses: StepStatus[], { problem, closing }: Reasons): string {
  const last = statuses.findLastIndex((status) => status === "failed" || status === "unconfirmed");
  function outcomeOf(at: number): string {
    const why = at === last && problem ? ` ${problem}` : "";
    const outcomes: Record<StepStatus, string> = {
      done: "done",
      failed: `failed.${why}`,
      unconfirmed: `unconfirmed.${why} ${NO_REPEAT}`,
      running: "begun; it may or may not have taken effect",
      pending: "did not run",
    };
    return outcomes[statuses[at] ?? "pending"];
  }
  const lines = statuses.every((status) => status === "done")
    ? [steps.length === 1 ? "The step is done." : `All ${steps.length} steps are done.`]
    : steps.map((step, at) => `Step ${at + 1} (${inShort(step)}): ${outcomeOf(at)}`);
  return [...lines, ...(closing ? [closing] : [])].join("\n");
}

/** The part of the report that is page text. A refusal to share it must not hide which steps ran. */
export function whatChanged(call: ClientToolContext, options: PageActionOptions, more: ChangeOptions): Promise<string> {
  return shareChanges(call, options, { quietMs: 100, ...more }).catch((thrown) => {
    call.signal.throwIfAborted();
    return `What changed is unknown. ${thrown instanceof CopilotError ? thrown.message : ""}`;
  });
}
