// What the model is told of a plan. It holds only our words and the model's own, so it needs no consent.
import type { Step, StepStatus } from "./plan.js";

export const ENDINGS = {
  interrupted: "The person used the page themselves, which ended the plan. Ask them before you go on.",
  cutShort: "The plan was cut short, by Stop or a reload.",
  loaded: "Another page has loaded, which ended the plan. Call read_page to see it; earlier references are void.",
  notLoaded: "It began to load another page, which has not arrived. Do not repeat it without checking.",
  otherSite: "It would have loaded another site, which was prevented. Ask the person to do this themselves.",
  noStorage:
    "It would have loaded another page, which was prevented because this chat is not saved and would be lost. " +
    "Ask the person to do this themselves.",
};

function inShort({ action, ref, name }: Step): string {
  return ref || name ? `${action} ${ref ? `[${ref.slice(0, 20)}]` : JSON.stringify(name?.slice(0, 80))}` : action;
}

export function reportOf(steps: Step[], statuses: StepStatus[], failure = "", ending = ""): string {
  if (statuses.every((status) => status === "done") && !ending) {
    return steps.length === 1 ? "The step is done." : `All ${steps.length} steps are done.`;
  }
  const outcomes: Record<StepStatus, string> = {
    done: "done",
    failed: `failed. ${failure}`,
    running: "begun; it may or may not have taken effect",
    pending: "did not run",
  };
  const lines = steps.map((step, at) => `Step ${at + 1} (${inShort(step)}): ${outcomes[statuses[at] ?? "pending"]}`);
  return [...lines, ending].join("\n").trim();
}
