// A field or button whose list opens over the page.
import { closest, isInside } from "../../../../dom/flat-tree.js";
import { isTypedIn, LIST_FIELD, shellOf, TEXT_BOX, textsIn } from "../../fields.js";
import { blur, focus, focusedIn } from "../../input/events.js";
import { holdKey, pressKey } from "../../input/keyboard.js";
import { type Key, parseKey } from "../../input/keys.js";
import { isShown } from "../../rules.js";
import { confirm, confirmAnswer, type FieldChange, type StepContext, StepFailure } from "../../step-context.js";
import { holdsWords, isSameName, plainName } from "../../targets/names.js";
import { findOption } from "./find-option.js";
import { hasLabel, type ListFinder, listFinder, type Option } from "./lists.js";
import { clickOption, isChosen, NOT_TAKEN, typeInto } from "./options.js";

const NOT_A_VALUE = "label, legend, [role=listbox], [role=menu], [aria-live], [role=status], [role=log]";
/** An arrow or a cross is no value. */
const HAS_WORDS = /[\p{L}\p{N}]/u;

function boxText(field: Element): string {
  return field.matches(TEXT_BOX) ? (field as HTMLInputElement).value : "";
}

/** What a list's field shows as chosen: its own value, or text and chips in the frame around it. */
function shownIn(field: Element, shell: Element): string[] {
  return [boxText(field), ...textsIn(field.matches(TEXT_BOX) ? shell : field, NOT_A_VALUE)].filter((text) =>
    HAS_WORDS.test(text),
  );
}

/** Text inside the border that is drawn around a box is something that it holds. */
function hasChip(box: Element, shell: Element, label: string): boolean {
  const frame = closest(box, (at) => Number.parseFloat(getComputedStyle(at).borderBottomWidth) > 0);
  return (
    frame !== undefined && isInside(frame, shell) && textsIn(frame, NOT_A_VALUE).some((text) => isSameName(text, label))
  );
}

/** Closes the list, unless it is always open, and leaves the field. */
async function close(field: Element, list: Element | undefined, context: StepContext): Promise<void> {
  const shell = shellOf(field);
  // Escape with no list open would close the dialog around the field.
  if (list && field.getAttribute("aria-expanded") !== "false") {
    const focused = focusedIn(field.ownerDocument);
    const isOfList =
      focused && (isInside(focused, list) || isInside(focused, shell) || focused.hasAttribute("aria-controls"));
    holdKey(focused && isOfList ? focused : list, parseKey("Escape") as Key);
  }
  blur(shell);
  await context.rest();
}

/** Call before anything is done to the field. The function that it gives picks an option, and reads the field back. */
export function takeFromOpenPopup(
  field: Element,
  findList: ListFinder,
): (option: Option, context: StepContext) => Promise<FieldChange> {
  const shell = shellOf(field);
  const shown = (): string[] => shownIn(field, shell);
  const [before, typedBefore] = [shown(), boxText(field)];
  const wasOpen = findList() !== undefined;
  const isMenu = !field.matches(LIST_FIELD) && !isTypedIn(field);

  return async (option, context) => {
    const query = boxText(field) === typedBefore ? "" : boxText(field);
    const isClosed = (): boolean => !findList() || field.getAttribute("aria-expanded") === "false";
    await clickOption(option.element, context);
    await context.rest();
    // A search text that still stands in the field looks like a choice, but then its list is still open too.
    const isOnlyTyped = !isClosed() && query !== "" && boxText(field) === query;
    // The choices of a menu, or of a palette that is always open, are commands. Nothing shows them afterwards.
    const isCommand = isMenu || !isShown(field) || (wasOpen && findList() !== undefined);
    if (field.isConnected && !isMenu) await close(field, wasOpen ? undefined : findList(), context);

    // A field may show a short form of its option, such as the name without the address, or list it among others.
    const isPicked = (text: string): boolean =>
      hasLabel(option, text) ||
      (!before.includes(text) &&
        option.labels.some(
          (one) => plainName(one).includes(plainName(text)) || text.split(", ").some((part) => isSameName(part, one)),
        ));
    const isNowShown = (): boolean =>
      (boxText(field) !== "" && isPicked(boxText(field))) ||
      hasLabel(option, shown().join(" ")) ||
      shown().filter(isPicked).length > before.filter(isPicked).length;
    const holds = (): boolean => isCommand || (!isOnlyTyped && isNowShown());
    await (isCommand ? confirmAnswer(context) : confirm(holds, context, NOT_TAKEN));

    const replaced = before.filter((text) => !shown().includes(text)).join(" ");
    async function undo(later: StepContext): Promise<void> {
      if (isCommand) throw new StepFailure("A command cannot be undone.");
      // What was shown before may have been a placeholder, which is no option.
      if (replaced && (await chooseInPopup(field, replaced, later).catch(() => undefined))) return;
      focus(field);
      if (boxText(field)) typeInto(field, "");
      else pressKey(field, "Backspace");
      await later.rest();
      blur(shell);
      await confirm(() => !holds() && (!replaced || shown().join(" ").includes(replaced)), later, NOT_TAKEN);
    }
    return { field, before: replaced, holds, undo };
  };
}

export async function chooseInPopup(field: Element, label: string, context: StepContext): Promise<FieldChange> {
  const shell = shellOf(field);
  const findList = listFinder(field, context);
  const wasOpen = findList() !== undefined;
  const typedBefore = boxText(field);
  const before = field.matches(LIST_FIELD) ? shownIn(field, shell) : [];
  const unchanged: FieldChange = { field, before: label, holds: () => true, undo: async () => {} };
  // Picking it again would take it out of a list that holds several.
  if (field.matches(TEXT_BOX) ? hasChip(field, shell, label) : isSameName(before.join(" "), label)) return unchanged;

  const take = takeFromOpenPopup(field, findList);
  async function leaveAsItWas(): Promise<void> {
    if (boxText(field) !== typedBefore) typeInto(field, typedBefore);
    await close(field, wasOpen ? undefined : findList(), context);
  }
  const { option, others } = await findOption(field, findList, label, context).catch(async (failure) => {
    if (!context.signal.aborted) await leaveAsItWas();
    throw failure;
  });
  // The label may stand in the field as one of several choices, as a hint, or as a part of another option's label.
  const isAmongShown = before.flatMap((text) => [text, ...text.split(", ")]).some((text) => isSameName(text, label));
  const isPartOfOther = others.some(
    (other) =>
      !hasLabel(other, label) &&
      other.labels.some((one) => holdsWords(one, label) && holdsWords(before.join(" "), one)),
  );
  if (!isAmongShown || isPartOfOther || !isChosen(option.element) || isSameName(typedBefore, label))
    return take(option, context);
  await leaveAsItWas();
  return unchanged;
}
