// What the style sheets say of the cursor, where an element's computed style cannot tell.
import { forNow } from "../dom/for-now.js";

export const INVITING_CURSOR = /^(pointer|grab|move|all-scroll|crosshair|cell|zoom-in|zoom-out)$/;
/** A backslash makes either a part of a class's name, as in Tailwind's `md\:hover\:underline`. */
const HOVER = /(?<!\\):hover\b/g;
const NESTING = /(?<!\\)&/g;

type Scope = Partial<DocumentOrShadowRoot>;

/** A sheet is read again when its number of rules changes, as it does while a styling library fills it. */
const readSheets = new WeakMap<CSSStyleSheet, { length: number; selectors: string[] }>();

const selectorsIn = forNow((scope: Scope) => {
  const sheets = [...(scope.styleSheets ?? []), ...(scope.adoptedStyleSheets ?? [])];
  const all = [...new Set(sheets.flatMap(invitingSelectors))];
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

function invitingSelectors(sheet: CSSStyleSheet | null): string[] {
  const rules = sheet && !sheet.disabled && rulesOf(sheet);
  if (!rules) return [];
  const known = readSheets.get(sheet);
  if (known?.length === rules.length) return known.selectors;
  const selectors: string[] = [];
  collect(rules, selectors);
  readSheets.set(sheet, { length: rules.length, selectors });
  return selectors;
}

function rulesOf(sheet: CSSStyleSheet): CSSRuleList | undefined {
  try {
    return sheet.cssRules;
  } catch {
    // A sheet from another origin cannot be read.
    return undefined;
  }
}

function collect(rules: CSSRuleList, found: string[], outer?: () => string): void {
  for (let index = 0; index < rules.length; index++) {
    const rule = rules[index] as Partial<CSSStyleRule & CSSImportRule>;
    // Writing out a selector is slow, and few rules need it.
    const selector = (): string => rule.selectorText?.replace(NESTING, () => `:is(${outer?.()})`) ?? outer?.() ?? "";
    if (INVITING_CURSOR.test(rule.style?.cursor ?? "") && selector()) found.push(selector());
    if (rule.cssRules?.length) collect(rule.cssRules, found, selector);
    else if (rule.styleSheet) found.push(...invitingSelectors(rule.styleSheet));
  }
}
