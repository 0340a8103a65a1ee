import { CopilotError } from "#core/errors";
import { closest, isElement, OWN_UI, parentOf, queryScopes } from "../../dom/flat-tree.js";
import type { ChatNotes } from "../../tools/client-tool.js";
import { pageScopes, queryPage, textsWhere } from "../dom/contents.js";
import { groupBy } from "../dom/group-by.js";
import { findHidden } from "./hidden-places.js";
import { type Term, termFinder } from "./repeats.js";
import { asksForSecret, cardNumbersIn, type Field, isPartOfCardNumber } from "./secrets.js";
import { maskSelectors } from "./watch-secrets.js";

const FIELDS =
  "input:not([type=checkbox], [type=radio]), textarea, [autocomplete]:not(form), [contenteditable][role=textbox]";
/** A shorter value would be found by chance all over a page. */
const MIN_ECHO = 6;
/** One plain word, such as a label caught by a black box, also stands in places that have nothing to do with it. */
const PLAIN_WORD = /^[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}]+:?$/u;

/** What is masked on the page at one moment. */
export interface Masks {
  /** The elements that are masked in their own right. */
  roots: Element[];
  /** The text nodes that are masked in their own right. */
  texts: Text[];
  /** The document, its open shadow roots and its same-origin frames. */
  scopes: ParentNode[];
  /** What the person hid, also if it has left the page. */
  hiddenContents: string[];
  /** Something that the person hid may be showing in a form that no mask knows. */
  isInDoubt: boolean;
  /** The words of a text that repeat what the person hid, in whatever notation. */
  termsIn(text: string): Term[];
  /** Whether the element or text node is masked, or drawn inside something that is. */
  hides(node: Node): boolean;
  /** Whether the element is masked or has something masked inside it. */
  touches(element: Element): boolean;
  /** Whether a text, such as an attribute's, holds a card number or repeats a secret or something that was hidden. */
  tellsSecret(text: string): boolean;
  /** Whether this is a field that is masked only for what is typed in it, so that its own attributes may name it. */
  hidesOnlyValue(element: Element): boolean;
}

/**
 * Fixes the selectors in force now, so that a tool which unmounts in mid-capture cannot lift its mask.
 * With a chat's notes, what the person hid in that chat is masked too.
 */
export function maskFinder(extraSelector?: string, notes?: ChatNotes): () => Masks {
  const selectors = [...maskSelectors(), ...(extraSelector ? [extraSelector] : [])];
  return () => {
    const scopes = pageScopes();
    const hidden = findHidden(notes);
    const marked = selectors.flatMap((selector) => select(scopes, selector));
    const chosen = new Set([...marked, ...hidden.nodes]);
    const fields = queryPage(FIELDS) as Field[];
    const secretFields = fields.filter(asksForSecret);

    // A secret that the page repeats, as in a summary beside a form, is the same secret.
    const echoes = echoFinder([
      ...[...secretFields, ...fields.filter((field) => isWithin(chosen, field))]
        .filter(isTyped)
        .map(({ value }) => value),
      ...hidden.contents,
      // A masked section also holds labels, which are no secret.
      ...marked.flatMap((element) => textsIn(element, (text) => /[\d@]/.test(text))).map(({ data }) => data),
    ]);
    const termsIn = termFinder(hidden.terms);
    const tellsSecret = (text: string): boolean =>
      (text.length >= MIN_ECHO && (cardNumbersIn(text).length > 0 || echoes(text))) ||
      (hidden.terms.length > 0 && termsIn(text).length > 0);
    const masked = new Set([
      ...chosen,
      ...secretFields,
      ...fields.filter((field) => isTyped(field) && tellsSecret(field.value)),
      ...textsWhere((text, node) => tellsSecret(text) || isPartOfCardNumber(text, node)).filter(isDrawn),
    ]);

    // A closed list shows the text of its chosen option.
    for (const node of masked) {
      const option = (isElement(node) ? node : node.parentElement)?.closest("option, optgroup");
      const list = option?.closest("select");
      if (list && (list.size > 1 || list.multiple || option?.matches(":checked, :has(:checked)"))) masked.add(list);
    }
    const holders = new Set<Element>();
    for (const node of masked) {
      for (let at = parentOf(node); at && !holders.has(at); at = parentOf(at)) {
        holders.add(at);
        // The chat is no part of the dialog that it has moved into.
        if (at.matches(OWN_UI)) break;
      }
    }
    return {
      roots: [...masked].filter(isElement),
      texts: [...masked].filter((node): node is Text => !isElement(node)),
      scopes,
      hiddenContents: hidden.contents,
      isInDoubt: hidden.isInDoubt,
      termsIn,
      hides: (node) => isWithin(masked, node),
      touches: (element) => holders.has(element) || isWithin(masked, element),
      tellsSecret,
      hidesOnlyValue: (element) => masked.has(element) && !isWithin(chosen, element),
    };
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

function isWithin(nodes: Set<Node>, node: Node): boolean {
  return nodes.size > 0 && (nodes.has(node) || closest(node, (element) => nodes.has(element)) !== undefined);
}

function isTyped({ type, value }: Field): boolean {
  return typeof value === "string" && !/^(checkbox|radio|button|submit|reset)$/.test(type);
}

/** Returns a test for whether a text holds one of the values. Its cost does not grow with their number. */
function echoFinder(values: string[]): (text: string) => boolean {
  const telling = values
    .map((value) => value.trim())
    .filter((value) => value.length >= MIN_ECHO && !PLAIN_WORD.test(value));
  const byStart = groupBy(new Set(telling), (value) => value.slice(0, MIN_ECHO));
  const mayStart = anyMixOf([...byStart.keys()]);
  return (text) => {
    for (let at = text.search(mayStart); at >= 0 && at + MIN_ECHO <= text.length; at++) {
      if (byStart.get(text.slice(at, at + MIN_ECHO))?.some((value) => text.startsWith(value, at))) return true;
    }
    return false;
  };
}

/** Matches these starts, and whatever else has one of their characters at each place. It rules out most texts fast. */
function anyMixOf(starts: string[]): RegExp {
  const escaped = (start: string, at: number): string => `\\u${start.charCodeAt(at).toString(16).padStart(4, "0")}`;
  const classAt = (at: number): string => `[${[...new Set(starts.map((start) => escaped(start, at)))].join("")}]`;
  return new RegExp(Array.from({ length: MIN_ECHO }, (_, at) => classAt(at)).join(""));
}

function textsIn(scope: ParentNode, test: (text: string) => boolean): Text[] {
  const found: Text[] = [];
  const walker = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
  for (let text = walker.nextNode() as Text | null; text; text = walker.nextNode() as Text | null) {
    if (test(text.data) && isDrawn(text)) found.push(text);
  }
  return found;
}

function isDrawn(text: Text): boolean {
  return !text.parentElement?.matches("script, style");
}
