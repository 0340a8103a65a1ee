// biome-ignore lint/style/noRestrictedImports: only types, of what the page reports
import type { PageStep, PlanQuestion, StepDetails, StepStatus } from "#client/page/actions/plan";
import { type AssistantMessage, type Message, type ToolMessage, textOf, toolCallsOf } from "#core/messages";
import { totalUsage } from "../../loop/tokens.js";
import { parseArgs } from "../mock/request.js";
import type { ChatReport, HeardEvent } from "./in-page.js";

/** What the person would be asked. */
export type JobCard =
  /** A tool needs approval, or has no `execute` and waits for its result. */
  | { type: "call"; tool: string; args: unknown }
  | { type: "plan"; steps: PageStep[]; rows?: string[][] }
  /** A plan asks whether to go on. After a row that is not done, to approve is to skip it. */
  | { type: "pause"; reason: string }
  /** `text` is absent for a picture. */
  | { type: "share"; topic: string; text?: string };

export type JobAnswer = "approve" | "deny" | { result: unknown };

export interface JobCall {
  tool: string;
  args: unknown;
  /** What the model was told. Absent if the call never ended. */
  output?: string;
  /** The code of its error, if it failed or was denied. */
  error?: string;
}

export interface JobResult {
  /** The model's last words. */
  reply: string;
  modelCalls: number;
  calls: JobCall[];
  /** `cached` is a part of `input`. */
  tokens: { input: number; output: number; cached: number };
  cards: (JobCard & { answer: JobAnswer })[];
  /** Each step that began, once for each row, with its last status. */
  steps: (Partial<StepDetails> & { tool: string; status: StepStatus })[];
}

export function cardOf({ topic, text, details }: ChatReport["consents"][number]): JobCard {
  if (topic !== "page-actions") return { type: "share", topic, text };
  const { pause, steps, table } = details as PlanQuestion;
  return pause ? { type: "pause", reason: pause } : { type: "plan", steps, rows: table?.rows };
}

export function repliesIn(messages: Message[]): AssistantMessage[] {
  return messages.filter((message) => message.role === "assistant");
}

export function resultFor(messages: Message[], stepId: string, toolCallId: string): ToolMessage | undefined {
  return messages.find(
    (message): message is ToolMessage =>
      message.role === "tool" && message.parentId === stepId && message.toolCallId === toolCallId,
  );
}

export function outputOf({ modelOutput: output }: ToolMessage): string {
  if (output.type === "text") return output.text;
  if (output.type === "json") return JSON.stringify(output.value);
  return output.content.flatMap((part) => (part.type === "text" ? [part.text] : [])).join("\n");
}

/** `messages` and `events` are those of one request of the person. */
export function jobResult(messages: Message[], events: HeardEvent[], cards: JobResult["cards"]): JobResult {
  const replies = repliesIn(messages);
  const usage = totalUsage(replies.flatMap((reply) => reply.usage ?? []));
  const calls = replies.flatMap((reply) =>
    toolCallsOf(reply).map(({ toolCallId, toolName, arguments: json }): JobCall => {
      const result = resultFor(messages, reply.id, toolCallId);
      return { tool: toolName, args: parseArgs(json), output: result && outputOf(result), error: result?.error?.code };
    }),
  );
  const last = replies.at(-1);
  return {
    reply: last ? textOf(last) : "",
    modelCalls: replies.length,
    calls,
    tokens: { input: usage.inputTokens, output: usage.outputTokens, cached: usage.cachedInputTokens },
    cards,
    steps: stepsIn(events),
  };
}

function stepsIn(events: HeardEvent[]): JobResult["steps"] {
  const steps = new Map<string, JobResult["steps"][number]>();
  for (const event of events) {
    if (event.type !== "step") continue;
    const { call, index, status } = event;
    const details = (typeof event.details === "object" ? event.details : {}) as Partial<StepDetails> | null;
    const key = JSON.stringify([call.stepId, call.toolCallId, details?.rowNumber, index]);
    steps.set(key, { ...details, tool: call.toolName, status });
  }
  return [...steps.values()].filter(({ status }) => status !== "pending");
}
