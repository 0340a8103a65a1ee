import { getRole } from "dom-accessibility-api";
import { parentOf } from "../dom/flat-tree.js";
import { hasSize } from "./visibility-tests.js";

export const FIELD = "input, select, textarea";

/** Takes a value from the person. */
export const ENTRY = /^(textbox|searchbox|combobox|input|slider|spinbutton)$/;
/** Is used by pressing it. */
export const PRESSED = /^(button|link|checkbox|radio|switch|tab|option|treeitem|menuitem(checkbox|radio)?|clickable)$/;
export const GRAPHIC = /^(img|canvas|video|progressbar|meter)$/;
export const CELL = /^(cell|gridcell|columnheader|rowheader)$/;
/** Gets a line, with its content indented beneath it. */
export const GROUP =
  /^(banner|navigation|main|complementary|contentinfo|search|form|(alert)?dialog|alert|status|table|(tree)?grid|tree|menu|menubar|tablist|tabpanel|toolbar|radiogroup|listbox|tooltip|frame)$/;
export const GROUP_IF_NAMED = /^(region|group|figure|article|list)$/;

const KNOWN = [ENTRY, PRESSED, GRAPHIC, CELL, GROUP, GROUP_IF_NAMED, /^(row|heading)$/];
const ROLE_OF_TAG: Record<string, string> = {
  input: "input",
  canvas: "canvas",
  video: "video",
  iframe: "frame",
  meter: "meter",
};
/** React also sets `onclick` on the element that it renders into. */
const APP_CONTAINER = "body > [id]";
const INVITING_CURSOR = /^(pointer|grab|move|zoom-in)$/;

export function isControl(role: string): boolean {
  return ENTRY.test(role) || PRESSED.test(role);
}

/** The element's role among those that the outline uses, or "" for plain content. */
export function roleOf(element: Element): string {
  const role = statedRole(controlBehind(element) ?? element);
  const isKnown = KNOWN.some((roles) => roles.test(role));
  if (role === "heading" || GROUP_IF_NAMED.test(role)) return isOffered(element) ? "clickable" : role;
  if ((!isKnown || role === "img") && looksClickable(element)) return "clickable";
  return isKnown ? role : "";
}

function statedRole(element: Element): string {
  if (element.matches("[contenteditable]:read-write:not([role])")) return "textbox";
  const role = getRole(element) ?? ROLE_OF_TAG[element.localName];
  if (role) return role;
  if (element.matches("svg:has(> title), :is(svg, i, span:empty)[aria-label]")) return "img";
  return element.matches("div[aria-label]:not([tabindex])") ? "group" : "";
}

/** The field that this label stands in for: a checkbox, radio or file button that the page draws by itself. */
export function controlBehind(element: Element): Element | undefined {
  const control = element.localName === "label" ? (element as HTMLLabelElement).control : undefined;
  if (!control?.matches("[type=checkbox], [type=radio], [type=file]")) return undefined;
  const isWithinReach = hasSize(control.getBoundingClientRect()) && hasSize(boxAround(control));
  return isWithinReach && control.checkVisibility({ visibilityProperty: true }) ? undefined : control;
}

function boxAround(element: Element): DOMRect {
  const parent = element.parentElement;
  return (parent && getComputedStyle(parent).overflow === "hidden" ? parent : element).getBoundingClientRect();
}

/** Whether the page tells people that they can click or drag this element, mostly by changing the cursor over it. */
export function isOffered(element: Element): boolean {
  if (element.matches("[draggable=true]")) return true;
  const { cursor } = getComputedStyle(element);
  if (!INVITING_CURSOR.test(cursor)) return false;
  const parent = parentOf(element);
  return !parent || getComputedStyle(parent).cursor !== cursor;
}

/** Listeners cannot be seen, so this goes by their signs. React sets `onclick` wherever there is an `onClick`. */
function looksClickable(element: Element): boolean {
  if (element.matches("html, body") || (element as HTMLLabelElement).control) return false;
  return (
    isOffered(element) ||
    (Boolean((element as HTMLElement).onclick) && !element.matches(APP_CONTAINER)) ||
    element.matches("[tabindex]:not([tabindex^='-']), [aria-haspopup], [aria-expanded]")
  );
}

/** The cells of a grid are used one by one, to sort, select or edit. Those of a table are only read. */
export function isOwnTarget(element: Element, role: string): boolean {
  if (!CELL.test(role)) return false;
  return role === "gridcell" || element.closest("[role=grid], [role=treegrid]") !== null || looksClickable(element);
}
