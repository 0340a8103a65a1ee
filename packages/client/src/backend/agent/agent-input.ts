import { fieldOf } from "#core/json-patch";
import {
  type ContextEntry,
  type Message,
  type ToolMessage,
  textOf,
  toolCallsOf,
  type UserMessage,
} from "#core/messages";
import { IMAGE_FOLLOWS, OUTCOME_UNKNOWN, originOf } from "#core/projection/project";
import { isSameCall, type PairedStep, pairSteps } from "#core/tools/calls";
import { resultBase } from "#core/tools/results";
import type { RunInput } from "#core/wire/schemas";
import { toWireMessage, toWireResult } from "#core/wire/to-wire";
import type { RunOrder } from "../backend.js";
import { keptState } from "./agent-state.js";
import { agentThreadId } from "./agent-thread.js";
import type { AgentTicket } from "./agent-ticket.js";
import { resumeFor } from "./interrupts.js";
import { marksOf } from "./marks.js";
import { QUESTION_TOOL } from "./question-tool.js";

const UNKNOWN = { type: "text", text: OUTCOME_UNKNOWN } as const;

/** The request as an agent other than our Runtime wants it. `answers`: the tickets of the interrupts that it settles. */
export function forAgent(
  input: RunInput,
  order: RunOrder,
  messages: Message[],
  answers: readonly AgentTicket[],
): RunInput {
  const callIds = messages
    .flatMap((one) => (one.role === "assistant" ? toolCallsOf(one) : []))
    .map(({ toolCallId }) => toolCallId);
  const placeOf = ({ toolCallId }: AgentTicket): number => callIds.lastIndexOf(toolCallId);
  const { resume, command } = resumeFor(answers.toSorted((a, b) => placeOf(a) - placeOf(b)));
  const { tickets, leaf } = order.conversation;
  const awaited = [...answers, ...tickets.filter(({ approved, stepId }) => approved && stepId === leaf?.id)];
  const usedIds = new Set<unknown>();

  /** Some agents give several messages one id, and then keep only one of those that come back so. */
  function unusedId(...ids: (string | undefined)[]): string | undefined {
    const id = ids.find((one) => one && !usedIds.has(one));
    usedIds.add(id);
    return id;
  }

  function fromStep({ message, results }: PairedStep): object[] {
    const reasoning = (): object[] =>
      message.content.flatMap((part, at) => {
        if (part.type !== "reasoning") return [];
        const { messageId, encryptedValue, metadata } = marksOf(part);
        const id = unusedId(messageId, `${message.id}:${at}`);
        return { id, role: "reasoning", content: part.text, encryptedValue, metadata };
      });
    const calls = toolCallsOf(message).filter(({ toolName }) => toolName !== QUESTION_TOOL);
    const texts = message.content.filter((part) => part.type === "text");
    const content = texts.map(({ text }) => text).join("\n\n");
    if (!textOf(message) && !calls.length) return reasoning();

    const marks = [...calls, ...texts].map(marksOf);
    const id = unusedId(...marks.map(({ messageId }) => messageId), message.id, `${message.id}:step`);
    const toolCalls = calls.map((call) => ({
      id: call.toolCallId,
      type: "function",
      function: { name: call.toolName, arguments: call.arguments || "{}" },
      encryptedValue: marksOf(call).encryptedValue,
      metadata: marksOf(call).metadata,
    }));
    const assistant = {
      id,
      role: "assistant",
      ...(content && { content }),
      ...(calls.length > 0 && { toolCalls }),
      encryptedValue: marks.find(({ encryptedMessage }) => encryptedMessage)?.encryptedMessage,
      metadata: texts[0] && marksOf(texts[0]).metadata,
    };
    const given = calls.flatMap((call) => {
      const result = results.get(call) ?? { ...resultBase({ step: message, part: call }), modelOutput: UNKNOWN };
      // The agent closes a call itself when it hears the answer to its interrupt.
      const isResumed = awaited.some((ticket) =>
        isSameCall(ticket, { stepId: message.id, toolCallId: call.toolCallId }),
      );
      return isResumed || marksOf(call).unreported
        ? []
        : fromResult(result, unusedId(marksOf(call).resultId, result.id));
    });
    return [...reasoning(), assistant, ...given.map(({ tool }) => tool), ...given.flatMap(({ images }) => images)];
  }

  return {
    ...input,
    threadId: answers[0]?.agent?.threadId ?? agentThreadId(order.conversation, messages),
    messages: inAgentsOrder(messages).flatMap((turn) => (turn.role === "step" ? fromStep(turn) : toWireMessage(turn))),
    state: { ...keptState(order.conversation), ...(input.state as object) },
    context: [...(input.context ?? []), ...refusals(order.conversation.branch.messages)],
    forwardedProps: { ...input.forwardedProps, ...(command && { command }) },
    resume: (resume as RunInput["resume"]) ?? input.resume,
  };
}

function inAgentsOrder(messages: Message[]): (UserMessage | PairedStep)[] {
  const turns: (UserMessage | PairedStep)[] = [];
  for (const turn of pairSteps(messages)) {
    const isEarly = turn.role === "step" && turn.message.content.some((part) => marksOf(part).early);
    turns.splice(isEarly && turns.at(-1)?.role === "user" ? -1 : turns.length, 0, turn);
  }
  return turns;
}

/** Frameworks give a tool's result to the model as text, but all of them pass on a picture in a user message. */
function fromResult(result: ToolMessage, id: string | undefined): { tool: object; images: object[] } {
  const { metadata: _, content, ...wire } = toWireResult(result);
  const tool = { ...wire, id, content };
  if (typeof content === "string") return { tool, images: [] };
  const lines = content.map((part) => (part.type === "text" ? part.text : IMAGE_FOLLOWS));
  const images = content.filter(({ type }) => type !== "text");
  const text = originOf(result);
  const carrier = { id: `${result.id}:images`, role: "user", content: [{ type: "text", text }, ...images] };
  return { tool: { ...tool, content: lines.join("\n") }, images: images.length ? [carrier] : [] };
}

/** The changes to shared state that were not made, since the message before the person's last. */
function refusals(messages: readonly Message[]): ContextEntry[] {
  const asked = messages.flatMap(({ role }, at) => (role === "user" ? at : []));
  return messages
    .slice(asked.at(-2) ?? 0)
    .flatMap((message) => (message.role === "assistant" && message.byProducts) || [])
    .flatMap((product) => {
      if (product.type !== "state") return [];
      const wasRefused = fieldOf(fieldOf(product.output, "refused"), 0) || fieldOf(product.output, "proposal");
      const description = `Your last change to the shared state "${product.name}"`;
      const value = String(fieldOf(product.output, "told"));
      return wasRefused || product.status === "failed" ? { description, value } : [];
    });
}
