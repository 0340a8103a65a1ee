// Turns the person's events into steps. Targets are read before the app hears of a press, since it may redraw them.
import { closest, isElement, isInside, isOwnUi, scopesIn } from "../../dom/flat-tree.js";
import {
  controlAround,
  EDITOR,
  LIST_FIELD,
  SECTION,
  shellOf,
  stateOf,
  TEXT_BOX,
  TOGGLE,
} from "../../page/actions/fields.js";
import { isControl, roleOf } from "../../page/outline/roles.js";
import { type Masks, maskFinder } from "../../page/privacy/masks.js";
import type { ChatNotes } from "../../tools/client-tool.js";
import type { DraftStep } from "../draft.js";
import { watchPopups } from "./popups.js";
import { choiceOf, leftToPerson, pressStep, radioStep, stepOn, typedText, withValue } from "./read-step.js";

const NATIVE_CHOICE = "select, option, input:is([type=checkbox], [type=radio], [type=file])";
const TYPED = `${TEXT_BOX}, ${EDITOR}`;
/** A pointer that has moved further has dragged. */
const DRAG_PX = 24;

interface Use {
  element: Element;
  step: DraftStep;
}

export interface Watch {
  /** The steps so far, which it adds to and corrects. */
  steps: DraftStep[];
  notes: ChatNotes;
  onChange(): void;
  signal: AbortSignal;
}

/** Returns a function that takes in what is still being typed. */
export function watchPage({ steps, notes, onChange, signal }: Watch): () => void {
  const popups = watchPopups(signal);
  const elements = new WeakMap<DraftStep, Element>();
  const findMasks = (): Masks => maskFinder(undefined, notes)();
  const typed = (): string[] => steps.flatMap(({ action, value }) => (action === "fill" && value) || []);
  const lastElement = (): Element | undefined => elements.get(steps.at(-1) as DraftStep);
  /** Its text is read only once it is whole, since the start of a card number is not yet known as one. */
  let typing: Use | undefined;
  /** The field whose options may be open. */
  let list: Use | undefined;
  let press: (Use & { x: number; y: number }) | undefined;
  /** The next click comes from a press or a key that has been dealt with. */
  let isClickKnown = false;

  function add({ element, step }: Use): void {
    const isEntry = step.action === "fill" || step.action === "choose";
    if (isEntry) popups.noteUse(element);
    if (step.action === "fill" && steps.at(-1)?.action === "fill" && lastElement() === element) steps.pop();
    const [popup, address] = [popups.unaskedAround(element), location.href];
    elements.set(step, element);
    steps.push(step);
    onChange();
    void popups.followStep().then(() => {
      if (signal.aborted) return;
      listenInFrames();
      if (!popup || popup.checkVisibility({ visibilityProperty: true }) || location.href !== address) return;
      step.isChance = true;
      onChange();
    });
  }

  function endTyping(): void {
    if (!typing) return;
    const { element, step } = typing;
    typing = undefined;
    const masks = findMasks();
    const text = masks.touches(element) ? undefined : typedText(element);
    const isSecret = text === undefined || masks.tellsSecret(text);
    add({ element, step: isSecret ? leftToPerson("fill", element, masks) : withValue(step, text) });
  }

  /** Opening and searching a list are part of the choice. */
  function chooseIn({ element, step }: Use, option: Element, masks: Masks): Use {
    const shell = shellOf(element);
    for (
      let last = lastElement();
      last && isInside(last, shell) && steps.at(-1)?.action !== "choose";
      last = lastElement()
    )
      steps.pop();
    return { element, step: choiceOf(step, option, masks) };
  }

  function noteList(target: Element): void {
    const field = closest(target, (at) => at.matches(LIST_FIELD) && at.localName !== "select");
    const isSearchBox = list?.element.ariaExpanded === "true" && target.matches(TYPED);
    if (field && field !== list?.element && !isSearchBox)
      list = { element: field, step: stepOn("choose", field, findMasks(), typed()) };
  }

  function meaningOf(target: Element): Use | undefined {
    endTyping();
    const masks = findMasks();
    const option = closest(target, (at) => at.matches("[role=option]"));
    if (option && list?.element.isConnected) return chooseIn(list, option, masks);
    noteList(target);
    const labelled = (closest(target, (at) => at.localName === "label") as HTMLLabelElement | undefined)?.control;
    const element = controlAround(target) ?? labelled ?? closest(target, (at) => isControl(roleOf(at)));
    if (!element || element.matches(`:disabled, [aria-disabled=true], label, ${NATIVE_CHOICE}, ${LIST_FIELD}`))
      return undefined;
    if (element.matches(`${SECTION}, [role=slider]:not(input)`))
      return { element, step: leftToPerson("fill", element, masks) };
    if (element.matches(`:is(${TYPED}):not([readonly])`)) return undefined;
    if (element.matches("[role=radio]")) return { element, step: radioStep(element, masks, typed()) };
    if (!element.matches(TOGGLE)) return { element, step: pressStep(element, masks, typed()) };
    return { element, step: withValue(stepOn("fill", element, masks, typed()), String(stateOf(element) !== "true")) };
  }

  function take(target: Element): void {
    const one = meaningOf(target);
    if (one) add(one);
  }

  function onChanged(element: Element): void {
    if (!element.matches(NATIVE_CHOICE)) return;
    endTyping();
    const masks = findMasks();
    if (element.matches("[type=file]")) add({ element, step: leftToPerson("attach", element, masks) });
    else if (element.matches("[type=radio]")) add({ element, step: radioStep(element, masks, typed()) });
    else if (element.matches(TOGGLE))
      add({ element, step: withValue(stepOn("fill", element, masks, typed()), `${stateOf(element)}`) });
    else {
      // The arrow keys pass through the options before the one that is meant.
      while (lastElement() === element) steps.pop();
      const step = stepOn("choose", element, masks, typed());
      for (const option of (element as HTMLSelectElement).selectedOptions)
        add({ element, step: { ...choiceOf(step, option, masks) } });
    }
  }

  function onKey(target: Element, { key, isComposing }: KeyboardEvent): void {
    if (isComposing || (key !== "Enter" && (key !== " " || target.matches(TYPED)))) return;
    isClickKnown = true;
    const id = target.getAttribute("aria-activedescendant");
    const active = id && list?.element.ariaExpanded === "true" && (target.getRootNode() as Document).getElementById(id);
    if (active) take(active);
    else if (!target.matches(TYPED)) {
      if (key === "Enter" || target.localName !== "a") take(target);
    } else if (target.localName === "input") {
      endTyping();
      const step = withValue(stepOn("press", target, findMasks(), typed()), "Enter");
      const submit = (target as HTMLInputElement).form?.querySelector("[type=submit], button:not([type])");
      // No key is ever sent to a masked field, and the form's button does the same.
      add(
        step.byPerson && submit
          ? { element: submit, step: pressStep(submit, findMasks(), typed()) }
          : { element: target, step },
      );
    }
  }

  function onPointerUp(target: Element, { clientX, clientY }: PointerEvent): void {
    const ended = press;
    press = undefined;
    if (!ended) return;
    const isDrag = Math.hypot(clientX - ended.x, clientY - ended.y) > DRAG_PX && !isInside(target, ended.element);
    if (!isDrag) add(ended);
    else if (ended.step.role === "clickable")
      add({ ...ended, step: { ...ended.step, action: "drag", byPerson: true } });
  }

  function onDoubleClick(): void {
    const [first, second] = steps.slice(-2);
    if (!first || second?.action !== "click" || elements.get(first) !== elements.get(second)) return;
    steps.pop();
    // On a button or a link, the second click was only haste.
    if (!/^(button|link)$/.test(first.role ?? "")) first.action = "double_click";
    onChange();
  }

  const views = new WeakSet<Window>();
  function listenInFrames(): void {
    for (const { defaultView: view } of scopesIn(document) as Document[]) {
      if (!view || views.has(view)) continue;
      views.add(view);
      const listen = <Type extends keyof WindowEventMap>(
        type: Type,
        handle: (target: Element, event: WindowEventMap[Type]) => void,
      ): void =>
        view.addEventListener(
          type,
          (event) => {
            const target = event.composedPath()[0] as Node;
            if (event.isTrusted && isElement(target) && !isOwnUi(target)) handle(target, event);
          },
          { capture: true, signal },
        );
      listen("pointerdown", (target, { button, clientX: x, clientY: y }) => {
        const one = button === 0 ? meaningOf(target) : undefined;
        press = one && { ...one, x, y };
        isClickKnown = true;
      });
      listen("pointerup", onPointerUp);
      listen("pointercancel", () => (press = undefined));
      listen("dragstart", (element) => add({ element, step: leftToPerson("drag", element, findMasks()) }));
      // A screen reader clicks with neither a press nor a key.
      listen("click", (target) => {
        if (!isClickKnown) take(target);
        isClickKnown = false;
      });
      listen("dblclick", onDoubleClick);
      listen("keydown", onKey);
      listen("focusin", noteList);
      listen("focusout", (target) => target === typing?.element && endTyping());
      listen("change", onChanged);
      listen("input", (element) => {
        const searchesList = list?.element.ariaExpanded === "true" && element !== list.element;
        if (!element.matches(TYPED) || element === typing?.element || searchesList) return;
        endTyping();
        typing = { element, step: stepOn("fill", element, findMasks(), typed()) };
      });
    }
  }

  listenInFrames();
  addEventListener("pagehide", endTyping, { signal });
  return endTyping;
}
