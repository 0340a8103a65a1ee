// The errors that a page shows.
import { isOwnUi, queryScopes } from "../../../dom/flat-tree.js";
import { quote, textOf } from "../../outline/describe-element.js";
import { LIVE_REGION } from "../../outline/roles.js";
import type { Masks } from "../../privacy/masks.js";
import type { SharedLine } from "../../privacy/question.js";
import { describeTarget } from "../targets/describe-target.js";

const MARKED_INVALID = "[aria-invalid=true], .is-invalid, .field_with_errors";
/** How the common server frameworks list a form's errors. */
const ERROR_LIST =
  ".errornote, .errorlist, .invalid-feedback, .field-validation-error, .validation-summary-errors, #error_explanation";
const ERROR_LOOK = ":is([class*=error i], [class*=danger i], [data-type=error]):not(button, a, [class*=':'])";
const ERROR_WORDS =
  /\b(error|invalid|failed|(could|can) ?not|(couldn|can)[’']t|not (saved|allowed)|(is|already) taken|denied|refused|went wrong)\b/i;
/** German, Spanish, French, Portuguese, Japanese, Chinese and Arabic. */
const OTHER_ERROR_WORDS =
  /(?<!keine? |ohne |aucune |sans |sem )(?<!\p{L})(fehler|fehlgeschlagen|ungültig|nicht gespeichert|no se (pudo|puede)|inválid[oa]|erreur|échec|échoué|invalide|erro|falh(a|ou)|não foi possível|خطأ|فشل|تعذر)(?!\p{L})|失敗|失败|できませんでした|エラーが発生|出错|无法/iu;
const MAX_LISTED = 8;

export interface Errors {
  /** Refused fields, and the messages beside them. */
  ofForm: Element[];
  /** Other error messages, such as a toast. */
  alerts: Element[];
}

export function errorsOn(scopes: ParentNode[]): Errors {
  const shown = (selector: string): Element[] =>
    queryScopes(scopes, selector).filter((one) => one.checkVisibility({ visibilityProperty: true }) && !isOwnUi(one));
  const hasWords = ({ textContent }: Element): boolean => Boolean(textContent?.trim());
  const looksWrong = (region: Element): boolean =>
    (region.textContent.length < 200 &&
      [ERROR_WORDS, OTHER_ERROR_WORDS].some((words) => words.test(region.textContent))) ||
    region.matches(ERROR_LOOK) ||
    [region.parentElement, ...region.children].some((one) => one?.matches(ERROR_LOOK));
  return {
    ofForm: [...shown(ERROR_LIST).filter(hasWords), ...shown(MARKED_INVALID)],
    alerts: shown(`${LIVE_REGION}, .alert-danger, .messagelist > .error`).filter(
      (one) => hasWords(one) && looksWrong(one),
    ),
  };
}

export function errorLines(errors: Element[], masks: Masks): SharedLine[] {
  const lines = errors.slice(0, MAX_LISTED).map((element): SharedLine => {
    // The browser's message can quote the value.
    if (masks.hides(element)) return { text: "Invalid: a masked field" };
    const isField = element.matches("input, select, textarea, [aria-invalid]");
    const { validationMessage } = element as HTMLInputElement;
    const words = isField ? [describeTarget(element, masks).name, validationMessage] : [textOf(element, masks)];
    const shown = words.filter(Boolean).join(": ");
    return { text: `${isField ? "Invalid" : "Error"}: ${quote(shown)}`, shown, nodes: [element] };
  });
  return lines.filter(({ shown }) => shown !== "");
}
