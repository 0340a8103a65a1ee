import { closest, isInside, isOwnUi } from "../../dom/flat-tree.js";
import { quote } from "../../outline/describe-element.js";
import type { Masks } from "../../privacy/masks.js";
import { fieldOf, LIST_FIELD, MENU_BUTTON, OPEN_LIST, shellOf, TEXT_BOX, textsIn } from "../fields.js";
import { blur, fire, focus, focusedIn, setValue } from "../input/events.js";
import { pressKey } from "../input/keyboard.js";
import { clickAt } from "../input/pointer.js";
import { reach } from "../reach.js";
import { isShown, refuseIfForbidden } from "../rules.js";
import { type Change, letPageReact, StepChanged, type StepContext, StepFailure, waitFor } from "../step-context.js";
import { bestMatches, isSameName, plainName } from "../wording.js";
import { listFinder, type Option, optionsIn, scrollThrough } from "./lists.js";
import { guardName, stateOf } from "./pointer-steps.js";
import { watchReaction } from "./reaction.js";

/** A search may go to a server. */
const SEARCH_MS = 3000;
const MAX_LISTED = 30;
const NOT_A_VALUE = "label, legend, [role=listbox], [role=menu], [aria-live], [role=status], [role=log]";

export async function choose(target: Element, label: string, context: StepContext): Promise<Change> {
  if (target.matches(OPEN_LIST) && !target.matches(LIST_FIELD)) return chooseInOpenList(target, label, context);
  const field = target.matches(MENU_BUTTON) ? target : fieldOf(target);
  // Opening a list takes a click, which nothing else may get under the name of a choice.
  if (!field?.matches(`${LIST_FIELD}, ${MENU_BUTTON}`))
    throw new StepFailure("The target is not a list. Use click or fill.");
  if (field.localName === "select") return chooseNatively(field as HTMLSelectElement, label, context);
  if (field.matches("input[list]")) return chooseSuggestion(field as HTMLInputElement, label, context);
  return chooseInPopup(field, label, context);
}

/** The option with exactly this label. One that only starts with it is another value, which needs approval of its own. */
function pick(options: Option[], label: string): Option {
  const fits = bestMatches(options, label, ({ labels }) => labels);
  const [first] = fits;
  if (first && fits.length === 1) {
    if (first.labels.some((one) => isSameName(one, label))) return first;
    throw new StepChanged(first.labels[0]);
  }
  const listed = (first ? fits : options).slice(0, MAX_LISTED).map(({ element, labels: [shown = ""] }) => {
    return { text: `Option: ${quote(shown)}`, shown, nodes: [element] };
  });
  throw new StepFailure(first ? "Several options fit that label." : "The list has no option with that label.", listed);
}

function nativeOptions(options: Iterable<HTMLOptionElement>, masks: Masks): Option[] {
  return [...options]
    .filter((option) => !option.hidden && !masks.touches(option))
    .map((element) => ({ element, labels: [element.label || element.value] }));
}

async function confirm(holds: () => boolean, { signal }: StepContext): Promise<void> {
  await letPageReact(signal);
  if (!(await waitFor(holds, signal))) throw new StepFailure("The option was picked, but the field did not take it.");
}

async function chooseNatively(list: HTMLSelectElement, label: string, context: StepContext): Promise<Change> {
  const masks = context.findMasks();
  const option = pick(nativeOptions(list.options, masks), label).element as HTMLOptionElement;
  refuseIfForbidden(option, masks);
  if (option.matches(":disabled")) throw new StepFailure("That option is disabled.");
  const before = [...list.selectedOptions];

  async function select(chosen: HTMLOptionElement[], during: StepContext): Promise<void> {
    focus(list);
    for (const one of list.options) one.selected = chosen.includes(one);
    fire(list, "Event", "input");
    fire(list, "Event", "change");
    blur(list);
    await confirm(() => chosen.every((one) => one.selected), during);
  }

  await select(list.multiple ? [...before, option] : [option], context);
  return { field: list, holds: () => option.selected, undo: (later) => select(before, later) };
}

function typeInto(box: Element, text: string): void {
  focus(box);
  setValue(box, text);
  fire(box, "InputEvent", "input", { inputType: text ? "insertText" : "deleteContentBackward", data: text });
}

async function chooseSuggestion(box: HTMLInputElement, label: string, context: StepContext): Promise<Change> {
  const { value } = pick(nativeOptions(box.list?.options ?? [], context.findMasks()), label)
    .element as HTMLOptionElement;
  const before = box.value;
  async function enter(text: string, during: StepContext): Promise<void> {
    typeInto(box, text);
    fire(box, "Event", "change");
    blur(box);
    await confirm(() => box.value === text, during);
  }
  await enter(value, context);
  return { field: box, holds: () => box.value === value, undo: (later) => enter(before, later) };
}

function isChosen(option: Element): boolean {
  return (stateOf(option) ?? option.getAttribute("aria-selected")) === "true";
}

/** Clicks an option, and resolves with whether the page reacted. */
async function clickOption(option: Element, context: StepContext): Promise<boolean> {
  const watching = new AbortController();
  try {
    const guard = guardName(option);
    const reaction = watchReaction(option, context, watching.signal);
    const spot = await reach(option, context);
    guard();
    reaction.begin();
    await clickAt(spot);
    return await reaction.end();
  } finally {
    watching.abort();
  }
}

async function chooseInOpenList(list: Element, label: string, context: StepContext): Promise<Change> {
  const before = optionsIn(list, context.findMasks()).find(({ element }) => isChosen(element));
  const { element } = pick(await scrollThrough(list, label, context), label);
  const isSettled = isChosen(element);
  const hasReacted = isSettled || (await clickOption(element, context));
  const holds = (): boolean => (isShown(element) && !list.matches("[role=menu]") ? isChosen(element) : hasReacted);
  await confirm(holds, context);
  async function undo(later: StepContext): Promise<void> {
    if (isSettled) return;
    const toggled = list.matches("[aria-multiselectable=true]") ? element : before?.element;
    if (toggled) await clickOption(toggled, later);
    await confirm(() => !isChosen(element), later);
  }
  return { field: list, holds, undo };
}

/** What a list's field shows as chosen: its own value, or text and chips in the frame around it. */
function shownIn(field: Element, shell: Element): string[] {
  const typed = field.matches(TEXT_BOX) ? [(field as HTMLInputElement).value] : [];
  const own = field.matches(TEXT_BOX) ? [] : [textsIn(field, NOT_A_VALUE).join(" ")];
  const texts = [...typed, ...own, ...textsIn(field.matches(TEXT_BOX) ? shell : field, NOT_A_VALUE)];
  return texts.flatMap((text) => [text, ...text.split(", ")]).filter(plainName);
}

/** Text inside the border that is drawn around a box is something that it holds. */
function hasChip(box: Element, shell: Element, label: string): boolean {
  const frame = closest(box, (at) => Number.parseFloat(getComputedStyle(at).borderBottomWidth) > 0);
  return (
    frame !== undefined && isInside(frame, shell) && textsIn(frame, NOT_A_VALUE).some((text) => isSameName(text, label))
  );
}

async function chooseInPopup(field: Element, label: string, context: StepContext): Promise<Change> {
  const { signal } = context;
  const shell = shellOf(field);
  const shown = (): string[] => shownIn(field, shell);
  const before = shown();
  const findList = listFinder(field);
  // The choices of a menu, or of a palette that is always open, are commands. Nothing shows them afterwards.
  const wasOpen = findList() !== undefined;
  const isCommand = !field.matches(LIST_FIELD);
  const typed = (): string => (field.matches(TEXT_BOX) ? (field as HTMLInputElement).value : "");
  const typedBefore = typed();
  const wasShown = !isCommand && before.some((text) => isSameName(text, label));
  const unchanged: Change = { field, holds: () => true, undo: async () => {} };
  // Picking it again would take it out of a list that holds several.
  if (wasShown && (!field.matches(TEXT_BOX) || hasChip(field, shell, label))) return unchanged;

  async function close(): Promise<void> {
    const list = findList();
    // Escape with no list open would close the dialog around the field.
    if (list && !wasOpen && field.getAttribute("aria-expanded") !== "false") {
      const focused = focusedIn(field.ownerDocument);
      const receiver = focused && (isInside(focused, list) || isInside(focused, shell)) ? focused : list;
      fire(receiver, "KeyboardEvent", "keydown", { key: "Escape", code: "Escape", keyCode: 27, which: 27 });
    }
    blur(shell);
    await letPageReact(signal);
  }

  let option: Option;
  let query: string;
  let hasReacted: boolean;
  try {
    option = await findOption(field, findList, label, context);
    query = typed() === typedBefore ? "" : typed();
    // Text beside a box with no border may be a chip or just a hint. The option knows.
    if (wasShown && isChosen(option.element) && !isSameName(typedBefore, label)) {
      if (query) typeInto(field, typedBefore);
      await close();
      return unchanged;
    }
    hasReacted = await clickOption(option.element, context);
  } catch (failure) {
    if (typed() !== typedBefore) typeInto(field, typedBefore);
    await close();
    throw failure;
  }
  // A search text that still stands in the field looks like a choice, but then its list is still open too.
  const hasClosed = await waitFor(() => !findList() || field.getAttribute("aria-expanded") === "false", signal, 0);
  const isOnlyTyped = !hasClosed && query !== "" && typed() === query;
  if (field.isConnected && !isCommand) await close();

  // A field may show a short form of its option, such as the name without the address.
  const isPicked = (text: string): boolean =>
    option.labels.some(
      (one) => isSameName(one, text) || (!before.includes(text) && plainName(one).includes(plainName(text))),
    );
  const isNowShown = (): boolean =>
    (typed() !== "" && isPicked(typed())) || shown().filter(isPicked).length > before.filter(isPicked).length;
  const runsCommand = isCommand || !isShown(field) || (wasOpen && findList() !== undefined);
  const holds = (): boolean => (runsCommand ? hasReacted : !isOnlyTyped && isNowShown());
  await confirm(holds, context);

  const replaced = before.find((text) => !shown().includes(text));
  async function undo(later: StepContext): Promise<void> {
    if (runsCommand) throw new StepFailure("A command cannot be undone.");
    // What was shown before may have been a placeholder, which is no option.
    const isRestored = replaced && (await chooseInPopup(field, replaced, later).catch(() => undefined));
    if (isRestored) return;
    focus(field);
    if (typed()) typeInto(field, "");
    else pressKey(field, "Backspace");
    await letPageReact(later.signal);
    blur(shell);
    await confirm(() => !holds(), later);
  }
  return { field, holds, undo };
}

function isTypedIn(element: Element): boolean {
  return element.matches(`:is(${TEXT_BOX}):read-write`);
}

/** The box that opened with a list and took the focus. No other field may get the search text. */
function searchBoxOf(list: Element | undefined): Element | undefined {
  const focused = list && focusedIn(list.ownerDocument);
  if (!focused || !isTypedIn(focused) || isOwnUi(focused)) return undefined;
  const isTied = list.id !== "" && focused.getAttribute("aria-controls") === list.id;
  return isTied || isInside(focused, list) ? focused : undefined;
}

/** Opens the list, and searches or scrolls it. */
async function findOption(
  field: Element,
  findList: () => Element | undefined,
  label: string,
  context: StepContext,
): Promise<Option> {
  const { signal, findMasks } = context;

  if (!findList()) {
    await clickAt(await reach(field, context));
    await letPageReact(signal);
    if (!findList() && field.getAttribute("aria-expanded") !== "true") {
      focus(field);
      pressKey(field, "ArrowDown");
    }
    await waitFor(findList, signal, isTypedIn(field) ? 0 : SEARCH_MS);
  }

  function options(): Option[] {
    const list = findList();
    return list ? optionsIn(list, findMasks()) : [];
  }
  const isListed = (): boolean => options().some(({ labels }) => labels.some((one) => isSameName(one, label)));
  const unfiltered = options();
  const box = isTypedIn(field) ? field : searchBoxOf(findList());
  if (box && !isListed()) {
    refuseIfForbidden(box, findMasks());
    // A server may search one column at a time, such as the last name, so a label's last word is tried too.
    for (const query of new Set([label, label.trim().split(/\s+/).at(-1) ?? label])) {
      typeInto(box, query);
      await waitFor(isListed, signal, SEARCH_MS);
      // The answer to the search may still replace the options that are there.
      await letPageReact(signal);
      if (bestMatches(options(), label, ({ labels }) => labels).length > 0) return pick(options(), label);
    }
    // The search may go by something other than the label.
    typeInto(box, "");
    await letPageReact(signal);
  }
  const list = findList();
  if (!list && unfiltered.length === 0) throw new StepFailure("The list did not open, or has no such option.");
  return pick(list ? await scrollThrough(list, label, context) : unfiltered, label);
}
