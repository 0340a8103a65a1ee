import { format, getFormatDateInfo, getFormatFromId, isDateFormat, isValidFormat } from "numfmt";

export type Cell =
  | { type: "text" | "error"; text: string }
  | { type: "number"; value: number; format: NumberFormat }
  | { type: "uncalculated"; formula: string };

export interface NumberFormat {
  /** As the sheet shows it. */
  shown(value: number): string;
  /** In the one form that a step takes: `1234.5`, `2030-12-31`. */
  plain(value: number): string;
  /** `;;;` is Excel's way to hide what a cell holds. */
  hides: boolean;
}

/** These formats follow each reader's own computer, so they get the one spelling that cannot be misread. */
const LOCAL_DATES = new Map([
  ["m/d/yyyy", "yyyy-mm-dd"],
  ["m/d/yyyy h:mm", "yyyy-mm-dd hh:mm"],
]);

const DAYS_1900_TO_1904 = 1462;

/** Not Excel's "General", which rounds to the default width of a column and so ruins long ids. */
function exact(value: number): string {
  const text = String(Number(value.toPrecision(15)));
  return text.includes("e") ? value.toLocaleString("en", { useGrouping: false, maximumSignificantDigits: 15 }) : text;
}

function builtIn(id: number): string {
  const pattern = getFormatFromId(id) ?? "General";
  // Their currency is that of the reader's computer too, and need not be dollars.
  return LOCAL_DATES.get(pattern) ?? pattern.replaceAll("$", "");
}

/** `custom` is the pattern that the workbook gives for this id, if it gives one. */
export function numberFormat(id: number, custom: string | undefined, from1904: boolean): NumberFormat {
  const pattern = custom ?? builtIn(id);
  const hides = /^;;;?$/.test(pattern);
  if (/^(?:general|@|)$/i.test(pattern) || !isValidFormat(pattern)) return { shown: exact, plain: exact, hides };

  if (!isDateFormat(pattern)) {
    const shown = (value: number): string => format(pattern, value).trim();
    const isCode = /^[^#?.,%]*0[^#?.,%]*0[^#?.,%]*$/.test(pattern.replace(/\[[^\]]*\]|"[^"]*"/g, "").slice(0, 64));
    return { shown, plain: (value) => (isCode && Number.isInteger(value) ? shown(value) : exact(value)), hides };
  }
  const { year, month, day, hours, minutes, seconds } = getFormatDateInfo(pattern);
  const hasDate = year || month || day;
  const time = `${/\[[hms]+\]/i.test(pattern) ? "[hh]" : "hh"}:mm${seconds ? ":ss" : ""}`;
  const standard = [hasDate && "yyyy-mm-dd", (hours || minutes || seconds) && time].filter(Boolean).join(" ");
  const shift = hasDate && from1904 ? DAYS_1900_TO_1904 : 0;
  return {
    shown: (value) => format(pattern, value + shift).trim(),
    plain: (value) => format(standard, value + shift),
    hides,
  };
}

export function shownText(cell: Cell): string {
  if (cell.type === "uncalculated") return `[not calculated: ${cell.formula}]`;
  return cell.type === "number" ? cell.format.shown(cell.value) : cell.text;
}
