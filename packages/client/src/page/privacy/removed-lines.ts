// A removed line that stands for nothing on the page, such as a logged error, is known again by its words.
import type { ChatNotes } from "../../tools/client-tool.js";
import { checksum, weakChecksum } from "./checksums.js";

const NOTE = "removedTexts";
/** Formats 1 and 2 have these, with the longer checksum. */
const EARLIER_NOTE = "removedLines";

function listIn(notes: ChatNotes, name: string): number[] {
  return (notes.get(name) ?? []) as number[];
}

export function wasRemoved(notes: ChatNotes, text: string): boolean {
  return listIn(notes, NOTE).includes(weakChecksum(text)) || listIn(notes, EARLIER_NOTE).includes(checksum(text));
}

export function noteRemoved(notes: ChatNotes, texts: string[]): void {
  if (texts.length > 0) notes.set(NOTE, [...listIn(notes, NOTE), ...texts.map(weakChecksum)]);
}
