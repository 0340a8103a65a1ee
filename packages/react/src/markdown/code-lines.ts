import { reuse } from "./reuse.js";

export interface Span {
  text: string;
  colour?: string | undefined;
}
export type Line = Span[];
export type Highlight = (code: string, language: string) => Line[] | undefined;

export interface CodeLines {
  language: string;
  highlight: Highlight | undefined;
  lines: Line[];
  /** The start of the code whose colours are final, and the number of lines in it. */
  settled: string;
  settledLines: number;
}

const MIN_PIECE = 12;
const MAX_PIECE = 48;
/** A string or comment may hold a piece open for this many lines. */
const MAX_LITERAL = 400;
/** Minified code gains nothing from colours, and the tokenizer is quadratic on some input. */
const MAX_COLOURED_LENGTH = 6000;

/**
 * Colours code a piece at a time, so that a growing block costs only its last piece. Where a piece ends depends on the
 * code alone, and not on how it arrived.
 */
export function toLines(code: string, language: string, highlight?: Highlight, previous?: CodeLines): CodeLines {
  const resumes =
    previous?.language === language &&
    previous.highlight === highlight &&
    code.slice(0, previous.settled.length) === previous.settled;
  let offset = resumes ? previous.settled.length : 0;
  const lines = resumes ? previous.lines.slice(0, previous.settledLines) : [];
  const texts = code.slice(offset).split("\n");
  const colour = (piece: string[]): Line[] => {
    const source = piece.join("\n");
    const coloured = source.length <= MAX_COLOURED_LENGTH ? highlight?.(source, language) : undefined;
    // Colours must never cost a character.
    return piece.map((text, index) => {
      const line = coloured?.[index];
      return line?.map((span) => span.text).join("") === text ? line : [{ text }];
    });
  };

  let start = 0;
  let least = MIN_PIECE;
  // The last line is unfinished, so it decides nothing.
  for (let end = 0; end < texts.length - 1; end++) {
    const size = end - start;
    // An unindented statement is the likeliest place for the tokenizer to be in no construct at all.
    if (size < least || (size < MAX_PIECE && !/^[\w@.#]/.test(texts[end] as string))) continue;
    const piece = texts.slice(start, end);
    const coloured = colour([...piece, "x"]);
    const probe = coloured.pop()?.[0]?.colour;
    if ((probe === "string" || probe === "comment") && size < MAX_LITERAL) {
      least = size + MIN_PIECE;
      continue;
    }
    lines.push(...coloured);
    offset += piece.join("\n").length + 1;
    start = end;
    least = MIN_PIECE;
  }
  return {
    language,
    highlight,
    settled: code.slice(0, offset),
    settledLines: lines.length,
    lines: reuse(previous?.lines, lines.concat(colour(texts.slice(start)))),
  };
}
