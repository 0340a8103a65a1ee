// How replies differ from GitHub's markdown: formulas, footnotes, arithmetic, and scripts that have no spaces.
import { type Links, type MarkedOptions, Tokenizer, type Tokens } from "marked";
import { blockFormula, endsInFormula, type Formula, formulaAt } from "./formulas.js";

export type OwnBlockToken =
  { type: "formula"; raw: string; tex?: string } | { type: "footnote"; raw: string; name: string; text: string };

export type OwnInlineToken = ({ type: "formula" } & Formula) | { type: "note"; raw: string; name: string };

const FOOTNOTE = /^ {0,3}\[\^([^\]\s]{1,40})\]:[ \t]*(.*(?:\n+(?: {2,}|\t)\S.*)*)(?:\n|$)/;
const NOTE = /^\[\^([^\]\s]{1,40})\]/;
const OWN_BLOCK_OR_END = /\n(?:(\n)| {0,3}(?=\$\$|\\\[|\[\^))/g;
const UNDERLINED = /^((?:.+\n){1,20}?) {0,3}(?:=+|-+)[ \t]*(?:\n|$)/;

const TERM = String.raw`\d\p{Script=Latin}\p{Script=Greek}`;
const AFTER_TERM = new RegExp(`[${TERM})\\]%]$`, "u");
const BEFORE_TERM = new RegExp(`^\\*{1,2}[${TERM}(]`, "u");
const TIMES = new RegExp(`(?<=[${TERM})\\]%])\\*(?=[${TERM}(])`, "gu");

/** A letter of a script in which emphasis stands right beside the next word, or a mark that sets the direction. */
const CLOSE_SET = String.raw`(?:(?![${TERM}])[\p{L}\p{M}\p{Cf}])`;
const AFTER_CLOSE_SET = new RegExp(`${CLOSE_SET}$`, "u");
const STOP_BEFORE_CLOSER = new RegExp(
  String.raw`(?![*~_])[\p{P}\p{S}](?=(?:\*+|~~)${CLOSE_SET})|[。，、：；！？）」』】》](?=(?:\*\*|~~)[\p{L}\d])`,
  "gu",
);

const UNSPACED = String.raw`\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Hangul}\p{scx=Thai}`;
/** Punctuation that no address holds, or a word that runs on from one. After `/` or `=`, such a word is part of it. */
const ADDRESS_END = new RegExp(
  String.raw`[\s。，、：；！？（）「」『』【】《》〈〉“”‘’«»…،؛؟\u200e\u200f\u061c]|(?<=[a-z\d][.,]?)[${UNSPACED}]`,
  "iu",
);

class ReplyTokenizer extends Tokenizer {
  /** A lone `=` in a formula does not underline a heading. */
  override lheading(source: string): Tokens.Heading | undefined {
    const lines = UNDERLINED.exec(source)?.[1];
    return lines && !endsInFormula(lines) ? super.lheading(source) : undefined;
  }

  override emStrong(source: string, masked: string, before = ""): Tokens.Em | Tokens.Strong | undefined {
    if (source[0] !== "*" && source[0] !== "_") return undefined;
    const at = masked.length - source.length;
    const preceding = masked.slice(Math.max(0, at - 2), at).replace(/\*$/, "");
    const isArithmetic = before && AFTER_TERM.test(before === "*" ? preceding : before) && BEFORE_TERM.test(source);
    if (isArithmetic) return undefined;
    return super.emStrong(source, masked, source[0] === "*" && AFTER_CLOSE_SET.test(before) ? " " : before);
  }

  override url(source: string): Tokens.Link | undefined {
    const end = /^(?:(?:https?|ftp):\/\/|www\.)/i.test(source) ? source.search(ADDRESS_END) : -1;
    return super.url(end < 0 ? source : source.slice(0, end));
  }
}

function ownBlock(source: string, links: Links): OwnBlockToken | undefined {
  const formula = blockFormula(source);
  if (formula) return { type: "formula", ...formula };
  const [raw, name = "", text = ""] = FOOTNOTE.exec(source) ?? [];
  if (!raw) return undefined;
  // Beside the links, which reach the paragraphs that refer to them in the same way.
  links[`^${name}`] ??= { href: "", title: text };
  return { type: "footnote", raw, name, text: text.replace(/\n\s+/g, "\n") };
}

/** Where one of our blocks interrupts the paragraph that `source` is in. */
function ownBlockStart(source: string): number | undefined {
  for (const { 1: ends, index } of source.matchAll(OWN_BLOCK_OR_END)) {
    if (ends) break;
    const rest = source.slice(index + 1);
    if (blockFormula(rest) || FOOTNOTE.test(rest)) return index + 1;
  }
  return undefined;
}

function ownInline(source: string, before: string, links: Links): OwnInlineToken | undefined {
  if (source[0] === "$" || source[0] === "\\") {
    const formula = formulaAt(before + source, before.length);
    return formula && { type: "formula", ...formula };
  }
  const [raw, name = ""] = NOTE.exec(source) ?? [];
  // A number is taken for a note before its text has arrived. `[^a-z]` never is.
  return raw && (links[`^${name}`] || /^[1-9]\d*$/.test(name)) ? { type: "note", raw, name } : undefined;
}

/** Hides from the search for closing marks what cannot be one, and the punctuation that would keep one from closing. */
function maskForEmphasis(this: { lexer: { inlineSource: string } }, given: string): string {
  // In `given`, marked has already hidden every escape, and so the marks of `\(…\)`.
  const source = this.lexer.inlineSource;
  let masked = "";
  for (const { index } of source.matchAll(/\$|\\[([]/g)) {
    const isFree = index >= masked.length && given[index] !== "a";
    const formula = isFree && formulaAt(source, index);
    if (formula) masked += `${given.slice(masked.length, index)}[${"a".repeat(formula.raw.length - 2)}]`;
  }
  return (masked + given.slice(masked.length))
    .replace(TIMES, "a")
    .replace(STOP_BEFORE_CLOSER, (stop) => "a".repeat(stop.length));
}

export function dialect(): MarkedOptions {
  return {
    gfm: true,
    breaks: true,
    tokenizer: new ReplyTokenizer(),
    hooks: { emStrongMask: maskForEmphasis } as unknown as MarkedOptions["hooks"],
    extensions: {
      renderers: {},
      childTokens: {},
      block: [
        function (source) {
          return ownBlock(source, this.lexer.tokens.links);
        },
      ],
      startBlock: [ownBlockStart],
      inline: [
        function (source, tokens) {
          return ownInline(source, tokens.at(-1)?.raw.slice(-1) ?? "", this.lexer.tokens.links);
        },
      ],
      startInline: [(source) => source.indexOf("$")],
    },
  };
}
