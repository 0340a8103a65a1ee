// A date is given as 2030-12-31, and a text field may want it as 31.12.2030 or 12/31/2030.

export const DATE = /^(\d{4})-(\d\d)-(\d\d)$/;
const THREE_PARTS = /^\s*([\p{L}\d_]{1,4})([./-] ?)([\p{L}\d_]{1,4})\2([\p{L}\d_]{1,4})\.?\s*$/u;

export interface DateFormat {
  /** Such as "dmy". */
  order: string;
  separator: string;
}

function orderOfLanguage(language: string): string | undefined {
  // English alone does not say whether the day or the month comes first.
  if (/^en$/i.test(language)) return undefined;
  const parts = new Intl.DateTimeFormat(language).formatToParts(0);
  return parts.flatMap(({ type }) => (/^(day|month|year)$/.test(type) ? type.charAt(0) : [])).join("");
}

/**
 * The format that a field's placeholder, mask or value shows. `order` is empty if the sample is of a date, but does not
 * tell the day from the month, and neither does the language.
 */
export function formatIn(sample: string, language: string): DateFormat | undefined {
  const [, first = "", separator = "", second = "", third = ""] = THREE_PARTS.exec(sample) ?? [];
  if (first.length === 4) return { order: "ymd", separator };
  if (!first || first.length > 2 || second.length > 2) return undefined;
  if (/^m+$/i.test(first) || Number(second) > 12) return { order: "mdy", separator };
  if (/^m+$/i.test(second) || Number(first) > 12 || separator.startsWith(".")) {
    return third.length > 1 ? { order: "dmy", separator } : undefined;
  }
  const order = orderOfLanguage(language) ?? "";
  return { order: order.startsWith("y") ? "" : order, separator };
}

export function writeDate(value: string, { order, separator }: DateFormat): string {
  const [, y, m, d] = DATE.exec(value) ?? [];
  return [...order].map((part) => ({ y, m, d })[part as "y"]).join(separator);
}

/** Whether a field shows this date in some format. It must have been typed in a form that cannot be misread. */
export function showsDate(shown: string, value: string): boolean {
  const [year, month, day] = (DATE.exec(value) ?? []).slice(1).map(Number);
  const numbers = (shown.match(/\d+/g) ?? []).map(Number).join();
  const orders = /\p{L}{3}/u.test(shown)
    ? [
        [day, year],
        [year, day],
      ]
    : [
        [year, month, day],
        [day, month, year],
        [month, day, year],
      ];
  return orders.some((order) => order.join() === numbers);
}
