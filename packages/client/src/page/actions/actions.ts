// Every action in one place: what makes a step of it valid, how risky it is, and how it is done.
import { isControl, roleOf } from "../outline/roles.js";
import { controlAround, fieldOf, isTypedIn, LIST_FIELD, MENU_BUTTON, OPEN_LIST } from "./fields.js";
import { parseKey } from "./input/keys.js";
import type { PageAction, Step } from "./plan.js";
import { linkAround, type Spot } from "./rules.js";
import type { FieldChange, StepContext } from "./step-context.js";
import { attach } from "./steps/attach.js";
import { choose } from "./steps/choose/choose.js";
import { drag } from "./steps/drag.js";
import { fill } from "./steps/fill/fill.js";
import { addressProblem, goTo, isMappedPage } from "./steps/go-to.js";
import { click, doubleClick, hover, rightClick } from "./steps/pointer-steps.js";
import { press } from "./steps/press.js";
import { scroll } from "./steps/scroll.js";
import { selectText } from "./steps/select-text.js";
import { waitForTarget } from "./steps/wait.js";

export interface StepInput {
  step: Step;
  next: Step | undefined;
  target: Element;
  /** Where the pointer is. */
  spot: Spot;
  file: File | undefined;
}

export interface Action {
  /**
   * What must be reached first. `itself`: a spot that is no other control's. `area`: any spot, since nothing there is
   * pressed. `element`: the target, wherever it is. `nothing`: the action looks for its target by itself.
   */
  reaches: "itself" | "area" | "element" | "nothing";
  /** It only looks, and so needs no approval. */
  isHarmless?: true;
  /** It gives a field a value. Its target's role is not compared, since libraries disagree on roles. */
  setsValue?: true;
  /** It may send a form. */
  maySubmit?: true;
  takesPoint?: true;
  /** What `value` is. A `word` is one of ours, such as a key. Without this, a value is dropped. */
  value?: "text" | "word" | "attachment" | "address";
  /** What the model must change in such a step, if anything. */
  check?(step: Step): string | false | undefined;
  /** Whether a name may mean this element. */
  canUse?(element: Element): boolean;
  /** The element that is really worked: the button around an icon, or the field in a wrapper. */
  worked?(element: Element): Element;
  /** Whether "allow for this chat" covers it. There is no `target` while that is not on the page. */
  isRoutine?(target: Element | undefined, role: string | undefined, step: Step): boolean;
  /** Throws unless its effect can be read back. A `FieldChange` is what Undo needs. */
  perform(input: StepInput, context: StepContext): Promise<FieldChange | undefined> | Promise<void>;
}

function fieldIn(element: Element): Element {
  const isWorkedAsItIs = element.matches(OPEN_LIST) || (element as HTMLLabelElement).control?.matches(":not(select)");
  return (isWorkedAsItIs ? element : fieldOf(element)) ?? element;
}

function controlOf(element: Element): Element {
  return isControl(roleOf(element)) ? element : (controlAround(element) ?? element);
}

/** A link that leads nowhere, downloads or sends a form is a button in all but name. */
function isPlainLink(link: Element): boolean {
  const isButton = link.matches("[href='#'], [href=''], [download], [onclick], [data-method], [data-turbo-method]");
  return !isButton && linkAround(link)?.origin === location.origin;
}

const pointer = { reaches: "itself", takesPoint: true, worked: controlOf } as const;
const field = { reaches: "area", setsValue: true, value: "text", worked: fieldIn } as const;

export const ACTIONS: Record<PageAction, Action> = {
  click: {
    ...pointer,
    maySubmit: true,
    isRoutine: (target, role) => role === "tab" || (role === "link" && (!target || isPlainLink(target))),
    perform: ({ target, spot }, context) => click(target, spot, context),
  },
  double_click: {
    ...pointer,
    maySubmit: true,
    perform: ({ target, spot }, context) => doubleClick(target, spot, context),
  },
  right_click: {
    ...pointer,
    perform: ({ spot }, context) => rightClick(spot, context),
  },
  hover: {
    ...pointer,
    reaches: "area",
    isHarmless: true,
    perform: ({ target, spot }, context) => hover(target, spot, context),
  },
  fill: {
    ...field,
    check: ({ value }) => value === undefined && 'fill needs a "value". An empty one clears the field.',
    canUse: (element) => fieldOf(element) !== undefined,
    // A grid's cell is no field: it is opened by a double click.
    isRoutine: (target) => !target || fieldOf(target) !== undefined,
    perform: ({ target, step, next }, context) => fill(target, step.value ?? "", context, next),
  },
  choose: {
    ...field,
    check: ({ value }) => !value?.trim() && 'choose needs the label of an option as its "value".',
    canUse(element) {
      const list = fieldOf(element);
      return (
        element.matches(`${OPEN_LIST}, ${MENU_BUTTON}`) ||
        Boolean(list && (list.matches(LIST_FIELD) || isTypedIn(list)))
      );
    },
    isRoutine(target) {
      const list = target && fieldOf(target);
      // The choices of a menu or an open palette are commands.
      if (list?.matches(LIST_FIELD)) return list.getAttribute("aria-expanded") !== "true";
      return !target || target.matches("[role=listbox], [role=radiogroup], fieldset");
    },
    perform: ({ target, step }, context) => choose(target, step.value ?? "", context),
  },
  press: {
    reaches: "area",
    maySubmit: true,
    value: "word",
    worked: controlOf,
    check: ({ value }) => !parseKey(value ?? "") && 'press needs one key as its "value", such as Enter or Control+K.',
    perform: ({ target, step }, context) => press(target, step.value ?? "", context),
  },
  select_text: {
    reaches: "area",
    value: "text",
    worked: (element) => (element as HTMLLabelElement).control ?? element,
    isRoutine: () => true,
    perform: ({ target, step }, context) => selectText(target, step.value, context),
  },
  attach: {
    reaches: "area",
    value: "attachment",
    check: ({ value }) => !value && 'attach needs the id of a file in this chat as its "value".',
    perform: ({ target, spot, file }, context) => attach(target, spot, file as File, context),
  },
  scroll: {
    reaches: "element",
    isHarmless: true,
    value: "word",
    check: ({ value = "up" }) =>
      !/^(up|down|left|right|top|bottom)$/.test(value) && 'the "value" is up, down, left, right, top or bottom.',
    perform: ({ target, step }, context) => scroll(target, step.value, context),
  },
  drag: {
    ...pointer,
    check: ({ to, toAt }) => !to && !toAt && 'drag needs the reference of the place to drop on as "to", or "toAt".',
    perform: ({ target, spot, step }, context) => drag(target, spot, step, context),
  },
  wait_for: {
    reaches: "nothing",
    isHarmless: true,
    value: "word",
    check: ({ ref, name }) => !ref && !name && 'wait_for needs the text to wait for as its "name".',
    perform: ({ step }, context) => waitForTarget(step, context),
  },
  go_to: {
    reaches: "nothing",
    value: "address",
    check: ({ value = "" }) => addressProblem(value),
    isRoutine: (_target, _role, { value = "" }) => isMappedPage(value),
    perform: ({ step }, context) => goTo(step.value ?? "", context),
  },
};
