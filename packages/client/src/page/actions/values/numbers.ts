// A number is given as 1234.5, and a field may want it as 1234,5.

/** Leading zeros make a code of it, which must keep them. */
export const NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?$/;
/** A number with at most a currency or unit around it. Either of "." and "," may be its decimal mark. */
const AMOUNT = /^(?:\p{Lu}{1,3}|\p{L}{1,3}\.?\s)?[\p{Sc}\s]*(-?)[\p{Sc}\s]*(\d[\d.,'’\s]*)\D*$/u;
const FORMATS = {
  ".": /^(\d+|[1-9]\d{0,2}(?:,\d{2,3})*,\d{3})(?:\.(\d*))?$/,
  ",": /^(\d+|[1-9]\d{0,2}(?:\.\d{3})+)(?:,(\d*))?$/,
};

export type DecimalMark = keyof typeof FORMATS;
const MARKS = Object.keys(FORMATS) as DecimalMark[];

function readNumber(shown: string, mark: DecimalMark): number | undefined {
  const [, sign, body = ""] = AMOUNT.exec(shown.replace("−", "-")) ?? [];
  const [, whole, fraction = ""] = FORMATS[mark].exec(body.replace(/['’\s]/g, "")) ?? [];
  return whole ? Number(`${sign}${whole.replace(/\D/g, "")}.${fraction}`) : undefined;
}

/** The numbers that a formatted amount can mean. "1,200" is one thing in London and another in Berlin. */
export function readingsOf(shown: string, mark?: DecimalMark): number[] {
  return (mark ? [mark] : MARKS).flatMap((one) => readNumber(shown, one) ?? []);
}

/** The decimal mark of an amount that can be read in only one way. */
export function markIn(shown: string): DecimalMark | undefined {
  const [only, other] = MARKS.filter((mark) => readNumber(shown, mark) !== undefined);
  return other ? undefined : only;
}

/** Whether the number would look the same with its point taken for a separator of thousands, as 2.375 does. */
export function looksGrouped(value: string): boolean {
  return /^-?[1-9]\d{0,2}\.\d{3}$/.test(value);
}

export function markOfLanguage(language: string): DecimalMark {
  return (1.5).toLocaleString(language).includes(",") ? "," : ".";
}
