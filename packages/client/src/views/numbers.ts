import type { Cell, DecimalMark } from "./view.js";

/** An amount as spreadsheets write it: a sign or brackets, and a currency or a percent sign on either side. */
const AMOUNT = /^([-−+(]?)(?:[A-Z]{0,2}\p{Sc} ?)?([-−]?)([\d.,][\d.,'’ ]*?)(e[-+]?\d+)? ?[\p{Sc}%]?(\)?)$/iu;
const DIGITS: Record<DecimalMark, RegExp> = {
  ".": /^(\d*|[1-9]\d{0,2}([,'’ ]\d{2,3})*[,'’ ]\d{3})(\.\d+)?$/,
  ",": /^(\d*|[1-9]\d{0,2}([.'’ ]\d{3})+)(,\d+)?$/,
};
const CURRENCIES = new Set(Intl.supportedValuesOf("currency"));
const LONGEST = 64;

/** Null for an empty cell, and NaN for one that is no number in this notation. */
export function toNumber(cell: Cell, mark: DecimalMark): number | null {
  if (typeof cell !== "string") return cell;
  const text = cell
    .trim()
    .replace(/\s/g, " ")
    .replace(/[A-Z]{3}/, (code) => (CURRENCIES.has(code) ? "¤" : code));
  if (!text) return null;
  const [, sign = "", innerSign, digits, exponent = "", close] = (text.length <= LONGEST && AMOUNT.exec(text)) || [];
  if (!digits || !DIGITS[mark].test(digits) || (sign === "(") !== Boolean(close)) return Number.NaN;
  const [whole = "", fraction = ""] = digits.split(mark);
  const size = Number(`0${whole.replace(/\D/g, "")}.${fraction}0${exponent}`);
  if (!Number.isFinite(size)) return Number.NaN;
  return innerSign || /[-−(]/.test(sign) ? -size : size;
}

/** The notations in which the most cells are numbers. It gives both only if they disagree, as on "1.234". */
export function likelyMarks(cells: readonly Cell[]): [DecimalMark, ...DecimalMark[]] {
  let lead = 0;
  let disagree = false;
  for (const cell of cells) {
    const [point, comma] = [toNumber(cell, "."), toNumber(cell, ",")];
    lead += Number(Number.isNaN(comma)) - Number(Number.isNaN(point));
    disagree ||= !Object.is(point, comma);
  }
  return lead < 0 ? [","] : lead === 0 && disagree ? [".", ","] : ["."];
}

/** What a column sorts by: its numbers if most of its cells are numbers, or else nothing. */
export function numbersIn(cells: readonly Cell[], mark = likelyMarks(cells)[0]): (number | null)[] | undefined {
  const numbers = cells.map((cell) => toNumber(cell, mark));
  const filled = numbers.filter((number) => number !== null);
  if (filled.filter(Number.isNaN).length * 2 >= filled.length) return undefined;
  return numbers.map((number) => (Number.isNaN(number) ? null : number));
}
