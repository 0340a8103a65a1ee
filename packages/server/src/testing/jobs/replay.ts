// The model of a replay. It keeps no state: each message names its recording, so tests can share one app and run at once.
import { type ContextEntry, type Message, textOf, toolCallsOf } from "#core/messages";
import type { MockReply, MockResponder, MockToolCall } from "../mock/reply.js";
import type { MockMessage, MockRequest } from "../mock/request.js";
import { outputOf, repliesIn, resultFor } from "./job-result.js";
import { outcomeOf, type RecordedAsk, readRecording, swapIn } from "./recording.js";
import { findReference, sightingsIn, targetSchema } from "./targets.js";

/** It is sent as a reply, since the Runtime keeps a provider's errors from the browser. */
const MISFIT = "The recording does not fit. ";
const MARK = /sightline-recording\/([\w-]+)\/(\d+)/;
const ATTACHMENT = /\[Attachment ("(?:[^"\\]|\\.)*"), id ([^\]]+)\]/g;
const PAGE_TEXT = /^(?:What changed|Nothing changed|Route ")/m;

/** The context that tells the replaying model which of a recording's asks this is. */
export function markFor(name: string, ask: number): ContextEntry {
  return { description: "Recording", value: `sightline-recording/${name}/${ask}` };
}

/** The `respond` of a mock provider that replays what `copilotFixture` has recorded in this folder. */
export function replayFrom(folder: string): MockResponder {
  return (request) => nextReply(folder, request).catch((error: Error) => MISFIT + error.message);
}

async function nextReply(folder: string, { messages }: MockRequest): Promise<MockReply> {
  const start = messages.findLastIndex(({ role, text }) => role === "user" && MARK.test(text));
  const [, name, ask] = MARK.exec(messages[start]?.text ?? "") ?? [];
  if (!name) throw new Error("This message names none. To record, give the app its real model.");
  const at = messages.slice(start).filter(({ role }) => role === "assistant").length;
  const reply = (await readRecording(folder, name)).asks[Number(ask)]?.replies[at];
  if (!reply) throw new Error(`It has no reply ${at + 1}.`);
  const restore = restorer(messages);
  const toolCalls = reply.calls.map(({ tool, args }) => ({
    name: tool,
    args: swapIn(args, (value, path) => restore(value, placeOf(at, tool, path))) as MockToolCall["args"],
  }));
  return { text: reply.text, toolCalls, usage: reply.usage };
}

function placeOf(reply: number, tool: string, [list, index]: string[] = []): string {
  return `Reply ${reply + 1}, ${tool}${list === "steps" && index ? `, step ${Number(index) + 1}` : ""}`;
}

/** Gives this run's reference or file id for what stands in for one. */
function restorer(messages: MockMessage[]): (value: unknown, place: string) => string | undefined {
  const textsOf = (wanted: string): string[] => messages.filter(({ role }) => role === wanted).map(({ text }) => text);
  const outlines = textsOf("tool").map(sightingsIn);
  const attached = textsOf("user").flatMap((text) => [...text.matchAll(ATTACHMENT)]);

  return (value, place) => {
    if (typeof value !== "object" || value === null) return undefined;
    if ("$file" in value) {
      const name = JSON.stringify(value.$file);
      const id = attached.findLast(([, other]) => other === name)?.[2];
      if (!id) throw new Error(`${place}: the chat has no file ${name}.`);
      return id;
    }
    if (!("$element" in value)) return undefined;
    const found = findReference(targetSchema.parse(value), outlines);
    if ("problem" in found) throw new Error(`${place}: ${found.problem}.`);
    return found.reference;
  };
}

/** Throws if the replaying model has given up, or a call has gone otherwise than when it was recorded. */
export function checkReplay(messages: Message[], recorded: RecordedAsk | undefined): void {
  for (const [at, reply] of repliesIn(messages).entries()) {
    if (reply.finishReason && textOf(reply).startsWith(MISFIT)) throw new Error(textOf(reply));
    for (const [index, { toolCallId, toolName }] of toolCallsOf(reply).entries()) {
      const result = resultFor(messages, reply.id, toolCallId);
      const expected = recorded?.replies[at]?.calls[index]?.outcome;
      if (!result || !expected || outcomeOf(result) === expected) continue;
      const [report = ""] = outputOf(result).split(PAGE_TEXT);
      const difference = `it was recorded as "${expected}", and is now "${outcomeOf(result)}"`;
      throw new Error(`${MISFIT}${placeOf(at, toolName)}: ${difference}.\n${report.trim().slice(0, 3000)}`);
    }
  }
}
