// Whether a form was refused: by the browser, by the app's own checks, or by the page that came back.
import { closest, isInside, isOwnUi, queryScopes } from "../../dom/flat-tree.js";
import { quote, textOf } from "../../outline/describe-element.js";
import type { Masks } from "../../privacy/masks.js";
import type { SharedLine } from "../../privacy/page-access.js";
import { findAll } from "../fields.js";
import { isSubmitButton } from "../input/keyboard.js";
import { type PageContext, StepFailure } from "../step-context.js";
import { describeTarget } from "../targets/describe-target.js";
import { DIALOG } from "../targets/rows.js";

export const LIVE_REGION = "[role=alert], [role=status], [aria-live]:not([aria-live=off])";
const REFUSED_FIELD = "[aria-invalid=true], .is-invalid, .field_with_errors";
/** How the common server frameworks list a form's errors. */
const ERROR_LIST =
  ".errornote, .errorlist, .invalid-feedback, .field-validation-error, .validation-summary-errors, #error_explanation";
const ERROR_LOOK = ":is([class*=error i], [class*=danger i], [data-type=error]):not(button, a, [class*=':'])";
const MAX_LISTED = 8;
const FIX = "Correct what it says, and send it again.";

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
    region.matches(ERROR_LOOK) || [region.parentElement, ...region.children].some((one) => one?.matches(ERROR_LOOK));
  return {
    ofForm: [...shown(ERROR_LIST).filter(hasWords), ...shown(REFUSED_FIELD)],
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

export interface Forms {
  /** `hasSaved`: the server has accepted a write of this step. */
  refusal(facts: { hasSaved: boolean; hasAnswer: boolean; hasChangedRoute: boolean }): StepFailure | undefined;
  hasComplained(): boolean;
}

export function watchForms(scopes: ParentNode[], { findMasks }: PageContext, signal: AbortSignal): Forms {
  const before = errorsOn(scopes);
  const said = new Map([...before.ofForm, ...before.alerts].map((element) => [element, element.textContent]));
  const fieldsBefore = new Set(queryScopes(scopes, "input, select, textarea, [role], [contenteditable]"));
  const dialogsBefore = queryScopes(scopes, DIALOG).filter((dialog) => dialog.checkVisibility());
  const invalid = new Set<Element>();
  let sent: Element | undefined;
  let submitClick: Event | undefined;

  function onSubmit({ target }: Event): void {
    if (!isOwnUi(target as Node)) sent = target as Element;
  }
  function onClick(event: Event): void {
    if (closest(event.composedPath()[0] as Node, isSubmitButton)) submitClick = event;
  }
  const options = { capture: true, signal };
  for (const scope of scopes) {
    scope.addEventListener("invalid", ({ target }) => invalid.add(target as Element), options);
    scope.addEventListener("submit", onSubmit, options);
    scope.addEventListener("click", onClick, options);
  }

  const failure = (message: string, errors: Element[], kind: StepFailure["kind"]): StepFailure =>
    new StepFailure(message, errorLines(errors, findMasks()), kind);

  return {
    hasComplained: () => invalid.size > 0,
    refusal({ hasSaved, hasAnswer, hasChangedRoute }) {
      // An app may also check its fields for a reason of its own, and go on.
      const isHeldBack = sent !== undefined || !hasAnswer || submitClick?.defaultPrevented === false;
      if (invalid.size > 0 && isHeldBack && !hasSaved) {
        return failure(`The form was not sent, because it has invalid fields. ${FIX}`, [...invalid], "failed");
      }
      if (hasChangedRoute) return undefined;
      const { ofForm, alerts } = errorsOn(scopes);
      const isNew = (element: Element): boolean => said.get(element) !== element.textContent;
      const isInOldPlace = (element: Element): boolean => {
        const dialog = closest(element, (at) => at.matches(DIALOG));
        return !dialog || dialogsBefore.includes(dialog);
      };
      const isSentForm = (element: Element): boolean =>
        sent !== undefined && (!sent.isConnected || isInside(element, sent));
      // A row that has just been added may be invalid from the start.
      const refused = ofForm.filter((one) =>
        isNew(one) ? isSentForm(one) || fieldsBefore.has(one) : isSentForm(one) && !hasSaved,
      );
      const errors = [...refused, ...alerts.filter((one) => isNew(one) && isInOldPlace(one))];
      if (errors.length === 0) return undefined;
      const messages = sent ? findAll(sent, "[role=alert]").filter((one) => !errors.includes(one)) : [];
      return sent && !hasSaved
        ? failure(`The app did not accept the form. ${FIX}`, [...errors, ...messages], "failed")
        : failure("The page showed an error after it.", errors, "doubtful");
    },
  };
}
