// Where a formula begins and ends. Its marks are also prices, ratings and escaped brackets, which must stay as written.

export interface Formula {
  raw: string;
  tex: string;
  display: boolean;
}

/** Longer than any formula in a line of text. It keeps the search for a closing mark short. */
const LONGEST = 2000;

const INLINE = new RegExp(
  [
    String.raw`\\\((?<round>[\s\S]{1,${LONGEST}}?)\\\)`,
    String.raw`\\\[(?<square>[\s\S]{1,${LONGEST}}?)\\\]`,
    String.raw`(?<!\$)\$\$(?<double>(?:\\[\s\S]|[^$\\]){1,${LONGEST}})\$\$(?![$\{])`,
    // Pandoc's rule, but stricter: no space inside either mark, and no letter or digit outside.
    // A mark before a brace begins a placeholder.
    String.raw`(?<![$\w])\$(?!\s)(?<single>(?:\\.|[^$\\\n]){1,${LONGEST}})(?<!\s)\$(?![$\w\{])`,
  ].join("|"),
  "y",
);

const SIGN = /[\\^_=+*/<>{]/;
/** What stands between two prices: it begins with punctuation, ends as if more must follow, or holds code. */
const FRAGMENT = /^[),.;:*]|[(/,;:~–—-]$|\*\*|`/;
const PRICE_AND_WORDS = /^\d[^\\^_={]*(?:[a-z]{3}|[^\p{ASCII}\p{Sm}\p{Script=Greek}])[^\\^_={]*$/iu;

/** The formula that begins at this place in a paragraph. */
export function formulaAt(text: string, at: number): Formula | undefined {
  INLINE.lastIndex = at;
  const match = INLINE.exec(text);
  if (!match?.groups) return undefined;
  const { round, square, double, single } = match.groups;
  const tex = round ?? square ?? double ?? single ?? "";
  if (square && !SIGN.test(tex)) return undefined;
  if ((double ?? single) && FRAGMENT.test(tex.trim())) return undefined;
  if (double && !SIGN.test(tex) && !/^\S/.test(tex) && !/^ . $/.test(tex)) return undefined;
  if (single && PRICE_AND_WORDS.test(tex)) return undefined;
  return { raw: match[0], tex, display: Boolean(square ?? double) };
}

const BLOCK =
  /^ {0,3}(?:\$\$(?!\$)((?:(?!\$\$|\n\n)[\s\S]){1,5000})\$\$|\\\[((?:(?!\\\]|\n\n)[\s\S]){1,5000})\\\]) *(?:\n|$)/;
const OPEN_BLOCK = /^ {0,3}(?:\$\$|\\\[) *(?:\n(?:(?!\$\$|\\\]).)+)*\n?$/;

/** A formula on lines of its own. One that the text ends in has no `tex` yet. */
export function blockFormula(source: string): { raw: string; tex?: string } | undefined {
  const match = BLOCK.exec(source);
  if (!match) return OPEN_BLOCK.test(source) ? { raw: source } : undefined;
  const [raw, double, square] = match;
  const tex = double ?? square ?? "";
  return tex.includes("\n") || formulaAt(raw.trim(), 0) ? { raw, tex } : undefined;
}

/** Whether a display formula is still open at the end of these lines. */
export function endsInFormula(lines: string): boolean {
  return lines.split("$$").length % 2 === 0 || lines.lastIndexOf("\\[") > lines.lastIndexOf("\\]");
}
