// What a page tool and the consent card tell each other.
import type { Box } from "../../dom/box.js";

export const REMOVED = "[removed by the person]";

export interface SharedLine {
  /** What the model is given. */
  text: string;
  /** All of the page's words in `text`, for the person. A line without them is always sent, and not listed. */
  shown?: string;
  /** For the card's look. */
  kind?: "heading" | "field" | "button" | "link" | "row" | "image";
  /** What stays masked in this chat if the person removes the line. */
  nodes?: Node[];
}

/** The `details` of a page tool's question. */
export interface SharingQuestion {
  /** The content, line by line. */
  lines?: Omit<SharedLine, "nodes">[];
  /** Something that the person hid earlier could not be found, so it may be showing. */
  hasLostMask?: boolean;
}

/** The `details` of its answer. */
export interface SharingAnswer {
  /** Indexes into `lines`. */
  removed?: number[];
  /** Black boxes, in fractions of the picture's width and height. */
  boxes?: Box[];
}

export function textWithout(lines: SharedLine[], removed: number[]): string {
  return lines.map(({ text }, at) => (removed.includes(at) ? REMOVED : text)).join("\n");
}
