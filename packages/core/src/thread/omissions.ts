import { mapFiles, noteFor } from "../files/file-parts.js";
import type { FilePart, Message, TextPart } from "../messages.js";
import { heardContext } from "./context.js";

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
