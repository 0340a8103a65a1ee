// When two texts count as the same.

/** Leading zeros make a code of it, which must keep them. */
const NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?$/;
/** A number with at most a currency or unit around it. Either of "." and "," may be its decimal mark. */
const AMOUNT = /^(?:\p{Lu}{1,3}|\p{L}{1,3}\.?\s)?[\p{Sc}\s]*(-?)[\p{Sc}\s]*(\d[\d.,'’\s]*)\D*$/u;

/** Without what differs between two ways of writing one name: case, spacing, and a label's star or colon. */
export function plainName(name: string): string {
  return name
    .normalize("NFKC")
    .replace(/[\s\u200b]+/g, " ")
    .replace(/(?<=[^\s*:])[\s*:]+$/, "")
    .trim()
    .toLowerCase();
}

export function isSameName(a: string, b: string): boolean {
  return plainName(a) === plainName(b);
}

/** The exact matches, or else all that start with the name. */
export function bestMatches<Item>(items: Item[], wanted: string, namesOf: (item: Item) => string[]): Item[] {
  const start = plainName(wanted);
  const exact = items.filter((item) => namesOf(item).some((name) => plainName(name) === start));
  if (exact.length > 0) return exact;
  return items.filter((item) => namesOf(item).some((name) => plainName(name).startsWith(start)));
}

/** The numbers that a formatted amount can mean. "1,200" is one thing in London and another in Berlin. */
function readingsOf(shown: string): number[] {
  const [, sign, body] = AMOUNT.exec(shown.replace("−", "-")) ?? [];
  if (!body) return [];
  const digits = body.replace(/['’\s]/g, "");
  return [/^(\d+|[1-9]\d{0,2}(?:,\d{2,3})*,\d{3})(?:\.(\d*))?$/, /^(\d+|[1-9]\d{0,2}(?:\.\d{3})+)(?:,(\d*))?$/].flatMap(
    (format) => {
      const [, whole, fraction = ""] = format.exec(digits) ?? [];
      return whole ? Number(`${sign}${whole.replace(/\D/g, "")}.${fraction}`) : [];
    },
  );
}

/** Whether a field that shows this has taken the value. It may format a value, but not lose or change any of it. */
export function showsValue(shown: string, wanted: string): boolean {
  const squeeze = (text: string): string => text.replace(/[\s\u200b]/g, "").toLowerCase();
  const [has, wants] = [squeeze(shown), squeeze(wanted)];
  if (has === wants) return true;
  const readings = readingsOf(shown);
  if (NUMBER.test(wants) && (readings.length > 0 || !/^\d+$/.test(wants))) return readings.includes(Number(wants));
  // A mask adds brackets, dashes and slashes of its own, and shows empty places as underscores.
  const unmasked = (text: string): string => text.replace(/[()/_-]/g, "");
  if (/^\d+$/.test(wants)) return unmasked(has).replace(/[.:+]/g, "") === wants;
  return /^(\(?\+?\w[\w().:/+-]*)?$/.test(wants) && /^$|\d/.test(wants) && unmasked(has) === unmasked(wants);
}
