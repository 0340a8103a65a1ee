// The page as a copilot would be given it now.
import { isOwnUi, parentOf } from "../dom/flat-tree.js";
import { maskedFieldLabel } from "../page/outline/describe-element.js";
import { takeOutline, wholeOutline } from "../page/outline/outline.js";
import { lastElementFor } from "../page/outline/references.js";
import { FIELD } from "../page/outline/roles.js";
import { findHidden } from "../page/privacy/hidden-places.js";
import { maskFinder } from "../page/privacy/masks.js";
import { asksForSecret } from "../page/privacy/secrets.js";
import { maskSelectors } from "../page/privacy/watch-secrets.js";
import type { ChatNotes } from "../tools/client-tool.js";
import { selectorOf } from "./selector.js";

const MAX_LISTED = 200;

/** A piece of a line, which begins with the reference of its element if it has one. */
export interface Piece {
  text: string;
  element?: Element;
}

/** What `read_page` would give in this chat. The line of a row has a piece for each control in it. */
export function outlineNow(notes: ChatNotes, fullPage: boolean): Piece[][] {
  const lines = wholeOutline(takeOutline(maskFinder(undefined, notes)(), { fullPage }));
  return lines.map(({ text }) => {
    const pieces = text.match(/ *(?:\[\w+\])?(?:"(?:[^"\\]|\\.)*"|(?! *\[\w+\d\]).)+/g) ?? [text];
    return pieces.map((piece) => ({ text: piece, element: lastElementFor(/^ *\[(\w+)\]/.exec(piece)?.[1] ?? "") }));
  });
}

export interface MaskedPlace {
  element: Element;
  selector: string;
  /** A field's label. The content is never given. */
  label: string;
  why: string;
}

export function maskedNow(notes: ChatNotes): { places: MaskedPlace[]; total: number } {
  const masks = maskFinder(undefined, notes)();
  const hidden = new Set(findHidden(notes).nodes);
  const isOutermost = (node: Node): boolean => !masks.hides(parentOf(node) ?? document);
  const nodes = [...masks.roots, ...masks.texts].filter((node) => !isOwnUi(node) && isOutermost(node));

  function whyMasked(node: Node, element: Element): string {
    if (hidden.has(node)) return "The person hid it in this chat.";
    const selector = node === element && maskSelectors().find((one) => element.matches(one));
    if (selector) return `It matches ${selector}.`;
    if (element.matches(FIELD) && asksForSecret(element)) return "It asks for a password, a card or a code.";
    return "It holds a card number, or repeats something that is masked.";
  }

  const places = nodes.slice(0, MAX_LISTED).map((node) => {
    const element = (node.nodeType === Node.TEXT_NODE ? parentOf(node) : node) as Element;
    const label = element.matches(FIELD) ? maskedFieldLabel(element, masks) : "";
    return { element, label, selector: selectorOf(element), why: whyMasked(node, element) };
  });
  return { places, total: nodes.length };
}
