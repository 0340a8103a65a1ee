import { getRole } from "dom-accessibility-api";
import { INVITING_CURSOR } from "./cursor-rules.js";
import { isTargetInBox } from "./shared-cursor.js";
import { dateOf, hasClickHandler, isOffered, takesDrops } from "./signs.js";
import { hasSize } from "./visibility-tests.js";

export const FIELD = "input, select, textarea";
export const LIVE_REGION = "output, [role=alert], [role=status], [aria-live=polite], [aria-live=assertive]";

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
  video: "video",
  iframe: "frame",
  meter: "meter",
};

export function isControl(role: string): boolean {
  return ENTRY.test(role) || PRESSED.test(role);
}

/** The element's role among those that the outline uses, or "" for plain content. */
export function roleOf(element: Element): string {
  const role = statedRole(controlBehind(element) ?? element);
  const isKnown = role !== "" && KNOWN.some((roles) => roles.test(role));
  if (role === "heading" || GROUP_IF_NAMED.test(role)) return isOffered(element) ? "clickable" : role;
  if ((!isKnown || role === "img") && looksClickable(element)) return "clickable";
  if (!isKnown && takesDrops(element) && !element.matches("html, body")) return "clickable";
  return isKnown ? role : "";
}

function statedRole(element: Element): string {
  if (element.hasAttribute("contenteditable") && element.matches(":read-write:not([role])")) return "textbox";
  const role = getRole(element) ?? ROLE_OF_TAG[element.localName];
  // Charts and maps call their canvas an image or a region.
  if (element.localName === "canvas" && !isControl(role ?? "")) return "canvas";
  if (role) return role;
  if (element.localName === "svg" && element.matches(":has(> title)")) return "img";
  if (!element.hasAttribute("aria-label")) return "";
  if (element.matches("svg, i, span:empty")) return "img";
  return element.matches("div:not([tabindex])") ? "group" : "";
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

/** Listeners cannot be seen, so this goes by their signs. */
export function looksClickable(element: Element): boolean {
  if (/^(html|body)$/.test(element.localName) || (element as HTMLLabelElement).control) return false;
  const { cursor } = getComputedStyle(element);
  return (
    isOffered(element, cursor) ||
    hasClickHandler(element) ||
    element.matches("[tabindex]:not([tabindex^='-']), [aria-haspopup], [aria-expanded]") ||
    dateOf(element) !== "" ||
    (INVITING_CURSOR.test(cursor) && isTargetInBox(element))
  );
}

/** The cells of a grid are used one by one, to sort, select or edit. Those of a table are only read. */
export function isOwnTarget(element: Element, role: string): boolean {
  if (!CELL.test(role)) return false;
  return role === "gridcell" || element.closest("[role=grid], [role=treegrid]") !== null || looksClickable(element);
}

/** An empty cell that stands for a day or a time. In a list, the first cell of a row opens it like all the others. */
export function isSlot(cell: Element): boolean {
  if (dateOf(cell)) return true;
  const invites = (one: Element | null | undefined): boolean => !!one && (isOffered(one) || hasClickHandler(one));
  const first = cell.parentElement?.firstElementChild;
  return invites(cell) && Boolean(first?.textContent?.trim()) && !invites(first);
}
