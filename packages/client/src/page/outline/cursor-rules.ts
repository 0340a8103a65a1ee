// What the style sheets say of the cursor, where an element's computed style cannot tell.
import { forNow } from "../dom/for-now.js";
import { ownRulesOf, sheetsOf, styleRulesIn } from "../dom/style-rules.js";

export const INVITING_CURSOR = /^(pointer|grab|move|all-scroll|crosshair|cell|zoom-in|zoom-out)$/;
/** A backslash makes it a part of a class's name, as in Tailwind's `md\:hover\:underline`. */
const HOVER = /(?<!\\):hover\b/g;

type Scope = Partial<DocumentOrShadowRoot>;

/** A sheet is read again when its number of rules changes, as it does while a styling library fills it. */
const readSheets = new WeakMap<CSSStyleSheet, { length: number; selectors: string[] }>();

const selectorsIn = forNow((scope: Scope) => {
  const all = [...new Set(sheetsOf(scope).flatMap(invitingSelectors))];
  const onHover = all.filter((selector) => selector.search(HOVER) >= 0).join();
  return {
    always: anyOf(all.join()),
    onHover: anyOf(onHover.replace(HOVER, ":is(*)")),
    // A rule for the cells of a hovered row makes a target of the row, and not of each cell.
    onHoverForCell: anyOf(onHover.replace(HOVER, ":not(tr)")),
  };
});

/** Whether the element would get an inviting cursor from a rule of its own, once the pointer is over it. */
export function invitesOnHover(element: Element): boolean {
  const { onHover, onHoverForCell } = selectorsIn(element.getRootNode() as Scope);
  return onHover !== "" && element.matches(/^t[dh]$/.test(element.localName) ? onHoverForCell : onHover);
}

/** Whether an inviting cursor is set on this very element, and not only inherited. */
export function setsOwnCursor(element: Element): boolean {
  if (INVITING_CURSOR.test((element as HTMLElement).style?.cursor ?? "")) return true;
  const { always } = selectorsIn(element.getRootNode() as Scope);
  return always !== "" && element.matches(always);
}

/** `:is` skips a selector that cannot be used outside a sheet, where a plain list would throw. */
function anyOf(selectors: string): string {
  return selectors && `:is(${selectors})`;
}

function invitingSelectors(sheet: CSSStyleSheet): string[] {
  const length = ownRulesOf(sheet)?.length ?? 0;
  const known = readSheets.get(sheet);
  if (known?.length === length) return known.selectors;
  const inviting = styleRulesIn([sheet]).rules.filter(({ style }) => INVITING_CURSOR.test(style.cursor));
  const selectors = inviting.flatMap(({ selector }) => selector() || []);
  readSheets.set(sheet, { length, selectors });
  return selectors;
}
