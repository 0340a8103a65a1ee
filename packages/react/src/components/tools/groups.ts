import type { ChatState } from "#client/internal";
import { type AssistantPart, callKey, type ToolCallPart, type ToolMessage } from "#core/messages";
import { replyStart } from "../transcript/rows.js";

/** Two cards say more than a line that counts them, and take little more room. */
const MIN_CALLS = 3;

/** One part of one assistant message. */
export interface Place {
  stepId: string;
  at: number;
}

/** Calls that follow each other with nothing for the person to read or do, and the reasoning between them. */
export interface Group {
  first: Place;
  last: Place & { part: ToolCallPart };
  calls: number;
}

type Branch = Pick<ChatState, "messages" | "results" | "branches">;

/** The group that a part belongs to. A call that failed, has pictures or is drawn by the host is in none. */
export function groupAt(branch: Branch, place: Place, hasRender: (call: ToolMessage) => boolean): Group | undefined {
  const { messages, results, branches } = branch;

  function isQuiet(stepId: string, part: AssistantPart): boolean {
    if (part.type !== "tool-call") return part.type === "reasoning" || !part.text.trim();
    const result = results.get(callKey(stepId, part.toolCallId));
    if (!result || result.error || hasRender(result)) return false;
    return result.modelOutput.type !== "content" || result.modelOutput.content.every(({ type }) => type === "text");
  }

  const index = messages.findLastIndex(({ id }) => id === place.stepId);
  let group: Group | undefined;
  let reached = false;
  let included = false;
  const ended = (): Group | undefined => (included && group && group.calls >= MIN_CALLS ? group : undefined);
  for (let next = replyStart(messages, index); messages[next] && messages[next]?.role !== "user"; next++) {
    const step = messages[next];
    if (step?.role !== "assistant") continue;
    for (const [at, part] of step.content.entries()) {
      const here = { stepId: step.id, at };
      const quiet = isQuiet(step.id, part);
      // A step with other versions has a picker above it.
      if (!quiet || (at === 0 && branches.has(step.id))) {
        if (reached) return ended();
        group = undefined;
      }
      if (quiet && part.type === "tool-call") {
        group = { first: group?.first ?? here, last: { ...here, part }, calls: (group?.calls ?? 0) + 1 };
      }
      if (next === index && at === place.at) {
        if (!group) return undefined;
        reached = true;
      }
      // Reasoning after the last call belongs to what follows.
      included ||= reached && quiet && part.type === "tool-call";
    }
  }
  return ended();
}
