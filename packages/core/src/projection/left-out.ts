// Reads what the steps of a branch have recorded about their requests.
import type { AssistantMessage, LeftOut, Message, Summary, UserMessage } from "../messages.js";

export function leftOutOf(branch: readonly Message[]): LeftOut | undefined {
  return branch.findLast((message): message is AssistantMessage => "leftOut" in message && !!message.leftOut)?.leftOut;
}

export function lastSummarized(branch: readonly Message[]): (AssistantMessage & { summary: Summary }) | undefined {
  return branch.findLast(hasSummary);
}

/** What the last summary does not cover. A branch may have been read only from there on. */
export function uncovered(branch: readonly Message[]): Message[] {
  const through = lastSummarized(branch)?.summary.through;
  return branch.slice(through ? branch.findLastIndex(({ id }) => id === through) + 1 : 0);
}

export function hasSummary(message: Message): message is AssistantMessage & { summary: Summary } {
  return message.role === "assistant" && message.summary !== undefined;
}

export function standsForSummary(message: Message | undefined): message is UserMessage & { summary: Summary } {
  return message?.role === "user" && message.summary !== undefined;
}
