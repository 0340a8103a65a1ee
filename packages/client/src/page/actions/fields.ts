// The kinds of field that `fill` and `choose` work, told apart by HTML and ARIA alone.
import {
  childrenOf,
  closest,
  isElement,
  isInside,
  isOwnUi,
  parentOf,
  queryScopes,
  scopesIn,
} from "../../dom/flat-tree.js";
import { isStoodIn } from "../outline/describe-element.js";
import { controlBehind, isControl, roleOf } from "../outline/roles.js";

const NOT_FILLED = "[type=hidden], [type=button], [type=submit], [type=reset], [type=image], [type=file], [type=radio]";
export const TEXT_BOX = `input:not(${NOT_FILLED}, [type=checkbox]), textarea`;
export const TOGGLE = "[type=checkbox], [role=checkbox], [role=switch]";
export const TOGGLE_ROLE = /^(checkbox|switch|menuitemcheckbox)$/;
export const EDITOR = "[contenteditable]:read-write";
export const TYPED = `${TEXT_BOX}, ${EDITOR}`;
export const SECTION = "[role=spinbutton]:not(input)";
export const LIST_FIELD = "select, input[list], [role=combobox], [aria-haspopup=listbox]";
export const OPEN_LIST = "[role=listbox], [role=radiogroup], fieldset:has([type=radio]), [role=menu]";
export const MENU_BUTTON = "[aria-haspopup=menu], [aria-haspopup=true]";
const FIELD = `${TEXT_BOX}, ${TOGGLE}, ${EDITOR}, ${SECTION}, ${LIST_FIELD}, [type=radio], [role=slider]`;
/** How much taller than a line of text the frame around a field may be. */
const MAX_SHELL_HEIGHT = 120;
const MAX_SHELL_LEVELS = 4;

export function isField(element: Element): boolean {
  return element.matches(FIELD);
}

export function isTypedIn(element: Element): boolean {
  return element.matches(`:is(${TEXT_BOX}):read-write`);
}

/** Whether a checkbox, radio, switch or tab is on. Undefined for anything else. */
export function stateOf(element: Element): string | undefined {
  const control = (controlBehind(element) ?? element) as HTMLInputElement;
  if (control.matches("input:is([type=checkbox], [type=radio])")) {
    return control.indeterminate ? "mixed" : String(control.checked);
  }
  return control.getAttribute(control.matches("[role=tab]") ? "aria-selected" : "aria-checked") ?? undefined;
}

/** The button, link or field that holds the element. A mere click handler may span the whole page. */
export function controlAround(element: Element): Element | undefined {
  return closest(element, (at) => {
    const role = roleOf(at);
    return isControl(role) && role !== "clickable";
  });
}

export function findAll(root: ParentNode, selector: string): Element[] {
  // The chat moves into a dialog or a menu while that is open.
  return queryScopes(scopesIn(root), selector).filter((element) => !isOwnUi(element));
}

/** The fields inside an element, without those that a widget keeps only to take part in its form. */
export function fieldsIn(root: Element): Element[] {
  return findAll(root, FIELD).filter((field) => !field.matches("[aria-hidden=true]") && field.checkVisibility());
}

/** The parts of a date or time field, such as day, month and year, if the element is such a field. */
export function sectionsOf(element: Element): Element[] {
  if (!element.matches("[role=group]")) return [];
  const fields = fieldsIn(element);
  return fields.length > 1 && fields.every((field) => field.matches(SECTION)) ? fields : [];
}

/** The list that a widget draws in place of the page's own. */
function standInFor(list: Element): Element | undefined {
  const drawn = list.nextElementSibling;
  if (!drawn || !isStoodIn(list)) return undefined;
  return [drawn, ...findAll(drawn, "*")].find((one) => one.matches(LIST_FIELD));
}

/** The field that an element stands for: itself, the one that it labels, or the only one that it holds. */
export function fieldOf(element: Element): Element | undefined {
  if (isField(element) || sectionsOf(element).length > 0) return element;
  const labelled = (element as HTMLLabelElement).control;
  if (labelled) return standInFor(labelled) ?? labelled;
  const inner = fieldsIn(element);
  return inner.length === 1 && !element.matches("tr, [role=row]") ? inner[0] : undefined;
}

/** What a person takes for the field: it and the frame around it, which may show its value. */
export function shellOf(field: Element): Element {
  let shell = field;
  for (let level = 0; level < MAX_SHELL_LEVELS; level++) {
    const around = parentOf(shell);
    if (!around || around.matches("form, body, tr, [role=row], dialog, [role=dialog]")) break;
    const holdsOthers = fieldsIn(around).some((other) => !isInside(other, field) && !isInside(field, other));
    if (holdsOthers || around.getBoundingClientRect().height > MAX_SHELL_HEIGHT) break;
    shell = around;
  }
  return shell;
}

/** The runs of text that are drawn in an element, apart from those in `skipped`. */
export function textsIn(element: Element, skipped: string): string[] {
  return childrenOf(element).flatMap((child) => {
    if (!isElement(child)) return child.nodeType === Node.TEXT_NODE ? child.textContent?.trim() || [] : [];
    const isDrawn = child.checkVisibility() || getComputedStyle(child).display === "contents";
    return isDrawn && !child.matches(skipped) ? textsIn(child, skipped) : [];
  });
}
