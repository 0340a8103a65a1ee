// What tells apart controls that the page gives no name: their markup, their look and their place.
import { closest } from "../../dom/flat-tree.js";
import { forNow } from "../dom/for-now.js";
import type { Masks } from "../privacy/masks.js";
import { type Colour, colourOf } from "./colours.js";
import { columnOf } from "./columns.js";
import { textOf } from "./drawn-text.js";
import { hintFor } from "./hints.js";
import { peersOf } from "./peers.js";
import { CELL, roleOf } from "./roles.js";
import { labelOfShape, SHAPE } from "./shapes.js";
import { dateOf, isSurface, takesDrops } from "./signs.js";

/** Where tooltip libraries and charts keep a label. */
const DATA_LABELS = ["tooltip", "tip", "title", "bs-original-title", "original-title", "label", "name"];
const MAX_LABEL = 60;
/** A place among more peers than this helps nobody, and all of them would have to be read. */
const MAX_PEERS = 100;

/** For each of a run of peers, its guess with its place among those that got the same one. */
const numbered = forNow((masks: Masks) =>
  forNow((peers: Element[]) => {
    const guesses = new Map(peers.map((peer) => [peer, guessAlone(peer, masks)]));
    return (element: Element): string => {
      const guess = guesses.get(element) ?? guessAlone(element, masks);
      const role = roleOf(element);
      const same = peers.filter((peer) => guesses.get(peer) === guess && isNameless(peer) && roleOf(peer) === role);
      const place = same.indexOf(element) + 1;
      return place > 0 && same.length > 1 ? `${guess} ${place} of ${same.length}`.trim() : guess;
    };
  }),
);

/** A name for an element that has none, and that holds nothing masked. It may be "". */
export function guessName(element: Element, role: string, masks: Masks): string {
  const peers = /^(clickable|canvas|radio)$/.test(role) ? peersOf(element) : [];
  const isOneOfFew = peers.length > 1 && peers.length <= MAX_PEERS;
  return isOneOfFew ? numbered(masks)(peers)(element) : guessAlone(element, masks);
}

function isNameless(element: Element): boolean {
  return !element.textContent?.trim() && !element.matches("[aria-label], [title], [alt]");
}

function guessAlone(element: Element, masks: Masks): string {
  const isCell = element.matches("td, th") || CELL.test(element.role ?? "");
  const column =
    element.matches("input:not([type=checkbox], [type=radio]), select, textarea") && columnOf(element, masks);
  const guess = column || dateOf(element) || (isCell ? headingsOf(element, masks) : lookOf(element, masks));
  return masks.tellsSecret(guess) ? "" : guess;
}

function lookOf(element: Element, masks: Masks): string {
  const label = dataLabel(element, masks);
  if (label) return label;
  if ((element as SVGElement).ownerSVGElement) return shapeName(element, masks);
  return hintFor(element) || swatchName(element) || kindOf(element);
}

/** Markup often repeats what its row shows, so none is read beside something masked. */
function dataLabel(element: Element, masks: Masks): string {
  const label = DATA_LABELS.map((name) => element.getAttribute(`data-${name}`)?.trim()).find(Boolean) ?? "";
  // Drawing programs name an icon "Layer 1".
  if (!label || label.length > MAX_LABEL || /^layer\b/i.test(label)) return "";
  const around = closest(element, "tr, [role=row], li, svg") ?? element.parentElement;
  return around && masks.touches(around) ? "" : label;
}

function shapeName(element: Element, masks: Masks): string {
  const shape = element.matches(SHAPE) ? element : (element.querySelector(SHAPE) ?? element);
  const label = labelOfShape(element);
  const words = label ? textOf(label, masks) : hintFor(element);
  // The bars of several series share a label.
  return [words, colourOf(getComputedStyle(shape).fill)?.name].filter(Boolean).join(", ");
}

/** A radio button or a switch has a colour too, which only says that it is on. */
function swatchName(element: Element): string {
  const colour = fillOf(element);
  if (!colour || element.matches("[role=checkbox], [role=switch], input")) return "";
  const peers = peersOf(element).slice(0, MAX_PEERS);
  const isInPalette = new Set(peers.flatMap((peer) => fillOf(peer)?.hex ?? [])).size > 2;
  return isInPalette || !(colour.isGrey || element.role === "radio") ? `${colour.name} ${colour.hex}` : "";
}

/** The colour of an element that shows nothing else. */
function fillOf(element: Element): Colour | undefined {
  const inner = element.firstElementChild;
  if (!inner) return colourOf(getComputedStyle(element).backgroundColor);
  return inner.nextElementSibling || !inner.matches("div, span") ? undefined : fillOf(inner);
}

function kindOf(element: Element): string {
  if (isSurface(element)) return element.localName === "canvas" ? "canvas" : "map";
  if (element.querySelector("canvas")) return "canvas";
  return takesDrops(element) ? "drop zone" : "";
}

/** An empty cell of a timetable is known by its column and its row. */
function headingsOf(cell: Element, masks: Masks): string {
  const row = cell.parentElement;
  const top = cell.closest("table, [role=grid], [role=table]")?.querySelector("tr, [role=row]");
  if (!row || !top || row === top) return "";
  const isAligned = top.childElementCount === row.childElementCount;
  const headings = [isAligned && top.children[[...row.children].indexOf(cell)], row.firstElementChild];
  return headings.flatMap((heading) => (heading && textOf(heading, masks)) || []).join(", ");
}
