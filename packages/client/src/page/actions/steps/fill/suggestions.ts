// A field with suggestions may keep no text of its own: only what is picked from its list counts.
import type { Step } from "../../plan.js";
import type { FieldChange, StepContext } from "../../step-context.js";
import { bestMatches } from "../../targets/names.js";
import { hasLabel, listFinder, optionsIn } from "../choose/lists.js";
import { takeFromOpenPopup } from "../choose/popup.js";

const SUGGESTS = "[role=combobox], [aria-autocomplete], [aria-haspopup=listbox]";
/** The suggestions of a search lead somewhere, and those of a menu are commands. Neither is a value. */
const NO_VALUE = "[type=search], :is(search, [role=search]) *";

/**
 * Call before the text is typed. The function that it gives picks the suggestion that is exactly the text, unless the
 * next step clicks one, or the list is a palette that was open all along, whose options are commands.
 */
export function suggestionsOf(
  field: Element,
  value: string,
  context: StepContext,
): ((next: Step | undefined) => Promise<FieldChange | "left open" | undefined>) | undefined {
  if (!field.matches(SUGGESTS)) return undefined;
  const findList = listFinder(field, context);
  const wasOpen = findList() !== undefined;
  const take = takeFromOpenPopup(field, findList);
  return async (next) => {
    await context.rest({ isBrief: true });
    const list = findList();
    if (!list) return undefined;
    const options = optionsIn(list, context.findMasks());
    const isClickedNext =
      next?.action === "click" && bestMatches(options, next.name ?? "\0", ({ labels }) => labels).length > 0;
    if (wasOpen || isClickedNext || next?.action === "wait_for") return "left open";
    const [exact, other] = options.filter((option) => hasLabel(option, value));
    if (exact && !other && !field.matches(NO_VALUE) && !exact.element.closest("[role=menu], a[href]"))
      return take(exact, context);
    return next || options.length === 0 ? undefined : "left open";
  };
}
