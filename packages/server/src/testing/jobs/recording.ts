// A recording is made from the chat in the browser, which never has a key, a header or the system prompt.
import { z } from "zod";
// biome-ignore lint/style/noRestrictedImports: only a type, of what the page reports
import type { PlanRecord } from "#client/page/actions/plan";
import { type Message, type ToolMessage, textOf, toolCallsOf } from "#core/messages";
import { parseArgs } from "../mock/request.js";
import { outputOf, resultFor } from "./job-result.js";
import { describeReference, sightingsIn } from "./targets.js";

const count = z.int().nonnegative();
const replySchema = z.object({
  text: z.string().optional(),
  calls: z.array(z.object({ tool: z.string(), args: z.unknown(), outcome: z.string().default("done") })).default([]),
  usage: z.object({ inputTokens: count, outputTokens: count, cachedInputTokens: count }).optional(),
});
const recordingSchema = z.object({
  version: z.literal(1),
  asks: z.array(z.object({ text: z.string(), replies: z.array(replySchema) })),
});

export type Recording = z.infer<typeof recordingSchema>;
export type RecordedAsk = Recording["asks"][number];

// Taken when needed, since the rest of `sightline/testing` runs on any host.
const files = () => process.getBuiltinModule("node:fs/promises");

export async function readRecording(folder: string, name: string): Promise<Recording> {
  const path = `${folder}/${name}.json`;
  try {
    return recordingSchema.parse(JSON.parse(new TextDecoder().decode(await files().readFile(path))));
  } catch (cause) {
    const isMissing = (cause as { code?: string }).code === "ENOENT";
    const reason = cause instanceof z.ZodError ? z.prettifyError(cause) : (cause as Error).message;
    const problem = isMissing ? `There is no recording ${path}.` : `The recording ${path} cannot be read: ${reason}`;
    throw new Error(`${problem}\nRun this test with \`record\` to make it.`, { cause });
  }
}

export async function writeRecording(folder: string, name: string, asks: RecordedAsk[]): Promise<void> {
  const recording: Recording = { version: 1, asks };
  await files().mkdir(folder, { recursive: true });
  await files().writeFile(`${folder}/${name}.json`, `${JSON.stringify(recording, null, 2)}\n`);
}

/** How a call went, in words that are the same in every run in which it goes that way. */
export function outcomeOf({ error, result }: ToolMessage): string {
  if (error) return `the error ${error.code}`;
  const { steps, job, ending } = (result ?? {}) as Partial<PlanRecord>;
  if (!ending || !Array.isArray(steps)) return "done";
  if (job) {
    const open = [...job.outcomes].flatMap((outcome, row) => (/[de]/.test(outcome) ? [] : [row + 1]));
    return `not done in row ${open.join(", ")}`;
  }
  return `${ending} at step ${steps.findIndex(({ status }) => status !== "done") + 1}`;
}

/** A copy of JSON in which `swap` has replaced each value for which it gives one. */
export function swapIn(
  value: unknown,
  swap: (value: unknown, path: string[]) => unknown,
  path: string[] = [],
): unknown {
  const swapped = swap(value, path);
  if (swapped !== undefined) return swapped;
  if (typeof value !== "object" || value === null) return value;
  const entries = Object.entries(value).map(([key, each]) => [key, swapIn(each, swap, [...path, key])]);
  return Array.isArray(value) ? entries.map(([, each]) => each) : Object.fromEntries(entries);
}

/** The replies from `start` on. The messages before it may have given the references and files that they use. */
export function recordAsk(text: string, messages: Message[], start: number): RecordedAsk {
  const outlines: ReturnType<typeof sightingsIn>[] = [];
  const fileNames = new Map<string, string>();
  function standIn(value: unknown): unknown {
    if (typeof value !== "string") return undefined;
    if (fileNames.has(value)) return { $file: fileNames.get(value) };
    return describeReference(value.replace(/[[\]\s]/g, ""), outlines);
  }

  const replies: RecordedAsk["replies"] = [];
  for (const [at, message] of messages.entries()) {
    if (message.role === "tool") outlines.push(sightingsIn(outputOf(message)));
    if (message.role === "user") {
      for (const part of message.content) if ("id" in part && part.id && part.name) fileNames.set(part.id, part.name);
    }
    if (message.role !== "assistant" || at < start) continue;
    const calls = toolCallsOf(message).map(({ toolCallId, toolName, arguments: json }) => {
      const result = resultFor(messages, message.id, toolCallId);
      return { tool: toolName, args: swapIn(parseArgs(json), standIn), outcome: result ? outcomeOf(result) : "open" };
    });
    const usage = replySchema.shape.usage.parse(message.usage);
    replies.push({ text: textOf(message) || undefined, calls, usage });
  }
  return { text, replies };
}
