import { newId, timeAfter } from "#core/ids";
import {
  type Activity,
  type AssistantMessage,
  type AssistantPart,
  callKey,
  type ToolCallPart,
  toolCallsOf,
} from "#core/messages";
import { withByProduct } from "#core/thread/by-products";
import type { ConversationAccess } from "../../conversation/access.js";
import { COMMIT_MS } from "../stream/step-writer.js";
import { type Marks, marked, marksOf } from "./marks.js";

/** Where a part is. */
export interface Slot {
  stepId: string;
  at: number;
}

/**
 * Folds an agent's messages into steps. Results follow a step, and only the last step's calls can run. So whatever
 * arrives while a call is open joins that call's step, and any part can still grow after later ones have begun.
 */
export interface Steps {
  /** Those that this run began. */
  readonly own: readonly string[];
  get(stepId: string): AssistantMessage;
  part(slot: Slot): AssistantPart;
  add(part: AssistantPart, messageId?: string): Slot;
  /** Adds a part to the last step, of whichever run, if calls wait there. */
  addBesideCalls(part: ToolCallPart): Slot;
  change(slot: Slot, change: Partial<AssistantPart>, marks?: Marks): void;
  activity(type: Activity["type"], id: string): Activity | undefined;
  putActivity(activity: Omit<Activity, "at">): void;
  /** Shows and saves what has changed. */
  commit(): void;
  /** Ends the last step. Without a reason it broke off, and stays unfinished. */
  close(reason?: "stop" | "stopped"): void;
  /** Ends the last step if all its calls have their results. */
  closeIfAnswered(): void;
  /** Gives the text after the last call a step of its own, once it is known that no call waits. */
  splitAnswer(): void;
}

/** `common` marks every part that is added. */
export function createSteps({ conversation, sink }: ConversationAccess, common: Marks): Steps {
  const own: string[] = [];
  const changed = new Map<string, AssistantMessage>();
  let timer: ReturnType<typeof setTimeout> | undefined;

  const get = (id: string): AssistantMessage => changed.get(id) ?? (conversation.tree.get(id) as AssistantMessage);
  const part = ({ stepId, at }: Slot): AssistantPart => get(stepId).content[at] as AssistantPart;
  const last = (): AssistantMessage | undefined => (own.length ? get(own.at(-1) ?? "") : undefined);

  function put(step: AssistantMessage): void {
    changed.set(step.id, step);
    timer ??= setTimeout(commit, conversation.tree.get(step.id) ? COMMIT_MS : 0, "soon");
  }

  function commit(when?: "soon"): void {
    clearTimeout(timer);
    timer = undefined;
    const steps = [...changed.values()];
    changed.clear();
    for (const step of steps) (step.id === own.at(-1) ? sink.extend : sink.add)(step, when);
  }

  function hasOpenCalls({ id, content }: AssistantMessage): boolean {
    return content.some((one) => "toolCallId" in one && !conversation.branch.results.has(callKey(id, one.toolCallId)));
  }

  function close(reason?: "stop" | "stopped"): void {
    const step = last();
    if (step && reason && !step.finishReason) {
      // TOOL_CALL_CHUNK has no end of its own.
      const content = step.content.flatMap((one): AssistantPart[] => {
        if (one.type !== "tool-call") return [one];
        const { partial, ...whole } = one;
        return partial && reason === "stopped" ? [] : [whole];
      });
      const hasCalls = reason === "stop" && content.some(({ type }) => type === "tool-call");
      put({ ...step, content, finishReason: hasCalls ? "tool-calls" : reason });
    }
    commit();
  }

  function begin(wireId?: string): AssistantMessage {
    close("stop");
    const { leaf, tree } = conversation;
    // Some agents give every reply the same id.
    const id = wireId && !tree.get(wireId) ? wireId : newId();
    own.push(id);
    put({ id, parentId: leaf?.id ?? null, createdAt: timeAfter(leaf?.createdAt), role: "assistant", content: [] });
    return get(id);
  }

  function stepFor(next: AssistantPart, messageId?: string): AssistantMessage {
    const step = last();
    const stepId = next.type === "reasoning" ? undefined : messageId;
    if (!step) return begin(stepId);
    if (hasOpenCalls(step)) return step;
    const isOtherText = (one: AssistantPart): boolean => one.type === "text" && marksOf(one).messageId !== messageId;
    const isOver = toolCallsOf(step).length || (next.type !== "tool-call" && step.content.some(isOtherText));
    return isOver ? begin(stepId) : step;
  }

  function append(step: AssistantMessage, next: AssistantPart): Slot {
    put({ ...step, content: [...step.content, next] });
    return { stepId: step.id, at: step.content.length };
  }

  /** An activity may be changed by a later run. */
  function holderOf(type: Activity["type"], id: string): AssistantMessage | undefined {
    const steps = [...conversation.branch.messages.filter(({ role }) => role === "assistant"), ...changed.values()];
    return steps.map((step) => get(step.id)).findLast((step) => activityIn(step, type, id));
  }

  return {
    own,
    get,
    part,
    add: (next, messageId) => append(stepFor(next, messageId), marked(next, { ...common, messageId })),
    addBesideCalls(next) {
      const { leaf } = conversation;
      const waits = leaf?.role === "assistant" && hasOpenCalls(get(leaf.id));
      return append(waits ? get(leaf.id) : stepFor(next), marked(next, common));
    },
    change(slot, change, marks) {
      const step = get(slot.stepId);
      const next = { ...part(slot), ...change } as AssistantPart;
      if (next.type === "tool-call" && !next.partial) delete next.partial;
      const content = [...step.content];
      content[slot.at] = marks ? marked(next, marks) : next;
      put({ ...step, content });
    },
    activity: (type, id) => activityIn(holderOf(type, id), type, id),
    putActivity(activity) {
      const step = holderOf(activity.type, activity.id) ?? last() ?? begin();
      const at = activityIn(step, activity.type, activity.id)?.at ?? step.content.length;
      put({ ...step, byProducts: withByProduct(step.byProducts, { ...activity, at }) });
    },
    commit,
    close,
    closeIfAnswered() {
      const step = last();
      if (step && toolCallsOf(step).length && !hasOpenCalls(step)) close("stop");
    },
    splitAnswer() {
      const step = last();
      const end = (step?.content.findLastIndex(({ type }) => type === "tool-call") ?? -1) + 1;
      const answer = step?.content.slice(end) ?? [];
      if (!step || !end || !answer.some(({ type }) => type === "text")) return;
      put({ ...step, content: step.content.slice(0, end) });
      put({ ...begin(), content: answer });
      close("stop");
    },
  };
}

function activityIn(step: AssistantMessage | undefined, type: Activity["type"], id: string): Activity | undefined {
  return step?.byProducts?.find((one): one is Activity => one.type === type && one.id === id);
}
