/** The style rules of a document or shadow root. Those of a sheet from another origin cannot be read. */
export function styleRulesOf(root: DocumentOrShadowRoot): { rules: CSSStyleRule[]; isWhole: boolean } {
  const rules: CSSStyleRule[] = [];
  let isWhole = true;
  function collect(holder: CSSStyleSheet | CSSRule): void {
    try {
      for (const rule of (holder as CSSGroupingRule).cssRules ?? []) {
        if ((rule as CSSStyleRule).selectorText) rules.push(rule as CSSStyleRule);
        collect((rule as CSSImportRule).styleSheet ?? rule);
      }
    } catch {
      isWhole = false;
    }
  }
  for (const sheet of [...(root.styleSheets ?? []), ...(root.adoptedStyleSheets ?? [])]) collect(sheet);
  return { rules, isWhole };
}
