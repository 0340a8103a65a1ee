import { CopilotError } from "#core/errors";
import { closest, parentOf, queryScopes, scopesIn } from "../dom/flat-tree.js";
import { hostSelectors, wasPassword } from "./watch-secrets.js";

const SECRET_AUTOCOMPLETE = ["current-password", "new-password", "cc-number", "cc-csc", "one-time-code"];
const DEFAULT_SELECTORS = [
  "[data-copilot-mask]",
  "input[type=password]",
  ...SECRET_AUTOCOMPLETE.map((token) => `[autocomplete~=${token} i]`),
];

/** Many forms leave `autocomplete` out. Tested against a field's name and id, split into words. */
const SECRET_NAME =
  /pass ?(word|wd|code|phrase)|(card|\bcc) ?(num|no\b)|credit ?card|security code|\b(cv[vc]|csc|t?otp)\d?\b/i;

/** What is masked on the page at one moment. */
export interface Masks {
  /** The elements that are masked in their own right. */
  roots: Element[];
  /** The document, its open shadow roots and its same-origin frames. */
  scopes: ParentNode[];
  /** Whether the node is masked, or drawn inside something that is. */
  hides(node: Node): boolean;
  /** Whether the element is masked or has something masked inside it. */
  touches(element: Element): boolean;
}

/** Fixes the selectors in force now, so that a tool which unmounts in mid-capture cannot lift its mask. */
export function maskFinder(extraSelector?: string): () => Masks {
  const selectors = [...DEFAULT_SELECTORS, ...hostSelectors(), ...(extraSelector ? [extraSelector] : [])];
  return () => {
    const scopes = scopesIn(document);
    const matched = selectors.flatMap((selector) => select(scopes, selector));
    const roots = new Set([...matched, ...queryScopes(scopes, "input").filter(isSecretField)]);
    // A closed list shows the text of its chosen option.
    for (const option of matched) {
      const list = option.closest("select");
      if (list && (list.size > 1 || list.multiple || option.matches(":checked, :has(:checked)"))) roots.add(list);
    }
    const holders = new Set<Element>();
    for (const root of roots) {
      for (let at = parentOf(root); at && !holders.has(at); at = parentOf(at)) holders.add(at);
    }
    const hides = (node: Node): boolean => closest(node, (element) => roots.has(element)) !== undefined;
    return { roots: [...roots], scopes, hides, touches: (element) => holders.has(element) || hides(element) };
  };
}

function select(scopes: ParentNode[], selector: string): Element[] {
  try {
    return queryScopes(scopes, selector);
  } catch (cause) {
    const message = `The mask "${selector}" is not a valid CSS selector, so nothing on the page can be shared.`;
    throw new CopilotError("capture_failed", message, { cause });
  }
}

function isSecretField(element: Element): boolean {
  const field = element as HTMLInputElement;
  if (!/^(text|tel|number|search)$/.test(field.type)) return false;
  const words = `${field.name} ${field.id}`.replace(/([a-z])([A-Z])/g, "$1 $2").replace(/[\W_]+/g, " ");
  const drawnAsDots = /disc|circle|square/.test(getComputedStyle(field).getPropertyValue("-webkit-text-security"));
  return wasPassword(field) || SECRET_NAME.test(words) || drawnAsDots;
}
