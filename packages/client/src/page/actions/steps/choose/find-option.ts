import { isInside, isOwnUi, parentOf } from "../../../../dom/flat-tree.js";
import { findAll, isTypedIn, TEXT_BOX } from "../../fields.js";
import { focus, focusedIn } from "../../input/events.js";
import { pressKey } from "../../input/keyboard.js";
import { clickAt } from "../../input/pointer.js";
import { reach } from "../../reach.js";
import { isShown, refuseIfForbidden } from "../../rules.js";
import { type StepContext, StepFailure } from "../../step-context.js";
import { bestMatches } from "../../targets/names.js";
import { hasLabel, type ListFinder, type Option, optionsIn, pick, scrollThrough } from "./lists.js";
import { typeInto } from "./options.js";

/** The box that belongs to the list. No other field may get the search text. */
function searchBoxOf(field: Element, list: Element | undefined): Element | undefined {
  if (isTypedIn(field)) return field;
  if (!list) return undefined;
  const isTied = (box: Element): boolean => list.id !== "" && box.getAttribute("aria-controls") === list.id;
  const boxes = findAll(list.ownerDocument.documentElement, TEXT_BOX).filter((box) => isTypedIn(box) && isShown(box));
  const focused = focusedIn(list.ownerDocument);
  const popup = parentOf(parentOf(list) ?? list) ?? list;
  const cameWithList = (box: Element): boolean =>
    box === focused && !isOwnUi(box) && isInside(box, popup) && !isInside(field, popup);
  return boxes.find((box) => isTied(box) || isInside(box, list) || isInside(box, field) || cameWithList(box));
}

/** What to search for. An offer such as `Create "Oak"` comes for the text in it, and a server may search only the last name. */
function queriesFor(label: string): string[] {
  const quoted = label.match(/["“„«'‘]\s*(.+?)\s*["”“»'’]\W*$/)?.[1];
  const [, ...words] = label.trim().split(/\s+/);
  return [...new Set([quoted, label, words.at(-1), words.join(" ")])].filter((query): query is string =>
    Boolean(query),
  );
}

/** Opens the list, and searches or scrolls it. `others` are the options that it opened with. */
export async function findOption(
  field: Element,
  findList: ListFinder,
  label: string,
  context: StepContext,
): Promise<{ option: Option; others: Option[] }> {
  const isOpen = (): boolean => findList() !== undefined;
  if (!isOpen()) {
    await clickAt(await reach(field, context));
    await context.rest({ isBrief: true });
    if (!isOpen() && field.getAttribute("aria-expanded") !== "true") {
      focus(field);
      pressKey(field, "ArrowDown");
    }
    await context.rest({ until: isTypedIn(field) ? undefined : isOpen });
  }

  function options(): Option[] {
    const list = findList();
    return list ? optionsIn(list, context.findMasks()) : [];
  }
  const isListed = (): boolean => options().some((option) => hasLabel(option, label));
  const others = options();
  const offered = new Map<string | undefined, Option>();
  const box = searchBoxOf(field, findList());
  if (box && !isListed()) {
    refuseIfForbidden(box, context.findMasks());
    for (const query of queriesFor(label)) {
      typeInto(box, query);
      await context.rest({ until: isListed });
      const found = options();
      if (bestMatches(found, label, ({ labels }) => labels).length > 0) return { option: pick(found, label), others };
      // An offer to create a mere part of the label would mislead.
      for (const one of found)
        if (offered.size === 0 || query === label || !one.labels[0]?.includes(`"${query}"`))
          offered.set(one.labels[0], one);
    }
    // The search may go by something other than the label.
    typeInto(box, "");
    await context.rest();
  }
  const list = findList();
  if (!list && others.length + offered.size === 0)
    throw new StepFailure("The list did not open, or has no such option.");
  const all = list ? await scrollThrough(list, label, context) : others;
  const unseen = [...offered.values()].filter((one) => !all.some((other) => hasLabel(other, one.labels[0] ?? "")));
  return { option: pick([...unseen, ...all], label), others };
}
