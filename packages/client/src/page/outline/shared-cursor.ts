// Everything in a box inherits its cursor. Some boxes are one target, and some only hold several.
import { forNow } from "../dom/for-now.js";
import { setsOwnCursor } from "./cursor-rules.js";
import { peersOf } from "./peers.js";
import { isDrawing, SHAPE } from "./shapes.js";
import { hasClickHandler, isOffered } from "./signs.js";

/** What is inside these is their label. */
const CONTROL =
  "a[href], button, label, summary, [role]:not([role=presentation], [role=none], [role=img], [role=group])";
const LABELLED = "[title], [aria-label], [data-name], :has(> title)";
const MAX_WORDS_LENGTH = 30;

/** Whether an element that has the same inviting cursor as its parent is still a target of its own. */
export function isTargetInBox(element: Element): boolean {
  const box = element.parentElement;
  return box !== null && (targetsIn(box).has(element) || isIconWithOwnCursor(element, box));
}

/** Such as the bin in a row that opens on a click. */
function isIconWithOwnCursor(element: Element, box: Element): boolean {
  const isIcon = element.localName === "svg" || (!element.firstChild && element.matches("i, span, img"));
  if (!isIcon || isLabelOfControl(box)) return false;
  // A rule for everything in the box singles nothing out.
  return setsOwnCursor(element) && (isOffered(box) ? Boolean(box.textContent?.trim()) : !setsOwnCursor(box));
}

function isLabelOfControl(element: Element): boolean {
  for (let at: Element | null = element; at; at = at.parentElement) {
    if (at.matches(CONTROL) && !at.matches("[role$=cell], [role=row]")) return true;
    if (isOffered(at)) break;
  }
  return false;
}

const targetsIn = forNow((box: Element): Set<Element> => {
  const owner = box.childElementCount > 1 ? ownerOfCursor(box) : undefined;
  if (!owner) return new Set();
  const parts = [...box.children].filter((part) => !(box.closest("svg") && !part.matches(`g, ${SHAPE}`)));
  const isAlike = parts.length > 1 && parts.every(({ localName }) => localName === parts[0]?.localName);
  const hasOwnWords = [...box.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && hasWords(node));
  return new Set(isAlike && !hasOwnWords && areSeparate(parts, owner) ? parts : []);
});

/** The box that sets the cursor, if nothing but wrappers lie between it and this one. */
function ownerOfCursor(box: Element): Element | undefined {
  if (box.matches(`${CONTROL}, tr, td, th, h1, h2, h3, h4, h5, h6, [draggable=true]`)) return undefined;
  if (isOffered(box)) return box;
  const parent = box.parentElement;
  const isWrapper = box.localName === "g" || parent?.childElementCount === 1;
  return parent && isWrapper && !targetsIn(parent).has(box) ? ownerOfCursor(parent) : undefined;
}

function areSeparate(parts: Element[], owner: Element): boolean {
  const drawing = parts[0]?.parentElement?.closest("svg");
  if (drawing && !isDrawing(drawing)) return false;
  if (parts.every((part) => part.matches(LABELLED))) return true;
  if (hasClickHandler(owner) || owner.matches(`${LABELLED}, [tabindex]`)) return false;
  if (drawing) return true;
  // Bars that are stacked make a menu's icon.
  if (!parts.some(hasWords)) return parts.every((part) => part.getBoundingClientRect().height > 8);
  const areShort = parts.every(
    (part) =>
      part.matches("span, a, li") && hasWords(part) && (part.textContent ?? "").trim().length <= MAX_WORDS_LENGTH,
  );
  return areShort && !isRowOfList(owner);
}

/** A row's parts are its values, and the row is what opens. */
function isRowOfList(box: Element): boolean {
  return peersOf(box)
    .slice(0, 3)
    .some((peer) => peer !== box && peer.classList[0] === box.classList[0] && isOffered(peer));
}

function hasWords(node: Node): boolean {
  return /[\p{L}\p{N}]/u.test(node.textContent ?? "");
}
