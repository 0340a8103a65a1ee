import { DATE, showsDate } from "./dates.js";
import { type DecimalMark, NUMBER, readingsOf } from "./numbers.js";

/** Whether a field that shows this has taken the value. It may format a value, but not lose or change any of it. */
export function showsValue(shown: string, wanted: string, mark?: DecimalMark): boolean {
  const squeeze = (text: string): string => text.replace(/[\s\u200b]/g, "").toLowerCase();
  const [has, wants] = [squeeze(shown), squeeze(wanted)];
  if (has === wants && !mark) return true;
  if (DATE.test(wants)) return showsDate(shown, wants);
  const isDigits = /^\d+$/.test(wants);
  if (NUMBER.test(wants) && (readingsOf(shown).length > 0 || !isDigits))
    return readingsOf(shown, mark).includes(Number(wants));
  // A mask adds brackets, dashes and slashes of its own, and shows empty places as underscores.
  const unmasked = (text: string): string => text.replace(/[()/_-]/g, "");
  if (isDigits) return unmasked(has).replace(/[.:+]/g, "") === wants;
  if (!wants) return /^[._/()-]*$/.test(has);
  return /^\(?\+?\w[\w().:/+-]*$/.test(wants) && /\d/.test(wants) && unmasked(has) === unmasked(wants);
}
