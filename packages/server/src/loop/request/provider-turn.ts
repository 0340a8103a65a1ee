// Claude may end a response before its own tools, such as web search, are done: it pauses a long turn, and it holds a
// search back until the app's tools of that step have answered. It goes on only if it is sent what it has said so far.
import type { LanguageModelV4CallOptions, LanguageModelV4Message, LanguageModelV4StreamPart } from "@ai-sdk/provider";
import { parseJson } from "#core/json";
import type { Activity, AssistantMessage, Message } from "#core/messages";
import type { ProjectedMessage } from "#core/projection/project";
import type { Erased } from "#core/tools/tool";
import type { ModelRequest } from "../contract.js";
import { mergeMetadata } from "./metadata.js";

type Said = Extract<LanguageModelV4Message, { role: "assistant" }>["content"];

/** A longer input is stored cut short. */
const LONGEST_INPUT = 30_000;

interface TurnRecord {
  add(part: LanguageModelV4StreamPart): void;
  /** The request that lets a paused turn go on. */
  resume(request: LanguageModelV4CallOptions): LanguageModelV4CallOptions;
}

/** Keeps the provider's own calls and results whole for as long as a step streams. History has only a readable copy. */
export function recordTurn(step: AssistantMessage): TurnRecord {
  const records: { at: number; part: Said[number] }[] = [];
  let container: string | undefined;
  return {
    add(next) {
      if (next.type === "finish") container = (next.providerMetadata?.anthropic?.container as Erased)?.id ?? container;
      if (next.type !== "tool-result" && !(next.type === "tool-call" && next.providerExecuted)) return;
      const { toolCallId, toolName, providerMetadata: providerOptions } = next;
      const own =
        next.type === "tool-call"
          ? { input: parseJson(next.input) ?? {}, providerExecuted: true }
          : { output: { type: next.isError ? "error-json" : "json", value: next.result } };
      const part = { type: next.type, toolCallId, toolName, providerOptions, ...own } as Said[number];
      records.push({ at: step.content.length, part });
    },
    resume(request) {
      const before = (place: number): Said => records.flatMap(({ at, part }) => (at === place ? part : []));
      const content = step.content.flatMap((part, at): Said => {
        if (part.type === "tool-call" || (part.type === "text" && !part.text.trim())) return before(at);
        return [...before(at), { type: part.type, text: part.text, providerOptions: part.providerMetadata }];
      });
      const given = request.providerOptions as Erased;
      const anthropic = { container: { ...given?.anthropic?.container, id: container } };
      return {
        ...request,
        prompt: [...request.prompt, { role: "assistant", content: [...content, ...before(step.content.length)] }],
        providerOptions: container ? mergeMetadata(given, { anthropic }) : given,
      };
    },
  };
}

/** The provider's calls that wait for the results which end these messages. The last message is the step to come. */
export function heldBackCalls(messages: readonly Message[], { model, declarations }: ModelRequest): Activity[] {
  const step = messages.slice(0, -1).findLast(({ role }) => role !== "tool");
  if (step?.role !== "assistant" || step.finishReason !== "tool-calls" || step.model?.provider !== model.provider)
    return [];
  return (step.byProducts ?? []).filter(
    (one): one is Activity =>
      one.type === "provider-tool" &&
      one.status === "running" &&
      one.id.startsWith("srvtoolu_") &&
      declarations.some(({ name, provider }) => provider && name === one.name) &&
      JSON.stringify(one.input ?? {}).length < LONGEST_INPUT,
  );
}

/**
 * Puts those calls back into their step. Claude then takes nothing but results after it, so any notes join the last
 * result. A file cannot, and the model is left with the note that the calls have not run.
 */
export function withHeldBackCalls(conversation: ProjectedMessage[], calls: readonly Activity[]): ProjectedMessage[] {
  if (!calls.length) return conversation;
  const at = conversation.findLastIndex(({ role }) => role === "assistant");
  const [step, answers, ...rest] = conversation.slice(at);
  const notes = rest.flatMap((message) => (message.role === "user" ? message.content : []));
  const last = answers?.role === "tool" ? answers.results.at(-1) : undefined;
  if (step?.role !== "assistant" || answers?.role !== "tool" || !last) return conversation;
  if (!notes.every((part) => part.type === "text")) return conversation;

  const { output } = last;
  const text = (own: string): string => [own, ...notes.map((part) => part.text)].join("\n\n");
  const joined: typeof output =
    output.type === "content"
      ? { ...output, content: [...output.content, ...notes] }
      : output.type === "json"
        ? { type: "text", text: text(JSON.stringify(output.value)) }
        : { ...output, text: text(output.text) };
  const own = calls.map(({ id: toolCallId, name: toolName, input }) => ({
    type: "tool-call" as const,
    toolCallId,
    toolName,
    input: input as Erased,
    providerExecuted: true,
  }));
  return [
    ...conversation.slice(0, at),
    { ...step, content: [...step.content, ...own] },
    { ...answers, results: [...answers.results.slice(0, -1), { ...last, output: joined }] },
  ];
}
