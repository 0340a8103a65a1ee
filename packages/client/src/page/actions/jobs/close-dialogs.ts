import { isOwnUi, queryScopes } from "../../../dom/flat-tree.js";
import { followStep } from "../judging/follow-step.js";
import { refuseIfForbidden } from "../rules.js";
import { type PageContext, StepFailure } from "../step-context.js";
import { press } from "../steps/press.js";
import { DIALOG } from "../targets/rows.js";

export function openDialogs({ findMasks }: PageContext): Element[] {
  return queryScopes(findMasks().scopes, DIALOG).filter(
    (one) => one.checkVisibility({ visibilityProperty: true }) && !isOwnUi(one),
  );
}

/** Presses Escape in each dialog that a skipped row has left open. One that stays makes the next row fail. */
export async function closeDialogs(wereOpen: number | undefined, page: PageContext): Promise<void> {
  for (const dialog of wereOpen === undefined ? [] : openDialogs(page).slice(wereOpen).reverse()) {
    const masks = page.findMasks();
    const followed = followStep(dialog, page, { scopes: masks.scopes });
    try {
      refuseIfForbidden(dialog, masks);
      await press(dialog, "Escape", followed);
    } catch (thrown) {
      if (!(thrown instanceof StepFailure)) throw thrown;
    } finally {
      followed.close();
    }
  }
}
