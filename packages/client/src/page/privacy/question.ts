// What a page tool and the consent card tell each other.
import type { Box } from "../../dom/box.js";

export const REMOVED = "[removed by the person]";
/** In the result of a screenshot, and the name of a capture, that has black boxes. Other devices go by these. */
export const BLACKED_OUT = "The person blacked out parts of it.";
export const BLACKED_OUT_FILE = "blacked-out-";

/** Why something that the person hid may be showing: the page has changed, they hid it on another device, or not all of the chat is loaded. */
export type Doubt = "changed" | "elsewhere" | "earlier";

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
  doubt?: Doubt;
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
