// Turns the person's events into steps. Targets are read before the app hears of a press, since it may redraw them.
import { closest, isInside } from "../../dom/flat-tree.js";
import { controlAround, LIST_FIELD, SECTION, shellOf, stateOf, TOGGLE, TYPED } from "../../page/actions/fields.js";
import { isControl, roleOf } from "../../page/outline/roles.js";
import { type Masks, maskFinder } from "../../page/privacy/masks.js";
import type { ChatNotes } from "../../tools/client-tool.js";
import { type DraftStep, typedIn } from "../draft-step.js";
import { type Command, commandOf, keyName } from "./keys.js";
import { type Listeners, listen } from "./listen.js";
import { watchPopups } from "./popups.js";
import { choiceOf, leftToPerson, pressStep, radioStep, stepOn, typedText, withValue } from "./read-step.js";

const NATIVE_CHOICE = "select, option, input:is([type=checkbox], [type=radio], [type=file])";
/** What the app draws itself, and keys change bit by bit. */
const DRAWN = `${SECTION}, [role=slider]:not(input)`;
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
  const typed = (): string[] => typedIn(steps);
  const lastElement = (): Element | undefined => elements.get(steps.at(-1) as DraftStep);
  /** Its text is read only once it is whole, since the start of a card number is not yet known as one. */
  let typing: Use | undefined;
  /** The field whose options may be open. */
  let list: Use | undefined;
  let press: (Use & { x: number; y: number }) | undefined;
  /** The next click comes from a press or a key that has been dealt with. */
  let isClickKnown = false;
  /** Marks the last step if it has closed a popup that came up by itself. */
  let judgeLast: (() => void) | undefined;

  function add({ element, step }: Use, followed?: Promise<void>): void {
    const isEntry = step.action === "fill" || step.action === "choose";
    if (isEntry) popups.noteUse(element);
    if (step.action === "fill" && steps.at(-1)?.action === "fill" && lastElement() === element) steps.pop();
    // The person may go on before the page is at rest, and their next step may open another.
    judgeLast?.();
    const [popup, address] = [popups.unaskedAround(element), location.href];
    function judge(): void {
      if (popup && !popup.checkVisibility({ visibilityProperty: true }) && location.href === address)
        step.isChance = true;
    }
    judgeLast = judge;
    elements.set(step, element);
    steps.push(step);
    onChange();
    void (followed ?? popups.followStep()).then(() => {
      if (signal.aborted) return;
      lookAround();
      judge();
      if (step.isChance) onChange();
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
    const option = closest(target, "[role=option]");
    if (option && list?.element.isConnected) return chooseIn(list, option, masks);
    noteList(target);
    const labelled = (closest(target, (at) => at.localName === "label") as HTMLLabelElement | undefined)?.control;
    const element = controlAround(target) ?? labelled ?? closest(target, (at) => isControl(roleOf(at)));
    if (!element || element.matches(`:disabled, [aria-disabled=true], label, ${NATIVE_CHOICE}, ${LIST_FIELD}`))
      return undefined;
    if (element.matches(DRAWN)) return { element, step: leftToPerson("fill", element, masks) };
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

  /** Whether the app makes anything of an event shows only once it has heard of it. */
  function addIf(wasTaken: () => boolean, use: Use): void {
    const followed = popups.followStep();
    setTimeout(() => !signal.aborted && wasTaken() && add(use, followed));
  }

  function onCommand(element: Element, { key, wasTaken }: Command): void {
    endTyping();
    const aimed = element.localName === "body" ? undefined : stepOn("press", element, findMasks(), typed());
    const step: DraftStep =
      aimed && !aimed.byPerson ? { ...aimed, value: key } : { action: "press", name: key, byPerson: true };
    if (wasTaken) addIf(wasTaken, { element, step });
    else add({ element, step });
  }

  function onKey(target: Element, event: KeyboardEvent): void {
    const { key, isComposing } = event;
    if (isComposing) return;
    const isInInput = key === "Enter" && target.localName === "input";
    const command = !isInInput && commandOf(target, event);
    if (command) onCommand(target, command);
    else if (target.matches(DRAWN) && /^(.|Arrow.*|Page.*|Home|End)$/.test(key)) {
      if (lastElement()?.parentElement !== target.parentElement) take(target);
    } else if (key === "Enter" || (key === " " && !target.matches(TYPED))) onActivate(target, event);
  }

  function onActivate(target: Element, event: KeyboardEvent): void {
    isClickKnown = true;
    const id = target.getAttribute("aria-activedescendant");
    const active = id && list?.element.ariaExpanded === "true" && (target.getRootNode() as Document).getElementById(id);
    if (active) take(active);
    else if (!target.matches(TYPED)) {
      if (event.key === "Enter" || target.localName !== "a") take(target);
    } else if (target.localName === "input") {
      endTyping();
      const step = withValue(stepOn("press", target, findMasks(), typed()), keyName(event));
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

  const listeners: Listeners = {
    pointerdown(target, { button, clientX: x, clientY: y }) {
      const one = button === 0 ? meaningOf(target) : undefined;
      press = one && { ...one, x, y };
      isClickKnown = true;
    },
    pointerup: onPointerUp,
    pointercancel: () => (press = undefined),
    dragstart: (element) => add({ element, step: leftToPerson("drag", element, findMasks()) }),
    // A screen reader clicks with neither a press nor a key.
    click(target) {
      if (!isClickKnown) take(target);
      isClickKnown = false;
    },
    dblclick: onDoubleClick,
    contextmenu(target, event) {
      const element = controlAround(target) ?? target;
      addIf(() => event.defaultPrevented, { element, step: stepOn("right_click", element, findMasks(), typed()) });
    },
    keydown: onKey,
    keyup(target, { key }) {
      // The arrow keys choose among radios and tabs that the app draws itself.
      if (!key.startsWith("Arrow") || !target.matches("[role=radio], [role=tab]") || stateOf(target) !== "true") return;
      if (lastElement()?.parentElement === target.parentElement) steps.pop();
      take(target);
    },
    focusin: noteList,
    focusout: (target) => target === typing?.element && endTyping(),
    change: onChanged,
    input(element) {
      const searchesList = list?.element.ariaExpanded === "true" && element !== list.element;
      if (!element.matches(TYPED) || element === typing?.element || searchesList) return;
      endTyping();
      typing = { element, step: stepOn("fill", element, findMasks(), typed()) };
    },
  };

  function onForeignFrame(element: Element): void {
    if (lastElement() !== element) add({ element, step: leftToPerson("click", element, findMasks()) });
  }

  const lookAround = listen({ listeners, onScope: popups.observe, onForeignFrame, signal });
  addEventListener("pagehide", endTyping, { signal });
  return endTyping;
}
