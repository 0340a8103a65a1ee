import { boxOf, viewportBox } from "../dom/geometry.js";
import { type Masks, maskFinder } from "../privacy/masks.js";
import type { SharedLine } from "../privacy/question.js";
import { CELL_BREAK, identify, MASKED, quote, quotedIn, quoteExactly, textOf } from "./describe-element.js";
import { scrollDetails } from "./details.js";
import { type Item, type ReadOptions, readItems } from "./read-items.js";
import { referenceTo } from "./references.js";
import { CELL, ENTRY, isControl, isOwnTarget, PRESSED } from "./roles.js";
import { repeatsMasked, routeOf } from "./route.js";
import { type RowPart, textOfParts, withShortRows } from "./short-rows.js";
import { dateOf, isSurface } from "./signs.js";

const MAX_CHARACTERS = 16_000;
const MAX_TEXT = 1000;
const EMPTY = "—";

export interface OutlineOptions extends Omit<ReadOptions, "limit"> {
  /** Give each line's place and size in the viewport. */
  positions?: boolean;
  /** Which stretch of an outline that is over the limit, counted from 1. */
  part?: number;
}

export interface Line extends SharedLine {
  reference: string;
  role: string;
  depth: number;
  /** What a row holds, if the line may be written short. */
  parts?: RowPart[];
}

export interface Outline {
  /** The route, and how far the page is scrolled. */
  header: SharedLine;
  lines: Line[];
  /** There is more than the limit lets through. */
  isCut: boolean;
}

/** The page as lines of text: one for each control, group, row and run of text. */
export function takeOutline(masks: Masks, { positions, part = 1, ...options }: OutlineOptions = {}): Outline {
  // Reading counts text that the lines cut short, so it can stop before the part is full.
  for (let limit = part * MAX_CHARACTERS; ; limit *= 2) {
    const { items, isCut } = readItems(masks, { ...options, limit });
    const parts = inParts(linesOf(options.within ? items.flatMap(inFull) : items, 0, positions));
    if (isCut && parts.length <= part) continue;
    return { header: headerOf(masks, positions), lines: parts[part - 1] ?? [], isCut: parts.length > part };
  }
}

function inParts(lines: Line[]): Line[][] {
  const parts: Line[][] = [];
  let size = Infinity;
  for (const line of lines) {
    size += line.text.length + 1;
    if (size > MAX_CHARACTERS) {
      parts.push([]);
      size = line.text.length + 1;
    }
    parts.at(-1)?.push(line);
  }
  return parts;
}

/** All that the model is given of a whole outline. */
export function wholeOutline({ header, lines, isCut }: Outline, part = 1): SharedLine[] {
  const rest = `The outline stops here, at its limit of ${MAX_CHARACTERS} characters. read_page with the same arguments and part ${part + 1} goes on.`;
  return [header, ...withShortRows(lines), ...(isCut ? [{ text: rest }] : [])];
}

/** The outline as one text, outside any chat. `mask` is a CSS selector for more elements to mask. */
export function readOutline({ mask, ...options }: OutlineOptions & { mask?: string } = {}): string {
  const lines = wholeOutline(takeOutline(maskFinder(mask)(), options), options.part);
  return lines.map(({ text }) => text).join("\n");
}

export interface UsableElement {
  element: Element;
  role: string;
  name: string;
  /** False for text, headings, rows, cells and groups. */
  isControl: boolean;
}

/** Everything that the outline lists and that is not masked, in its order and with no limit. */
export function usableElements(masks: Masks, options: Omit<ReadOptions, "limit"> = {}): UsableElement[] {
  const list = ({ element, role, name, children, isMasked }: Item): UsableElement[] => {
    if (isMasked || masks.hides(element)) return [];
    const isNamedByContent = !name && (role === "row" || role === "clickable" || isOwnTarget(element, role));
    const own = { element, role, name: isNamedByContent ? identify(element, masks, role).name : name };
    const date = dateOf(element);
    const names = date && date !== own.name ? [own, { ...own, name: date }] : [own];
    if (CELL.test(role)) {
      if (!isOwnTarget(element, role)) return children.flatMap(list);
      const inner = children.filter((child) => !isWords(child)).flatMap(list);
      return [...names.map((one) => ({ ...one, isControl: false })), ...inner];
    }
    const inner = role === "clickable" && children.length === 0 ? partsOf(element, masks) : children.flatMap(list);
    return [
      ...names.map((one) => ({ ...one, isControl: isControl(role) || element.localName === "select" })),
      ...inner,
    ];
  };
  return readItems(masks, options).items.flatMap(list);
}

/** What is listed as one target may be several, with listeners that cannot be seen. Each part can be named too. */
function partsOf(box: Element, masks: Masks): UsableElement[] {
  if (box.childElementCount < 2 || isSurface(box)) return [];
  const parts = [...box.children].map((element) => ({ element, name: textOf(element, masks) }));
  const worded = parts.filter(({ element, name }) => name && !masks.touches(element));
  return worded.length > 1 ? worded.map((part) => ({ ...part, role: "text", isControl: false })) : [];
}

function headerOf(masks: Masks, positions = false): SharedLine {
  const route = routeOf(location, repeatsMasked(masks));
  const { width, height } = viewportBox();
  const scrolling = scrollDetails(document.scrollingElement ?? document.documentElement);
  const words = [`Route ${quote(route)}. Viewport ${width}x${height}`, ...scrolling].join(", ");
  return {
    text: `${words}.${positions ? " Positions are from its top left corner." : ""}`,
    shown: route === "/" ? undefined : route,
  };
}

/** Gives long values and texts whole, in pieces that each fit a line. */
function inFull(item: Item): Item[] {
  const { element, role, name, isMasked } = item;
  const pieces = (texts: string[] | null, isExact = false): Item[] =>
    (texts ?? []).map((piece) => ({ ...item, role: "text", name: piece, details: [], isExact }));
  if (role === "text") return pieces(name.match(/\S[\s\S]{0,900}(?=\s|$)|\S{1,900}/g));
  const isCutShort = !isMasked && item.details.some((detail) => detail.startsWith("(part of"));
  if (!isCutShort || !element.matches("input, textarea")) return [{ ...item, children: item.children.flatMap(inFull) }];
  const details = item.details.filter((detail) => !/^(value=|\(part of)/.test(detail));
  const children = pieces((element as HTMLInputElement).value.match(/.{1,900}(?:\s|$)|.{1,900}/gsu), true);
  return [{ ...item, details: [...details, "(its value is these texts, with nothing between them)"], children }];
}

function linesOf(items: Item[], depth: number, positions?: boolean): Line[] {
  return inRowOrder(items).flatMap((item) => {
    const { element, role } = item;
    const isOneLine = role === "row" && item.children.every(fitsInRow);
    const own = partFor(item);
    const parts = isOneLine ? rowContent(item) : [];
    const words = textOfParts([own, ...parts]).join(" ");
    const line: Line = {
      text: `${"  ".repeat(depth)}${words}${positions ? positionOf(element) : ""}`,
      shown: pageWordsIn(words, item),
      kind: kindOf(item),
      nodes: item.nodes ?? (isOneLine || item.children.length === 0 ? [element] : []),
      reference: referenceTo(element),
      role,
      depth,
      ...(isOneLine && !positions && { parts: own.words === role ? parts : [] }),
    };
    return [line, ...(isOneLine ? [] : linesOf(item.children, depth + 1, positions))];
  });
}

function partFor({ element, role, name, details, isExact }: Item): RowPart {
  const quoted = isExact ? quoteExactly(name) : name && quote(name, role === "text" ? MAX_TEXT : undefined);
  const words = [role, quoted, ...details].filter(Boolean).join(" ");
  return { reference: referenceTo(element), words, isPressed: PRESSED.test(role) };
}

function positionOf(element: Element): string {
  const { x, y, width, height } = boxOf(element);
  return ` @${Math.round(x)},${Math.round(y)} ${Math.round(width)}x${Math.round(height)}`;
}

/** A virtual grid reuses its rows' elements in any order. */
function inRowOrder(items: Item[]): Item[] {
  const index = ({ element }: Item): number => Number(element.getAttribute("aria-rowindex"));
  return items.every(index) ? items.toSorted((a, b) => index(a) - index(b)) : items;
}

/** A table that lays out a page has whole forms and tables in its cells. */
function fitsInRow({ role, children }: Item): boolean {
  return !/^(row|heading|form|frame|table|grid)$/.test(role) && children.length <= 12 && children.every(fitsInRow);
}

function isWords({ role, name }: Item): boolean {
  return role === "text" || (role === "img" && name !== "");
}

/** The cells in their order: plain ones share one quoted string, and each control stands where it is drawn. */
function rowContent(row: Item): RowPart[] {
  const content: RowPart[] = [];
  let plainCells: string[] = [];
  function endPlainCells(): void {
    if (plainCells.some(Boolean)) content.push({ words: quote(plainCells.join(CELL_BREAK), MAX_TEXT) });
    plainCells = [];
  }
  const all = (item: Item): Item[] => [item, ...item.children.flatMap(all)];
  const cellsIn = (item: Item): Item[] => (isBox(item) ? item.children.flatMap(cellsIn) : [item]);

  for (const cell of row.children.flatMap(cellsIn)) {
    const parts = CELL.test(cell.role) ? cell.children.flatMap(all) : all(cell);
    const texts = [CELL.test(cell.role) ? cell.name : "", ...parts.map(textInCell)].filter(Boolean);
    const controls = parts.filter((part) => !textInCell(part) && !isBox(part));
    const isTarget = isOwnTarget(cell.element, cell.role);
    if (cell.name !== MASKED && isTarget) {
      endPlainCells();
      content.push(partFor({ ...cell, name: texts.join(" ") }));
    } else if (texts.length > 0 || controls.length === 0) plainCells.push(texts.join(" "));
    if (controls.length === 0) continue;
    endPlainCells();
    content.push(...controls.map(partFor));
    // A header says which way it is sorted, and its button does the sorting.
    if (cell.role === "columnheader" && !isTarget) content.push(...cell.details.map((words) => ({ words })));
  }
  endPlainCells();
  return content;
}

function isBox({ role }: Item): boolean {
  return role === "region" || role === "group";
}

function textInCell(item: Item): string {
  return isWords(item) ? item.name : item.isMasked && !item.role ? MASKED : "";
}

/** All page text is quoted, so this is all that a line tells of the page. */
function pageWordsIn(words: string, { element, role, name, details, isMasked }: Item): string | undefined {
  const [first, ...rest] = quotedIn(words) ?? [];
  if (first === undefined) return undefined;
  if (isMasked) return `${first}: ${MASKED}`;
  const isEntry = ENTRY.test(role) || element.localName === "select";
  const hasValue = details.some((detail) => detail.startsWith('value="'));
  const text = isEntry
    ? entryWords(name && first, name ? rest : [first, ...rest], hasValue)
    : [first, ...rest].join(" · ");
  return `${details.includes("checked") ? "✓ " : ""}${text.replaceAll(CELL_BREAK, " · ")}`;
}

/** A placeholder, an error or the options on offer must not read as something that was entered. */
function entryWords(label: string, texts: string[], hasValue: boolean): string {
  if (texts.length === 0) return label;
  const [value, ...notes] = hasValue ? texts : [EMPTY, ...texts];
  return [label && `${label}:`, value, ...notes.map((note) => `(${note})`)].filter(Boolean).join(" ");
}

function kindOf({ element, role }: Item): SharedLine["kind"] {
  if (role === "heading" || role === "link" || role === "row") return role;
  if (role === "img") return "image";
  if (ENTRY.test(role) || element.localName === "select" || /^(field|checkbox|radio|switch)$/.test(role))
    return "field";
  return isControl(role) ? "button" : undefined;
}
