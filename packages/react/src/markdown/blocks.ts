import type { MarkedToken, Token } from "marked";
import type { OwnBlockToken } from "./dialect.js";

export type Align = "left" | "center" | "right" | null;

export interface Item {
  /** Undefined unless the item is a task. */
  checked: boolean | undefined;
  blocks: Block[];
}

/**
 * What is shown, and nothing of how it was written, so that equal blocks can be shared between updates. Tight and loose
 * lists look alike: a list turns loose only at a later item, and would jump.
 */
export type Block =
  | { type: "paragraph"; text: string }
  | { type: "plain"; text: string }
  | { type: "heading"; text: string; depth: number; level: number }
  | { type: "code"; text: string; language: string }
  /** Without `tex`, the text ends before the formula does. */
  | { type: "formula"; raw: string; tex: string | undefined }
  | { type: "footnote"; name: string; text: string }
  | { type: "rule" }
  | { type: "quote"; blocks: Block[] }
  | { type: "list"; start: number | undefined; items: Item[] }
  | { type: "table"; align: Align[]; head: string[]; rows: string[][] };

/** Appends the tokens' blocks to `blocks`. */
export function toBlocks(tokens: Token[], blocks: Block[] = []): Block[] {
  for (const token of tokens) {
    const block = toBlock(token as MarkedToken | OwnBlockToken, blocks);
    if (block) blocks.push(block);
  }
  return blocks;
}

function toBlock(token: MarkedToken | OwnBlockToken, before: Block[]): Block | undefined {
  switch (token.type) {
    case "paragraph":
    case "text": {
      // In a loose list, marked leaves a task's box in its text.
      const box = token.tokens?.[0];
      return { type: "paragraph", text: token.text.slice(box?.type === "checkbox" ? box.raw.length : 0).trim() };
    }
    case "html":
      return { type: "plain", text: token.text.trimEnd() };
    case "heading": {
      // Models skip levels, which screen readers' outlines must not.
      const above = before.findLast((block) => block.type === "heading")?.level ?? 1;
      const { text, depth } = token;
      return text ? { type: "heading", text, depth, level: Math.min(depth, above + 1) } : undefined;
    }
    case "code":
      return { type: "code", text: token.text, language: token.lang?.split(/\s/, 1)[0] ?? "" };
    case "formula":
      return { type: "formula", raw: token.raw.trim(), tex: token.tex };
    case "footnote":
      return { type: "footnote", name: token.name, text: token.text };
    case "hr":
      return { type: "rule" };
    case "blockquote":
      return { type: "quote", blocks: toBlocks(token.tokens) };
    case "list":
      return {
        type: "list",
        start: token.ordered ? Number(token.start) : undefined,
        items: token.items.map((item) => ({
          checked: item.task ? Boolean(item.checked) : undefined,
          blocks: toBlocks(item.tokens),
        })),
      };
    case "table":
      return {
        type: "table",
        align: token.align,
        head: token.header.map((cell) => cell.text),
        rows: token.rows.map((row) => row.map((cell) => cell.text)),
      };
    default:
      return undefined;
  }
}
