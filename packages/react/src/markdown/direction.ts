const NOT_PROSE = /`[^`]*`|\]\([^)]*\)|https?:\S*/g;
const RIGHT_TO_LEFT = /[\p{Script=Arabic}\p{Script=Hebrew}\p{Script=Thaana}\p{Script=Syriac}]/u;

/** Enough to judge by, and short enough that a growing paragraph soon stops changing sides. */
const SAMPLE = 300;

/** The browser goes by the first letter, which turns around an Arabic sentence that begins with "API" or a name. */
export function directionOf(text = ""): "rtl" | "auto" {
  const sample = text.slice(0, SAMPLE);
  if (!RIGHT_TO_LEFT.test(sample)) return "auto";
  const words = sample.replace(NOT_PROSE, " ").match(/\p{L}[\p{L}\p{M}]*/gu) ?? [];
  return words.filter((word) => RIGHT_TO_LEFT.test(word)).length * 2 > words.length ? "rtl" : "auto";
}
