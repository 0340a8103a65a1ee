// Whether a form was refused, by the browser or by the app's own checks, and whether the app showed an error.
import { closest, isInside, isOwnUi, queryScopes } from "../../../dom/flat-tree.js";
import { findAll, isTypedIn, shellOf, TEXT_BOX } from "../fields.js";
import { isSubmitButton } from "../input/keyboard.js";
import { type PageContext, StepFailure } from "../step-context.js";
import { DIALOG, dialogAround } from "../targets/rows.js";
import { errorLines, errorsOn } from "./errors.js";

const FIX = "Correct what it says, and send it again.";

export interface Forms {
  /** `hasSaved`: the server has accepted a write of this step. */
  refusal(facts: { hasSaved: boolean; hasAnswer: boolean; hasChangedRoute: boolean }): StepFailure | undefined;
  hasComplained(): boolean;
}

/** `field` is given for a step that only sets one. Its form may well be invalid until the others are set. */
export function watchForms(
  scopes: ParentNode[],
  field: Element | undefined,
  { findMasks }: PageContext,
  signal: AbortSignal,
): Forms {
  const before = errorsOn(scopes);
  const said = new Map([...before.ofForm, ...before.alerts].map((element) => [element, element.textContent]));
  const fieldsBefore = new Set(queryScopes(scopes, "input, select, textarea, [role], [contenteditable]"));
  const dialogsBefore = queryScopes(scopes, DIALOG).filter((dialog) => dialog.checkVisibility());
  const invalid = new Set<Element>();
  let sent: Element | undefined;
  let filled: HTMLInputElement[] = [];
  let submitClick: Event | undefined;

  function onSubmit({ target }: Event): void {
    if (isOwnUi(target as Node)) return;
    sent = target as Element;
    filled = (findAll(sent, TEXT_BOX) as HTMLInputElement[]).filter(({ value, type }) => value && type !== "password");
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
    hasComplained: () => !field && invalid.size > 0,
    refusal({ hasSaved, hasAnswer, hasChangedRoute }) {
      // An app may also check its fields for a reason of its own, and go on.
      const isHeldBack = sent !== undefined || !hasAnswer || submitClick?.defaultPrevented === false;
      if (!field && invalid.size > 0 && isHeldBack && !hasSaved) {
        return failure(`The form was not sent, because it has invalid fields. ${FIX}`, [...invalid], "failed");
      }
      if (hasChangedRoute) return undefined;
      const { ofForm, alerts } = errorsOn(scopes);
      const isNew = (element: Element): boolean => said.get(element) !== element.textContent;
      const isInOldPlace = (element: Element): boolean => {
        const dialog = dialogAround(element);
        return !dialog || dialogsBefore.includes(dialog);
      };
      const isSentForm = (element: Element): boolean =>
        sent !== undefined && (!sent.isConnected || isInside(element, sent));
      // A row that has just been added may be invalid from the start.
      const refused = ofForm.filter((one) =>
        isNew(one) ? isSentForm(one) || fieldsBefore.has(one) : isSentForm(one) && !hasSaved,
      );
      // A form that has been emptied for the next entry has been accepted, however invalid it is now.
      const isEmptied = filled.length > 0 && filled.every(({ value, isConnected }) => isConnected && !value);
      const unfinished = field
        ? (field.closest("form") ?? (isTypedIn(field) && shellOf(field)))
        : isEmptied
          ? sent
          : undefined;
      const shown = [...(field ? [] : refused), ...alerts.filter((one) => isNew(one) && isInOldPlace(one))];
      const errors = shown.filter((one) => !unfinished || !isInside(one, unfinished));
      if (errors.length === 0) return undefined;
      const messages = sent ? findAll(sent, "[role=alert]").filter((one) => !errors.includes(one)) : [];
      return sent && !hasSaved
        ? failure(`The app did not accept the form. ${FIX}`, [...errors, ...messages], "failed")
        : failure("The page showed an error after it.", errors, "doubtful");
    },
  };
}
