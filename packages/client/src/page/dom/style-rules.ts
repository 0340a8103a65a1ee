/** A backslash makes it a part of a class's name. */
const NESTING = /(?<!\\)&/g;

export interface StyleRule {
  rule: Partial<CSSStyleRule>;
  style: CSSStyleDeclaration;
  /** With those of the rules that it is nested in. Writing it out is slow, and few rules need it. */
  selector(): string;
}

export interface StyleRules {
  rules: StyleRule[];
  /** False if a sheet is from another origin, and so cannot be read. */
  isWhole: boolean;
}

export function sheetsOf(root: Partial<DocumentOrShadowRoot>): CSSStyleSheet[] {
  return [...(root.styleSheets ?? []), ...(root.adoptedStyleSheets ?? [])].filter(({ disabled }) => !disabled);
}

export function ownRulesOf(sheet: CSSStyleSheet): CSSRuleList | undefined {
  try {
    return sheet.cssRules;
  } catch {
    return undefined;
  }
}

/** The rules of these sheets, and of those that they import. */
export function styleRulesIn(sheets: CSSStyleSheet[]): StyleRules {
  const found: StyleRules = { rules: [], isWhole: true };
  function collect(rules: CSSRuleList | undefined, outer?: () => string): void {
    found.isWhole &&= rules !== undefined;
    for (let index = 0; rules && index < rules.length; index++) {
      const rule = rules[index] as Partial<CSSStyleRule & CSSImportRule>;
      const { style, cssRules, styleSheet } = rule;
      const selector = (): string => rule.selectorText?.replace(NESTING, () => `:is(${outer?.()})`) ?? outer?.() ?? "";
      if (style) found.rules.push({ rule, style, selector });
      if (cssRules?.length) collect(cssRules, selector);
      else if (styleSheet) collect(ownRulesOf(styleSheet));
    }
  }
  for (const sheet of sheets) collect(ownRulesOf(sheet));
  return found;
}
