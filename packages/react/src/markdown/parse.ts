import type { Links } from "marked";
import { type Block, toBlocks } from "./blocks.js";
import { advance, type Checkpoint, join, START } from "./checkpoint.js";
import { lexBlocks } from "./lexer.js";
import { reuse } from "./reuse.js";
import { closeLastBlock, withoutUndecidedLine } from "./unfinished.js";

const MAX_LENGTH = 500_000;
const MAX_LINES = 10_000;

export interface Parsed {
  source: string;
  blocks: Block[];
  links: Links;
  /** Undefined when the text is too long or too complex, and is shown plain. */
  checkpoint: Checkpoint | undefined;
}

/**
 * While `streaming`, a text that extends the previous one is lexed from the last checkpoint. A finished text is lexed
 * whole, so it never depends on how it arrived. Either way, unchanged blocks keep their identity.
 */
export function parse(text: string, streaming: boolean, previous?: Parsed): Parsed {
  const normal = text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
  const source = streaming ? withoutUndecidedLine(normal) : normal;
  // Comparing a slice is a memcmp in V8, where startsWith walks character by character.
  const grows = streaming && previous && source.slice(0, previous.source.length) === previous.source;
  const from = grows ? previous.checkpoint : START;
  const tail = (from?.inside?.opening ?? "") + source.slice(from?.offset);
  const tokens = from && withinLimits(source) ? lexBlocks(tail) : undefined;
  if (!from || !tokens) return { source, blocks: [{ type: "plain", text: normal }], links: {}, checkpoint: undefined };

  const lexed = toBlocks(tokens, [...from.blocks]);
  const resumed = lexed[from.blocks.length];
  if (from.inside && resumed) lexed[from.blocks.length] = join(from.inside.settled, resumed);
  const open = streaming && !source.endsWith("\n\n");
  const blocks = reuse(previous?.blocks, lexed);
  return {
    source,
    blocks: open ? reuse(previous?.blocks, closeLastBlock(blocks, true)) : blocks,
    links: reuse(previous?.links, { ...tokens.links, ...from.links }),
    checkpoint: streaming ? advance(from, tail, source.length, tokens, blocks) : START,
  };
}

function withinLimits(source: string): boolean {
  if (source.length <= 3 * MAX_LINES) return true;
  return source.length <= MAX_LENGTH && source.split("\n", MAX_LINES + 1).length <= MAX_LINES;
}
