import { timeAfter } from "#core/ids";
import { callKey, type JsonValue, type ToolCallPart } from "#core/messages";
import { fromWireResult } from "#core/wire/from-wire";
import type { RunOrder } from "../backend.js";
import { fitServerResult } from "../browser/uploaded-history.js";
import { malformed } from "../stream/read-events.js";
import type { AgentMessage, ResultContent } from "./events.js";
import { type Marks, marksOf } from "./marks.js";
import type { Slot, Steps } from "./steps.js";

export type TextKind = "text" | "reasoning";
type Metadata = Record<string, JsonValue> | null | undefined;

/** An agent's messages, by the agent's ids, whether they come as a stream or as a snapshot. */
export interface Messages {
  startText(kind: TextKind, messageId: string, metadata?: Metadata): void;
  appendText(kind: TextKind, messageId: string, delta: string): void;
  /** Undefined if the agent only repeats a call. */
  startCall(toolCallId: string, toolName: string, messageId?: string, metadata?: Metadata): Slot | undefined;
  appendArguments(toolCallId: string, delta: string): void;
  endCall(toolCallId: string): void;
  addResult(toolCallId: string, content: ResultContent, resultId?: string): Promise<void>;
  encrypt(subtype: "message" | "tool-call", id: string, encryptedValue: string): void;
  /** Adds what the snapshot knows of this turn and the chat lacks. It removes nothing. */
  reconcile(snapshot: AgentMessage[]): Promise<void>;
}

/** `resumed`: the calls that this run may tell of again, such as those whose interrupts it answers. */
export function createMessages(order: RunOrder, steps: Steps, resumed: string[]): Messages {
  const { conversation, sink, warn } = order;
  /** Those of them that the agent has not closed yet. */
  const unsettled = new Set(resumed);
  const texts = new Map<string, Slot>();
  /** Parts that only a snapshot has told of so far. A stream that follows starts them afresh. */
  const unstreamed = new Set<string>();
  /** Null for a call that is repeated, whose events say nothing new. */
  const calls = new Map<string, Slot | null>();

  /** The parts of the branch from one of its messages on. */
  function slotsFrom(start: number): Slot[] {
    steps.commit();
    return conversation.branch.messages
      .slice(start)
      .flatMap((step) => (step.role === "assistant" ? step.content.map((_, at) => ({ stepId: step.id, at })) : []));
  }

  const turnStart = (): number => conversation.branch.messages.findLastIndex(({ role }) => role === "user") + 1;
  const callIn = (slot: Slot): ToolCallPart => steps.part(slot) as ToolCallPart;
  const findCall = (slots: Slot[], id: string): Slot | undefined =>
    slots.findLast((one) => callIn(one).toolCallId === id);
  const textIn = (slot: Slot): string => (steps.part(slot) as { text: string }).text;
  const resultIdOf = (slot: Slot): string | undefined =>
    conversation.branch.results.get(callKey(slot.stepId, callIn(slot).toolCallId))?.id;

  function addText(kind: TextKind, messageId: string, text: string): Slot {
    const slot = steps.add({ type: kind, text }, messageId);
    texts.set(`${kind} ${messageId}`, slot);
    return slot;
  }

  /** Kept until the message has content, since agents open empty messages for their calls to belong to. */
  const begun = new Map<string, Metadata>();

  function appendText(kind: TextKind, messageId: string, delta: string): void {
    const key = `${kind} ${messageId}`;
    const slot = texts.get(key);
    if (slot) steps.change(slot, { text: (unstreamed.delete(key) ? "" : textIn(slot)) + delta });
    else if (delta) steps.change(addText(kind, messageId, delta), {}, { metadata: begun.get(key) ?? undefined });
  }

  function startCall(toolCallId: string, toolName: string, messageId?: string, metadata?: Metadata): Slot | undefined {
    // A call that a new message has withdrawn is in the turn before.
    const known = findCall(slotsFrom(unsettled.has(toolCallId) ? 0 : turnStart()), toolCallId);
    // Some models give every call the same id, so only a call that is not over can be repeated.
    const isRepeat = known && callIn(known).toolName === toolName && (!resultIdOf(known) || unsettled.has(toolCallId));
    if (isRepeat) {
      calls.set(toolCallId, callIn(known).partial ? known : null);
      if (callIn(known).partial) steps.change(known, { arguments: "" });
      return undefined;
    }
    const slot = steps.add({ type: "tool-call", toolCallId, toolName, arguments: "", partial: true }, messageId);
    if (metadata) steps.change(slot, {}, { metadata });
    calls.set(toolCallId, slot);
    return slot;
  }

  function appendArguments(toolCallId: string, delta: string): void {
    const slot = calls.get(toolCallId);
    if (slot === undefined) throw malformed(`arguments came for the call "${toolCallId}", which never began`);
    if (slot) steps.change(slot, { arguments: callIn(slot).arguments + delta });
  }

  function endCall(toolCallId: string): void {
    const slot = calls.get(toolCallId);
    if (slot) steps.change(slot, { partial: undefined });
  }

  async function putResult(slot: Slot, content: ResultContent, resultId?: string, error?: string): Promise<void> {
    const { toolCallId, toolName } = callIn(slot);
    const lacksResult = !resultIdOf(slot) || marksOf(callIn(slot)).unreported;
    if (!lacksResult && marksOf(callIn(slot)).resultId === resultId) return;
    steps.change(slot, { partial: undefined }, { resultId, unreported: undefined });
    steps.commit();
    if (!lacksResult) return;
    const id = resultIdOf(slot) ?? callKey(slot.stepId, toolCallId);
    const place = { parentId: slot.stepId, createdAt: timeAfter(steps.get(slot.stepId).createdAt) };
    const wire = { id, role: "tool", toolCallId, content: keepable(content), error } as const;
    sink.add(await fitServerResult(order, fromWireResult(wire, place, toolName)));
    steps.closeIfAnswered();
  }

  function keepable(content: ResultContent): ResultContent {
    if (typeof content === "string") return content;
    return content.map((part) => {
      if (part.type === "text" || (part.type === "image" && part.source.type === "data")) return part;
      if (part.source.type === "url") return { type: "text", text: part.source.value };
      warn({ code: "not_shown", message: `A tool gave a file (${part.type}) that this chat cannot show.` });
      return { type: "text", text: `[A file (${part.type}) was left out.]` };
    });
  }

  function encrypt(subtype: "message" | "tool-call", id: string, encryptedValue: string): void {
    const slots = slotsFrom(turnStart());
    if (subtype === "tool-call") {
      const call = findCall(slots, id);
      if (call) steps.change(call, {}, { encryptedValue });
      return;
    }
    const slot = slots.findLast((one) => marksOf(steps.part(one)).messageId === id) ?? addText("reasoning", id, "");
    const isReasoning = steps.part(slot).type === "reasoning";
    steps.change(slot, {}, isReasoning ? { encryptedValue } : { encryptedMessage: encryptedValue });
  }

  function mark(slot: Slot, marks: Marks): void {
    const held = marksOf(steps.part(slot));
    const news = Object.entries(marks).filter(([name, value]) => value && held[name as keyof Marks] !== value);
    if (news.length) steps.change(slot, {}, Object.fromEntries(news));
  }

  async function reconcile(snapshot: AgentMessage[]): Promise<void> {
    steps.commit();
    const { messages: branch } = conversation.branch;
    const places = new Map(branch.map(({ id }, at) => [id, at]));
    const isQuestion = ({ role }: AgentMessage): boolean => role === "user";
    const ours = snapshot.findLastIndex((message) => isQuestion(message) && places.has(message.id));
    // An agent that gives the person's messages other ids still ends on the same question.
    const start = snapshot.findLastIndex(
      (message, at) => at === ours || (isQuestion(message) && snapshot[at - 1]?.role !== "tool"),
    );
    const unmatched = new Set(slotsFrom(places.get(snapshot[start]?.id ?? "") ?? turnStart()));
    const matchedCalls = new Map<string, Slot>();

    function claim(fits: (slot: Slot) => boolean): Slot[] {
      const slots = [...unmatched].filter(fits);
      for (const slot of slots) unmatched.delete(slot);
      return slots;
    }

    function claimFirst(fits: (slot: Slot) => boolean): Slot | undefined {
      const first = [...unmatched].find(fits);
      if (first) unmatched.delete(first);
      return first;
    }

    /** Agents often stream a message under one id and store it under another. */
    function reconcileText(kind: TextKind, messageId: string, text: string): Slot | undefined {
      const isKind = (slot: Slot): boolean => steps.part(slot).type === kind;
      const named = claim((slot) => isKind(slot) && marksOf(steps.part(slot)).messageId === messageId);
      const said = named.map(textIn).join("");
      const slot = named.at(-1) ?? claimFirst((one) => isKind(one) && textIn(one).trim() === text.trim());
      if (slot && named.length && !said.startsWith(text)) {
        if (text.startsWith(said)) steps.change(slot, { text: textIn(slot) + text.slice(said.length) });
        else if (named.length === 1) steps.change(slot, { text });
      }
      if (slot || !text) return slot;
      unstreamed.add(`${kind} ${messageId}`);
      return addText(kind, messageId, text);
    }

    for (const message of snapshot.slice(start + 1)) {
      const { id: messageId } = message;
      const encrypted = ("encryptedValue" in message && message.encryptedValue) || undefined;
      if (message.role === "reasoning") {
        const slot = reconcileText("reasoning", messageId, message.content ?? "");
        if (slot) mark(slot, { messageId, encryptedValue: encrypted });
        else if (encrypted) encrypt("message", messageId, encrypted);
      } else if (message.role === "assistant") {
        const marks = { messageId, encryptedMessage: encrypted };
        const text = reconcileText("text", messageId, message.content ?? "");
        if (text) mark(text, marks);
        for (const { id, function: called, encryptedValue } of message.toolCalls ?? []) {
          const whole = { toolCallId: id, toolName: called.name, arguments: called.arguments ?? "" };
          const slot =
            claimFirst((one) => callIn(one).toolCallId === id) ?? steps.add({ type: "tool-call", ...whole }, messageId);
          if (!callIn(slot).partial && !callIn(slot).arguments) steps.change(slot, whole);
          mark(slot, { ...marks, encryptedValue: encryptedValue ?? undefined });
          matchedCalls.set(id, slot);
        }
      } else if (message.role === "tool") {
        const slot = matchedCalls.get(message.toolCallId) ?? findCall(slotsFrom(0), message.toolCallId);
        if (slot) await putResult(slot, message.content, messageId, message.error ?? undefined);
      } else if (message.role === "activity") {
        const { activityType: name, content: output } = message;
        steps.putActivity({ type: "activity", id: messageId, name, status: "done", output });
      }
    }
  }

  return {
    startText(kind, messageId, metadata) {
      const key = `${kind} ${messageId}`;
      begun.set(key, metadata);
      if (!unstreamed.has(key)) texts.delete(key);
    },
    appendText,
    startCall,
    appendArguments,
    endCall,
    async addResult(toolCallId, content, resultId) {
      unsettled.delete(toolCallId);
      const slot = findCall(slotsFrom(turnStart()), toolCallId) ?? findCall(slotsFrom(0), toolCallId);
      if (slot) return putResult(slot, content, resultId);
      warn({ code: "not_shown", message: "The agent gave a result for a call that this chat does not have." });
    },
    encrypt,
    reconcile,
  };
}
