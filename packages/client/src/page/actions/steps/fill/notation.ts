// How a text field wants a number or a date written. Where that cannot be told, the step stops.
import { closest } from "../../../../dom/flat-tree.js";
import { fire } from "../../input/events.js";
import { StepFailure } from "../../step-context.js";
import { DATE, formatIn, writeDate } from "../../values/dates.js";
import { type DecimalMark, looksGrouped, markIn, markOfLanguage, NUMBER } from "../../values/numbers.js";
import { showsValue } from "../../values/shows-value.js";

const NUMERIC = "[inputmode=decimal], [inputmode=numeric], [role=spinbutton]";

export interface Notation {
  /** What to type. `tryOut` types something without leaving the field, and gives what the field then shows. */
  text(tryOut: (text: string) => Promise<string>): Promise<string>;
  /** What to type if the field has garbled that. */
  secondText(): string;
  isShown(): boolean;
}

export class UnknownNotation extends StepFailure {}

/** The values that a step has stopped at. */
const doubted = new WeakMap<Element, string>();

function languageOf(field: Element): string {
  const stated = closest(field, (at) => at.hasAttribute("lang"))?.getAttribute("lang");
  try {
    return Intl.getCanonicalLocales(stated || "en")[0] ?? "en";
  } catch {
    return "en";
  }
}

function samplesOf(field: HTMLInputElement): string[] {
  return [field.placeholder, field.value, field.defaultValue];
}

/** A number field may refuse two decimal marks before they are typed, and let separators of thousands pass. */
function markRefusedTwice(field: HTMLInputElement): DecimalMark | undefined {
  if (!field.matches(NUMERIC)) return undefined;
  field.select();
  const refuses = (mark: DecimalMark): boolean =>
    !fire(field, "InputEvent", "beforeinput", { inputType: "insertText", data: `1${mark}1${mark}1` });
  const [only, other] = ([".", ","] as const).filter(refuses);
  return other ? undefined : only;
}

function fractionNotation(field: HTMLInputElement, value: string): Notation {
  const local = markOfLanguage(languageOf(field));
  const isNumeric = field.matches(NUMERIC) || samplesOf(field).some((sample) => NUMBER.test(sample));
  let mark = samplesOf(field).map(markIn).find(Boolean);
  const written = (): string => value.replace(".", mark ?? ".");

  /** Stops once. The same value a second time is typed as it is. */
  function doubt(): DecimalMark {
    if (doubted.get(field) === value) return ".";
    doubted.set(field, value);
    const withComma = JSON.stringify(value.replace(".", ","));
    throw new UnknownNotation(
      `The field may want a decimal comma. If the page writes numbers that way, fill it with ${withComma}. If not, or if this is no number, send the step again.`,
    );
  }

  async function findMark(tryOut: (text: string) => Promise<string>): Promise<DecimalMark> {
    const refused = markRefusedTwice(field);
    if (refused) return refused;
    // Any other number that is misread shows it.
    if (!looksGrouped(value) && (local === "." || isNumeric)) return local;
    const isAmbiguous = samplesOf(field).some(looksGrouped);
    // No more than the start of the number, as a person would type it.
    const start = value.replace(/(?<=\.\d)\d*/, "");
    const tried = isNumeric ? local : ".";
    const shown = await tryOut(start.replace(".", tried));
    if (shown !== start.replace(".", tried)) return markIn(shown) ?? (tried === "." ? "," : ".");
    const others = [...(field.form?.querySelectorAll("input") ?? [])].filter(
      (one) => one !== field && one.type === "text",
    );
    if (local === "," ? !isNumeric : isAmbiguous && !others.some((one) => markIn(one.value) === ".")) return doubt();
    return local;
  }

  return {
    async text(tryOut) {
      mark ??= await findMark(tryOut);
      return written();
    },
    secondText() {
      // A mark that has vanished was taken for a separator of thousands.
      if (showsValue(field.value, value.replace(".", ""))) mark = mark === "," ? "." : ",";
      return written();
    },
    isShown() {
      const stated = field.getAttribute("aria-valuenow");
      return stated
        ? Number(stated) === Number(value)
        : showsValue(field.value, value, looksGrouped(value) ? mark : undefined);
    },
  };
}

function dateNotation(field: HTMLInputElement, value: string): Notation {
  const language = languageOf(field);
  let typed = value;
  function writeLike(samples: string[]): string {
    const formats = samples.flatMap((sample) => formatIn(sample, language) ?? []);
    const format = formats.find(({ order }) => order) ?? formats[0];
    if (format && !format.order) {
      throw new UnknownNotation(
        "The field does not show whether the day or the month comes first. Ask the person, and fill it with the date as the field writes it.",
      );
    }
    typed = format ? writeDate(value, format) : value;
    return typed;
  }
  const digitsOf = (text: string): string => (text.match(/\d+/g) ?? []).map(Number).join();
  return {
    text: async () => writeLike(samplesOf(field)),
    // A mask has put its own separators in, which tell its format.
    secondText: () =>
      typed === value ? writeLike([field.value.replace(/\d/g, "_").replace(/^(__(.)__).*/, "$1$2____")]) : typed,
    // The same digits in another order are another date, unless they were typed in the one order that all can read.
    isShown: () =>
      showsValue(field.value, value) &&
      (typed === value || /\p{L}{3}/u.test(field.value) || digitsOf(field.value) === digitsOf(typed)),
  };
}

export function notationOf(field: HTMLInputElement, value: string): Notation {
  if (field.localName === "input" && DATE.test(value)) return dateNotation(field, value);
  if (field.localName === "input" && NUMBER.test(value) && value.includes(".")) return fractionNotation(field, value);
  return { text: async () => value, secondText: () => value, isShown: () => showsValue(field.value, value) };
}
