import type { Block } from "./blocks.js";
import { formulaAt } from "./formulas.js";

/** Only block marks so far, an opening fence, or what may be a task's box or a link definition. */
const UNDECIDED_LINE = /^[\s>\-+*_=#|:\d.)]*(?:[`~]{1,2}|(?:```|~~~).*|\$\$?|\\\[?|\[[^\]]*(?:\](?::.*|\s*))?)?$/;
const MAX_UNDECIDED = 500;
const TABLE_HEAD = /(?:^|\n) *\|.*$/;
const OPEN_FORMULA = /\\\((?:(?!\\\)|`).){0,200}$/;
const INLINE_MARK = /\\.|\$|`+|\*+|_+|~~+|!?\[|\]\(?/gs;
const WORD = /[a-z\d]/i;
const TERM_END = /[a-z\d)\]%]/i;

/** Holds back a last line that could still become something else: "-" under a paragraph would flash it as a heading. */
export function withoutUndecidedLine(text: string): string {
  const start = text.lastIndexOf("\n") + 1;
  return text.length - start < MAX_UNDECIDED && UNDECIDED_LINE.test(text.slice(start)) ? text.slice(0, start) : text;
}

/**
 * Shows the block that is being written as it will most likely end. While more is `expected`, it also holds back the
 * start of a table or formula.
 */
export function closeLastBlock(blocks: Block[], expected: boolean): Block[] {
  const last = blocks.at(-1);
  if (!last) return blocks;
  const closed = closeBlock(last, expected);
  return closed ? blocks.with(-1, closed) : blocks.slice(0, -1);
}

function closeBlock(block: Block, expected: boolean): Block | undefined {
  switch (block.type) {
    case "paragraph":
    case "heading": {
      const text = closeInline(expected ? block.text.replace(TABLE_HEAD, "").replace(OPEN_FORMULA, "") : block.text);
      return text ? { ...block, text } : undefined;
    }
    case "formula":
      return expected && block.tex === undefined ? undefined : block;
    case "quote":
      return { ...block, blocks: closeLastBlock(block.blocks, expected) };
    case "list": {
      const item = block.items.at(-1);
      return (
        item && { ...block, items: block.items.with(-1, { ...item, blocks: closeLastBlock(item.blocks, expected) }) }
      );
    }
    case "table": {
      const row = block.rows.at(-1);
      if (!row) return block;
      const last = row.findLastIndex(Boolean);
      const cells = row.map((cell, index) => (index === last ? closeInline(cell) : cell));
      return { ...block, rows: block.rows.with(-1, cells) };
    }
    default:
      return block;
  }
}

/** Closes open emphasis and code, shows only the text of an unfinished link, and hides an unfinished image. */
export function closeInline(source: string, retries = 4): string {
  // Half an entity, escape, `~~` or surrogate pair.
  let text = source.replace(/(?:&#?\w{0,8}|(?<!\\)\\|(?<![~\\])~|[\ud800-\udbff])$/, "");
  const emphasis: string[] = [];
  const brackets: { at: number; mark: string }[] = [];
  let code = "";
  let link: { at: number; mark: string; end: number } | undefined;

  INLINE_MARK.lastIndex = 0;
  for (let match = INLINE_MARK.exec(text); match; match = INLINE_MARK.exec(text)) {
    const [mark] = match;
    const end = match.index + mark.length;
    const before = text[match.index - 1] ?? " ";
    const formula = formulaAt(text, match.index);
    if (formula || mark === "$") {
      INLINE_MARK.lastIndex = match.index + (formula?.raw.length ?? 1);
    } else if (mark[0] === "`") {
      const closer = text.indexOf(mark, end);
      if (closer < 0) {
        const content = text.slice(end).replace(/`{1,9}$/, "");
        text = text.slice(0, match.index);
        code = content.trim() && mark + content + mark;
        break;
      }
      INLINE_MARK.lastIndex = closer + mark.length;
    } else if (mark.endsWith("[") && mark[0] !== "\\") {
      // After a word it is an index, as in `rows[0]`.
      brackets.push({ at: match.index, mark: mark === "[" && WORD.test(before) ? "" : mark });
    } else if (mark[0] === "]") {
      const opener = brackets.pop();
      const closer = mark === "]" ? end : text.indexOf(")", end);
      if (closer < 0 || closer === text.length) {
        if (opener?.mark) link = { ...opener, end: match.index };
        break;
      }
      INLINE_MARK.lastIndex = closer;
    } else if (mark[0] !== "\\") {
      let run = mark;
      while (/\S/.test(before) && emphasis.length > 0 && run.startsWith(emphasis.at(-1) as string)) {
        run = run.slice(emphasis.pop()?.length);
      }
      // What is left of a run at the very end is half a closer, or an opener with nothing to show yet.
      if (end === text.length) text = text.slice(0, end - run.length);
      else if (run === mark && !TERM_END.test(before) && /\S/.test(text.charAt(end))) emphasis.push(mark);
    }
  }

  if (retries > 0) {
    // Cutting the text can leave other marks open, or empty.
    const opener = link ?? brackets.findLast((bracket) => bracket.mark);
    if (opener) {
      const label = opener.mark === "[" ? (text + code).slice(opener.at + 1, link?.end) : "";
      return closeInline(text.slice(0, opener.at) + label, retries - 1);
    }
    if (!code && text !== source) return closeInline(text, retries - 1);
  }
  return (text + code).trimEnd() + emphasis.reverse().join("");
}
