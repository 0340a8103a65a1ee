import type { Masks } from "../../../privacy/masks.js";
import { fieldOf, isTypedIn, LIST_FIELD, MENU_BUTTON, OPEN_LIST } from "../../fields.js";
import { blur, fire, focus } from "../../input/events.js";
import { isShown, refuseIfForbidden } from "../../rules.js";
import { confirm, confirmAnswer, type FieldChange, type StepContext, StepFailure } from "../../step-context.js";
import { type Option, optionsIn, pick, scrollThrough } from "./lists.js";
import { clickOption, isChosen, NOT_TAKEN, typeInto } from "./options.js";
import { chooseInPopup } from "./popup.js";

export async function choose(target: Element, label: string, context: StepContext): Promise<FieldChange> {
  if (target.matches(OPEN_LIST) && !target.matches(LIST_FIELD)) return chooseInOpenList(target, label, context);
  const field = target.matches(MENU_BUTTON) ? target : fieldOf(target);
  // Opening a list takes a click, which nothing else may get under the name of a choice.
  if (!field || !(field.matches(`${LIST_FIELD}, ${MENU_BUTTON}`) || isTypedIn(field))) {
    throw new StepFailure("The target is not a list. Use click or fill.");
  }
  if (field.localName === "select") return chooseNatively(field as HTMLSelectElement, label, context);
  if (field.matches("input[list]")) return chooseSuggestion(field as HTMLInputElement, label, context);
  return chooseInPopup(field, label, context);
}

function nativeOptions(options: Iterable<HTMLOptionElement>, masks: Masks): Option[] {
  return [...options]
    .filter((option) => !option.hidden && !masks.touches(option))
    .map((element) => ({ element, labels: [element.label || element.value] }));
}

async function chooseNatively(list: HTMLSelectElement, label: string, context: StepContext): Promise<FieldChange> {
  const masks = context.findMasks();
  const option = pick(nativeOptions(list.options, masks), label).element as HTMLOptionElement;
  refuseIfForbidden(option, masks);
  if (option.matches(":disabled")) throw new StepFailure("That option is disabled.");
  const before = [...list.selectedOptions];
  // The app may draw the options anew.
  const shows = ({ value }: HTMLOptionElement): boolean => [...list.selectedOptions].some((one) => one.value === value);

  async function select(chosen: HTMLOptionElement[], during: StepContext): Promise<void> {
    // A browser says nothing when the same option is picked again.
    if (chosen.length === list.selectedOptions.length && chosen.every(({ selected }) => selected)) return;
    focus(list);
    for (const one of list.options) one.selected = chosen.includes(one);
    fire(list, "Event", "input");
    fire(list, "Event", "change");
    blur(list);
    await confirm(() => chosen.every(shows), during, NOT_TAKEN);
  }

  await select(list.multiple ? [...new Set([...before, option])] : [option], context);
  return {
    field: list,
    before: before.map((one) => one.label).join(", "),
    holds: () => shows(option),
    undo: (later) => select(before, later),
  };
}

async function chooseSuggestion(box: HTMLInputElement, label: string, context: StepContext): Promise<FieldChange> {
  const { value } = pick(nativeOptions(box.list?.options ?? [], context.findMasks()), label)
    .element as HTMLOptionElement;
  const before = box.value;
  async function enter(text: string, during: StepContext): Promise<void> {
    typeInto(box, text);
    fire(box, "Event", "change");
    blur(box);
    await confirm(() => box.value === text, during, NOT_TAKEN);
  }
  await enter(value, context);
  return { field: box, before, holds: () => box.value === value, undo: (later) => enter(before, later) };
}

async function chooseInOpenList(list: Element, label: string, context: StepContext): Promise<FieldChange> {
  const before = optionsIn(list, context.findMasks()).find(({ element }) => isChosen(element));
  const { element } = pick(await scrollThrough(list, label, context), label);
  const isSettled = isChosen(element);
  const isCommand = (): boolean => !isShown(element) || list.matches("[role=menu]");
  const holds = (): boolean => isCommand() || isChosen(element);
  if (!isSettled) {
    await clickOption(element, context);
    await confirm(holds, context, NOT_TAKEN);
    if (isCommand()) await confirmAnswer(context);
  }
  async function undo(later: StepContext): Promise<void> {
    if (isSettled) return;
    const toggled = list.matches("[aria-multiselectable=true]") ? element : before?.element;
    if (!toggled || isCommand()) throw new StepFailure("The choice cannot be taken back.");
    await clickOption(toggled, later);
    await confirm(() => !isChosen(element), later, NOT_TAKEN);
  }
  return { field: list, before: before?.labels[0] ?? "", holds, undo };
}
