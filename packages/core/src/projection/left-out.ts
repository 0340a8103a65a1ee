// What requests leave out: by the person's choice, and by what the steps of a branch have recorded. `inRequest` applies both.
import type { AssistantMessage, LeftOut, Message, Summary, UserMessage } from "../messages.js";

/** What the person agreed to go on without. It changes requests, never history. */
export interface Omissions {
  /** Files that the model in use cannot take. A model that can take them gets them again. */
  unsupported?: boolean;
  /** Every file up to and including this message. */
  filesThrough?: string;
  /** Every turn before this user message. */
  turnsBefore?: string;
  /** The reasoning and signatures of every step up to and including this message. */
  reasoningThrough?: string;
  /** Every turn before this user message, for which the Runtime makes a summary. */
  summarizeBefore?: string;
}

/** Undefined if nothing is left. */
export function withoutOmission(omit: Omissions | undefined, what: "files" | "turns"): Omissions | undefined {
  const undone = what === "files" ? /^(filesThrough|unsupported)$/ : /^turnsBefore$/;
  const rest = Object.entries(omit ?? {}).filter(([name, value]) => value && !undone.test(name));
  return rest.length ? Object.fromEntries(rest) : undefined;
}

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
