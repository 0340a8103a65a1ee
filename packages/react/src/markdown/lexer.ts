import { Lexer, type Links, type Token, type TokensList } from "marked";
import { dialect } from "./dialect.js";

const MAX_DEPTH = 32;
/** Some of marked's inline rules are quadratic in the number of these marks in one paragraph. */
const MAX_MARKS = 3000;
const MARK = /[*_~`[\]<\\$]/g;
/** They are quadratic in a run of white space too. */
const LONG_BLANK = /(?<!\s)\s{500}/;

/** Throws on input that nests too deeply, or makes far more work than its length explains. */
class BoundedLexer extends Lexer {
  /** The text whose inline tokens are being read. */
  inlineSource = "";
  #depth = 0;
  #budget: number;

  constructor(length: number) {
    super(dialect());
    this.#budget = 1000 + length * MAX_DEPTH;
  }

  #spend<T>(cost: number, lex: () => T): T {
    this.#budget -= cost;
    if (++this.#depth > MAX_DEPTH || this.#budget < 0) throw new RangeError("The markdown is too complex");
    const result = lex();
    this.#depth--;
    return result;
  }

  override blockTokens(source: string, tokens?: Token[], clipped?: boolean): TokensList {
    return this.#spend(source.length, () => super.blockTokens(source, tokens, clipped) as TokensList);
  }

  override inlineTokens(source: string, tokens?: Token[]): Token[] {
    const outer = this.inlineSource;
    this.inlineSource = source;
    const result = this.#spend(source.length, () => super.inlineTokens(source, tokens));
    this.inlineSource = outer;
    return result;
  }

  // Short table rows are padded, so a small text can ask for millions of cells.
  override inline(source: string, tokens?: Token[]): Token[] {
    return this.#spend(MAX_DEPTH / 2, () => super.inline(source, tokens));
  }
}

/** Block structure only: each paragraph's text is lexed when it is shown. Undefined if the text is too complex. */
export function lexBlocks(source: string): TokensList | undefined {
  try {
    const lexer = new BoundedLexer(source.length);
    return lexer.blockTokens(source, lexer.tokens);
  } catch {
    return undefined;
  }
}

/** Undefined if the text is too complex. */
export function lexInline(source: string, links?: Links): Token[] | undefined {
  if (LONG_BLANK.test(source)) return undefined;
  if (source.length > MAX_MARKS && (source.match(MARK)?.length ?? 0) > MAX_MARKS) return undefined;
  try {
    const lexer = new BoundedLexer(source.length);
    // marked looks labels up with `links[label]`, which must not find "constructor".
    if (links) lexer.tokens.links = Object.assign(Object.create(null), links);
    return lexer.inlineTokens(source);
  } catch {
    return undefined;
  }
}
