// What a step's `in` means: the rows, cards or sections that hold its text.

import { closest, isOwnUi, parentOf, queryScopes } from "../../../dom/flat-tree.js";
import { slicer } from "../../activity/clock.js";
import { textOf } from "../../outline/describe-element.js";
import type { Masks } from "../../privacy/masks.js";
import { TEXT_BOX, textsIn } from "../fields.js";
import { holdsWords, isSameName, plainName } from "./names.js";
import { arePeers, DIALOG, peersBeside, ROW, rowText } from "./rows.js";

const PLACE = `${ROW}, ${DIALOG}, section, fieldset, form, details, [role=region], [role=group], [role=tabpanel]`;
const CONTROL = "a, button, label, select, [role=button], [role=link]";
const MAX_HOLDERS = 200;
const MAX_LEVELS = 8;

export interface Holder {
  element: Element;
  /** The text is all that the element says, and not a part of it. */
  isExact: boolean;
}

/** The outline and the card part the cells of a row in this way. */
export function cellsOf(place: string): string[] {
  return place.split(/ [|·] /).filter(plainName);
}

/** The innermost elements that show the text. If some row has it as a whole cell, then only those. */
export async function holdersOf(
  [text = "", ...others]: string[],
  masks: Masks,
  signal: AbortSignal,
): Promise<Holder[]> {
  const [word = ""] = plainName(text).split(" ");
  const breathe = slicer(signal);
  const found = new Map<Element, boolean>();
  let exact = 0;

  function note(element: Element, shown: string): boolean {
    if (!holdsWords(shown, text)) return false;
    const row = others.length > 0 ? closest(element, ROW) : undefined;
    if (!others.every((cell) => row && holdsWords(rowText(row, masks), cell))) return true;
    if (isSameName(shown, text)) exact++;
    found.set(element, isSameName(shown, text));
    return true;
  }

  for (const scope of masks.scopes) {
    const walker = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
    for (let node = walker.nextNode(), count = 1; node && exact < MAX_HOLDERS; node = walker.nextNode(), count++) {
      if (count % 200 === 0) await breathe();
      if (!plainName(node.nodeValue ?? "").includes(word) || masks.hides(node) || isOwnUi(node)) continue;
      await breathe();
      // A search marks its words, so the text may run over several elements of one line.
      const line = closest(node, (at) => !isInline(at));
      const isMarked = (at: Element): boolean => at.matches("mark, b, strong, em, i, u") && at !== line;
      let element = closest(node, (at) => !isMarked(at));
      while (element && !note(element, textOf(element, masks)) && element !== line) element = parentOf(element);
    }
  }
  for (const field of queryScopes(masks.scopes, TEXT_BOX) as HTMLInputElement[]) {
    const isCell = plainName(field.value).includes(word) && closest(field, ROW);
    if (isCell && !masks.hides(field) && !isOwnUi(field) && field.checkVisibility()) note(field, field.value);
  }
  return [...found]
    .map(([element, isExact]) => ({ element, isExact }))
    .sort((a, b) => +b.isExact - +a.isExact)
    .slice(0, MAX_HOLDERS);
}

/** Only those that show each text as a whole cell, line or control. A search may mark the "Ada" in "Adam". */
export async function exactHoldersOf(cells: string[], masks: Masks, signal: AbortSignal): Promise<Holder[]> {
  const isWhole = (at: Element): boolean => at.matches(CONTROL) || !isInline(at);
  async function showing(text: string): Promise<Holder[]> {
    return (await holdersOf([text], masks, signal)).filter(({ element, isExact }) => {
      const whole = closest(element, isWhole) ?? element;
      return isExact && (whole === element || isSameName(textOf(whole, masks), text));
    });
  }
  const rowOf = ({ element }: Holder): Element | undefined => closest(element, ROW);
  const [first = "", ...others] = cells;
  let holders = await showing(first);
  for (const text of others) {
    const rows = new Set((await showing(text)).flatMap((holder) => rowOf(holder) ?? []));
    holders = holders.filter((holder) => rows.has(rowOf(holder) as Element));
  }
  return holders;
}

function isInline(element: Element): boolean {
  return /^(inline|contents)$/.test(getComputedStyle(element).display);
}

/** Whether the element is in a row or card of a list. */
export function isInList(element: Element): boolean {
  return placesAround(element).some((place) => place.matches(ROW) || peersBeside(place).length > 0);
}

/** Where the holder's target may be, from the inside out, as far as its row or section. */
export function placesAround(holder: Element): Element[] {
  const places: Element[] = [];
  for (let at: Element | undefined = holder; at && places.length < MAX_LEVELS; at = parentOf(at)) {
    if (at.matches("body, main")) break;
    places.push(at);
    if (at.matches(PLACE)) break;
  }
  return places;
}

/** Whether the holder and the element, both in this place, are in two different items of a list. */
export function areInOtherItems(holder: Element, element: Element, place: Element): boolean {
  const [own, other] = [holder, element].map((one) => closest(one, (at) => parentOf(at) === place));
  if (!own || !other || own === other || own.localName !== other.localName) return false;
  if (own.matches("td, th, [role$=cell]") || getComputedStyle(own).display === "inline") return false;
  // Another item has words of its own where this one has the text, whatever their classes.
  let twins = [other];
  const path: Element[] = [];
  for (let at = holder; at !== own; at = parentOf(at) as Element) path.unshift(at);
  for (const { localName } of path)
    twins = twins.flatMap((twin) => [...twin.children].filter((one) => one.localName === localName));
  const hasOwnWords = (twin: Element): boolean => !twin.matches(CONTROL) && textsIn(twin, CONTROL).length > 0;
  return arePeers(own, other) || twins.some(hasOwnWords);
}
