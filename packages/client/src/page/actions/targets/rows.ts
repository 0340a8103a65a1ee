// The row, list item or card that an element belongs to.
import { childrenOf, closest, isElement, parentOf } from "../../../dom/flat-tree.js";
import { CELL_BREAK, identify, textOf } from "../../outline/describe-element.js";
import type { Masks } from "../../privacy/masks.js";
import { fieldsIn, textsIn } from "../fields.js";

export const ROW = "tr, [role=row], li, [role=listitem], article, [role=article]";
export const DIALOG = "dialog, [role=dialog], [role=alertdialog]";
/** A list item or an article can hold pages of text. Its start says which one it is. */
const MAX_ROW = 300;
const MAX_LEVELS = 6;

/** Whether two elements look like two items of one list, as far as their markup tells. */
export function arePeers(a: Element, b: Element): boolean {
  const kindOf = ({ localName, classList, firstElementChild }: Element): string =>
    `${localName} ${classList[0]} ${firstElementChild?.localName}`;
  return a.childElementCount > 0 && !a.matches("td, th, [role$=cell]") && kindOf(a) === kindOf(b);
}

export function peersBeside(element: Element): Element[] {
  const beside = [element.previousElementSibling, element.nextElementSibling];
  return beside.filter((other): other is Element => other !== null && arePeers(element, other));
}

/** In a list that is made of plain boxes, a row is one that has a peer with the same control in it. */
function plainRowAround(control: Element): Element | undefined {
  const wordsOf = (one: Element): string => `${one.role} ${one.getAttribute("type")} ${one.textContent?.trim()}`;
  const isTwin = (other: Element): boolean => wordsOf(other) === wordsOf(control);
  // The fields of a form are peers too, and their labels tell them apart.
  if ((control as HTMLInputElement).labels?.[0]?.textContent?.trim() || control.hasAttribute("aria-labelledby")) return;
  let row = parentOf(control);
  for (let level = 0; row && level < MAX_LEVELS && !row.matches(`body, ${DIALOG}`); level++, row = parentOf(row)) {
    const hasPeer = peersBeside(row).some((peer) => [...peer.getElementsByTagName(control.localName)].some(isTwin));
    if (hasPeer && row.textContent?.trim() !== control.textContent?.trim()) return row;
  }
  return undefined;
}

export function dialogAround(element: Element): Element | undefined {
  return closest(element, DIALOG);
}

export function rowAround(element: Element): Element | undefined {
  const holder = closest(element, `${ROW}, ${DIALOG}`);
  return holder?.matches(ROW) ? holder : plainRowAround(element);
}

/** The texts of a box's parts, if it is only a frame around them. */
function partsOf(box: Element, masks: Masks): string[] {
  const children = childrenOf(box);
  if (masks.hides(box) || children.some((node) => node.nodeType === Node.TEXT_NODE && node.textContent?.trim())) {
    return [textOf(box, masks)];
  }
  return children
    .filter(isElement)
    .flatMap((part) => (part.childElementCount > 1 ? partsOf(part, masks) : textOf(part, masks)));
}

function placeAmongPeers(row: Element): number {
  const peers = [...(row.parentElement?.children ?? [])].filter((peer) => peer.querySelector("input, textarea"));
  return peers.filter((peer) => peer.checkVisibility()).indexOf(row) + 1;
}

/** With the values of its fields, which are all that tells the rows of an order form apart. */
export function rowText(row: Element, masks: Masks): string {
  const values = fieldsIn(row)
    .filter((field) => field.matches("input:not([type=checkbox], [type=radio]), textarea") && !masks.hides(field))
    .map((field) => (field as HTMLInputElement).value);
  const words = row.matches("tr, [role=row]") ? [identify(row, masks, "row").name] : partsOf(row, masks);
  // A row of nothing but fields and buttons, such as "Remove", is known by its place.
  const isBare = values.length > 0 && textsIn(row, "button, select, [role=button]").length === 0;
  const texts = isBare ? [`#${placeAmongPeers(row)}`] : words;
  const whole = [...texts, ...values].filter(Boolean).join(CELL_BREAK);
  return whole.length > MAX_ROW ? `${whole.slice(0, MAX_ROW)}…` : whole;
}
