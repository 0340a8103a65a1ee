// Asked for the style of `::placeholder`, WebKit answers with the field's, so a hint would look like a typed value.
import type { Copy } from "./copy.js";

const PLACEHOLDER = /::(-webkit-input-)?placeholder/g;
/** WebKit's own. */
const DEFAULT_COLOR = "darkgray";

/** Sets the variables from which snapdom colours a placeholder, where the browser did not give it the true values. */
export function restorePlaceholder(copy: Copy, field: Element): void {
  const [own, hint] = [getComputedStyle(field), getComputedStyle(field, "::placeholder")];
  if (
    ["color", "opacity", "padding", "width"].some((name) => own.getPropertyValue(name) !== hint.getPropertyValue(name))
  )
    return;
  const { styleSheets, adoptedStyleSheets } = field.getRootNode() as Document;
  const styles = [...styleSheets, ...adoptedStyleSheets].flatMap((sheet) => placeholderStyles(sheet, field));
  // The last rule wins, which is near enough to the cascade for a shade of grey.
  function declared(name: string): string | undefined {
    const setting = styles.filter((style) => style.getPropertyValue(name));
    const winner = setting.findLast((style) => style.getPropertyPriority(name)) ?? setting.at(-1);
    return winner
      ?.getPropertyValue(name)
      .replace(/var\((--[\w-]+)\)/g, (_, variable) => own.getPropertyValue(variable));
  }
  copy.style.setProperty("--sd-ph", declared("color") || DEFAULT_COLOR);
  copy.style.setProperty("--sd-ph-o", declared("opacity") || "1");
}

function placeholderStyles(group: CSSStyleSheet | CSSGroupingRule, field: Element, outer = "*"): CSSStyleDeclaration[] {
  try {
    return [...group.cssRules].flatMap((rule) => {
      const { selectorText, style, media, cssRules } = rule as CSSStyleRule & CSSMediaRule;
      if (media && !matchMedia(media.mediaText).matches) return [];
      const selector = selectorText?.replaceAll("&", `:is(${outer})`) ?? outer;
      const inner = cssRules?.length ? placeholderStyles(rule as CSSGroupingRule, field, selector) : [];
      // A selector with a pseudo-element matches no element, so it is swapped for a test that every such field passes.
      const forField = selector.replace(PLACEHOLDER, "[placeholder]");
      return style && forField !== selector && field.matches(forField) ? [style, ...inner] : inner;
    });
  } catch {
    // A sheet from another origin cannot be read.
    return [];
  }
}
