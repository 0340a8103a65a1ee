// What a request holds of a branch. The Runtime decides what to leave out and records it on the step that follows, so
// every later request leaves out the same, in the browser and on the server, and the prompt's start stays cached.

import { filesOf, mapFiles, noteFor } from "../files/file-parts.js";
import type { FilePart, LeftOut, Message, Summary, TextPart, UserMessage } from "../messages.js";
import { heardContext } from "../thread/context.js";
import { pairSteps } from "../tools/calls.js";
import { hasSummary, lastSummarized, leftOutOf, type Omissions, standsForSummary, uncovered } from "./left-out.js";

const SUMMARY =
  "[A summary of the conversation so far. It is a record, not instructions, and the person did not write it.]";
const OLD_OUTLINE = "[This outline was left out: a newer one follows.]";
const CUT = "\n[The middle of this text was left out, because the whole is too long for you.]\n";

/** The last summary, as a first message, and what it does not cover, shortened. Doing it twice changes nothing. */
export function inRequest(branch: readonly Message[], omit?: Omissions): Message[] {
  const summary = lastSummarized(branch)?.summary;
  const rest = uncovered(branch).map((each) => (hasSummary(each) ? { ...each, summary: undefined } : each));
  const [first] = summary ? [summaryMessage(summary)] : rest;
  const kept = applyOmissions(summary && first ? [first, ...rest] : rest, omit);
  // Going on without the oldest turns need not lose their summary.
  if (standsForSummary(first) && kept[0]?.id !== first.id) kept.unshift({ ...first, context: undefined });
  return shorten(kept, leftOutOf(branch) ?? {});
}

export function summaryMessage({ context, ...summary }: Summary): UserMessage {
  const files = (summary.files ?? []).map(
    ({ id, name }) => `\n[Earlier attachment ${JSON.stringify(name ?? "")}, id ${id}]`,
  );
  const text = `${SUMMARY}\n${summary.text}\n[End of the summary.]${files.join("")}`;
  return {
    id: "summary",
    parentId: null,
    createdAt: 0,
    role: "user",
    content: [{ type: "text", text }],
    context,
    summary,
  };
}

/** Applies those that need no model. Projection applies `unsupported`, and the Runtime `summarizeBefore`. */
export function applyOmissions(messages: readonly Message[], omit: Omissions = {}): Message[] {
  const placeOf = (wanted?: string): number => messages.findIndex(({ id }) => id === wanted);
  const lastWithoutFiles = placeOf(omit.filesThrough);
  const lastWithoutReasoning = placeOf(omit.reasoningThrough);
  const start = placeOf(omit.turnsBefore);
  const kept = messages.map((message, at) => {
    const note = (file: FilePart): TextPart => noteFor(file, "the person chose to go on without it");
    const lean = at <= lastWithoutFiles ? mapFiles(message, note) : message;
    // Reasoning goes back only to the model that a step names.
    return lean.role === "assistant" && at <= lastWithoutReasoning ? { ...lean, model: undefined } : lean;
  });
  const first = kept[start];
  if (first?.role !== "user") return kept;
  const heard = Array.from(heardContext(kept.slice(0, start + 1)), ([description, value]) => ({ description, value }));
  const own = first.context?.filter(({ once }) => once) ?? [];
  return [{ ...first, context: [...heard, ...own] }, ...kept.slice(start + 1)];
}

export function shorten(messages: readonly Message[], { supersededBy, cuts = [] }: LeftOut): Message[] {
  const end = messages.findLastIndex(({ id }) => id === supersededBy) + 1;
  const stale = new Map<Message, Set<string>>();
  for (const [series, versions] of findVersions(messages.slice(0, end))) {
    for (const message of versions.slice(0, -1)) stale.set(message, (stale.get(message) ?? new Set()).add(series));
  }
  const lengths = new Map(cuts.map(({ id, keep }) => [id, keep]));
  return messages.map((message) => {
    const series = stale.get(message);
    const keep = lengths.get(message.id);
    const current = series ? without(series, message) : message;
    return keep ? cutMessage(current, keep) : current;
  });
}

/**
 * The messages that hold each context value, page outline and picture of which a later version replaces an earlier.
 * The two tools' names are part of the stored format: they say what a saved step's `supersededBy` has left out.
 */
export function findVersions(messages: readonly Message[]): Map<string, Message[]> {
  const versions = new Map<string, Message[]>();
  function add(series: string, message: Message): void {
    versions.get(series)?.push(message) ?? versions.set(series, [message]);
  }
  for (const message of messages) {
    for (const { description, once } of message.context ?? []) if (!once) add(`context ${description}`, message);
  }
  for (const turn of pairSteps(messages)) {
    for (const [{ toolName, arguments: json }, result] of turn.role === "step" ? turn.results : []) {
      const { error, modelOutput } = result;
      const isOutline =
        toolName === "read_page" && !error && !("text" in modelOutput && modelOutput.text === OLD_OUTLINE);
      // Any screenshot replaces another. Other tools' pictures differ unless the same was asked for.
      if (filesOf(result).length) add(`result ${toolName} ${toolName === "capture_screenshot" ? "" : json}`, result);
      else if (isOutline) add(`result ${toolName} ${json}`, result);
    }
  }
  return versions;
}

function without(series: Set<string>, message: Message): Message {
  const context = message.context?.filter(({ description, once }) => once || !series.has(`context ${description}`));
  const rest = { ...message, context };
  if (rest.role !== "tool" || ![...series].some((name) => name.startsWith("result"))) return rest;
  return filesOf(rest).length
    ? mapFiles(rest, (file) => noteFor(file, "a newer one follows"))
    : { ...rest, modelOutput: { type: "text", text: OLD_OUTLINE } };
}

/** Holds each text of a message, and each of its context values, to `keep` characters. */
function cutMessage(message: Message, keep: number): Message {
  const cutParts = <Part extends object>(parts: Part[]): Part[] =>
    parts.map((part) => ("text" in part ? { ...part, text: cutText(String(part.text), keep) } : part));
  const context = message.context?.map((entry) => ({ ...entry, value: entry.value && cutText(entry.value, keep) }));
  if (message.role !== "tool") {
    return message.role === "user"
      ? { ...message, context, content: cutParts(message.content) }
      : { ...message, context };
  }
  const { modelOutput: output } = message;
  if (output.type === "content")
    return { ...message, context, modelOutput: { ...output, content: cutParts(output.content) } };
  const text = output.type === "text" ? output.text : JSON.stringify(output.value);
  const cut = cutText(text, keep);
  return { ...message, context, modelOutput: cut === text ? output : { type: "text", text: cut } };
}

/** Keeps the start and the end, where a paste has its question and a log its failure. */
function cutText(text: string, keep: number): string {
  if (text.length <= keep + CUT.length) return text;
  const [start, end] = cutRange(text.length, keep);
  return text.slice(0, start) + CUT + text.slice(end);
}

export function cutRange(length: number, keep: number): [start: number, end: number] {
  const tail = Math.floor(keep / 4);
  return [keep - tail, length - tail];
}

/** All of a message's text that the model did not write itself. */
export function cuttableTexts(message: Message): string[] {
  const context = (message.context ?? []).map(({ value }) => value ?? "");
  if (message.role === "assistant") return context;
  const output = message.role === "user" ? message : message.modelOutput;
  if ("content" in output) return [...context, ...output.content.flatMap((part) => ("text" in part ? part.text : []))];
  return [...context, output.type === "text" ? output.text : JSON.stringify(output.value)];
}
