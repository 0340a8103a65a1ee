import { closest, documentIn, isElement, isInside, isOwnUi, OWN_UI, parentOf } from "../../dom/flat-tree.js";
import { queryPage } from "../dom/contents.js";
import type { Masks } from "../privacy/masks.js";
import { flatten, identify, MASKED, maskedFieldLabel, quote } from "./describe-element.js";
import { detailsOf, scrollDetails } from "./details.js";
import { totalOf } from "./extent.js";
import { CELL, ENTRY, FIELD, GRAPHIC, GROUP, GROUP_IF_NAMED, isControl, isOwnTarget, isSlot, roleOf } from "./roles.js";
import { isDrawing } from "./shapes.js";
import { dateOf, isOffered, isSurface, takesDrops } from "./signs.js";
import { isUnderMask, visibilityTests } from "./visibility-tests.js";

const DIALOG = "dialog[open], [aria-modal=true], [role=dialog], [role=alertdialog]";
const LAYER = `${DIALOG}, [popover], [role=menu], [role=listbox]`;
const COLLECTION = /^(table|(tree)?grid|listbox)$/;
/** Something clickable that holds more runs of text than this is listed as a group of them. */
const MAX_RUNS_IN_NAME = 6;
/** A picture of more shapes than this is not searched for those that can be clicked. */
const MAX_SHAPES = 1000;

/** One thing on the page: a control, a group, a row, a cell or a run of text. */
export interface Item {
  element: Element;
  role: string;
  name: string;
  details: string[];
  children: Item[];
  /** The text nodes of a run of text. */
  nodes?: Node[];
  isMasked?: boolean;
  /** The name is a piece of a field's value, in which every space counts. */
  isExact?: boolean;
}

export interface ReadOptions {
  /** Also read what is scrolled out of view. */
  fullPage?: boolean;
  /** Read only this element. */
  within?: Element;
  /** Reading stops once the items hold about this many characters. */
  limit?: number;
}

/** Gathers the items of one block. Text waits in `text` until something ends it, so that a sentence is one item. */
interface Block {
  items: Item[];
  text: string;
  nodes: Node[];
  /** The innermost element that holds all of that text. A label is a better thing to point at than its form. */
  holder?: Element;
  /** Under `opacity: 0` nothing can be read, but controls can be used: many appear on hover or focus. */
  isTransparent: boolean;
}

/** The page as a tree of items, open dialogs first. */
export function readItems(
  masks: Masks,
  { fullPage, within, limit = Infinity }: ReadOptions = {},
): { items: Item[]; isCut: boolean } {
  const layers = within ? [] : queryPage(LAYER);
  const view = visibilityTests(layers, fullPage);
  const dialogs = openDialogs(layers);
  let size = 0;

  function addText(block: Block, parent: Element, text: string, node?: Node): void {
    block.text += text;
    size += text.trim().length;
    if (node) block.nodes.push(node);
    block.holder = closest(block.holder ?? parent, (candidate) => isInside(parent, candidate));
  }

  function readChildren(element: Element, block: Block): void {
    let isLegible: boolean | undefined;
    const showsText = (): boolean =>
      (isLegible ??=
        !block.isTransparent &&
        getComputedStyle(element).visibility === "visible" &&
        !element.matches("details:not([open])"));
    for (const child of view.childrenNear(element)) {
      if (size > limit) return;
      if (isElement(child)) {
        if (!dialogs.includes(child)) read(child, block);
      } else if (child.nodeType === Node.TEXT_NODE && showsText()) {
        const { data } = child as Text;
        if (!data.trim()) block.text += " ";
        else if (!view.shows(child)) continue;
        else if (masks.hides(child)) addText(block, element, MASKED);
        else if (!isUnderMask(child, masks)) addText(block, element, data, child);
      }
    }
  }

  function contentOf(element: Element, isTransparent: boolean): Item[] {
    const block: Block = { items: [], text: "", nodes: [], isTransparent };
    readChildren(element, block);
    endText(block);
    return block.items;
  }

  function read(element: Element, block: Block): void {
    if (element.matches(OWN_UI)) return;
    const style = getComputedStyle(element);
    const { display } = style;
    if (display !== "contents" && !element.checkVisibility()) return;
    const isField = element.matches(FIELD);
    // A widget keeps such a field only to take part in its form.
    if (isField && element.matches("[aria-hidden=true][tabindex='-1']")) return;
    const role = roleOf(element);
    const isTransparent = block.isTransparent || style.opacity === "0";
    const isShown = (): boolean => style.visibility === "visible" && view.shows(seenAs(element, role));

    if (masks.hides(element)) {
      if (!isShown() || (isTransparent && !isField)) return;
      const name = isField ? maskedFieldLabel(element, masks) : "";
      if (!isField && display === "inline") addText(block, parentOf(element) ?? element, MASKED);
      else if (CELL.test(role)) add(block, { element, role: "cell", name: MASKED, details: [], children: [] });
      else add(block, { element, role: isField ? "field" : "", name, details: [MASKED], children: [], isMasked: true });
      return;
    }

    const canScroll = !isField && (display !== "inline" || documentIn(element) !== undefined);
    const scrolling = canScroll ? scrollingOf(element, style) : [];
    const canBeUsed = isControl(role) && (isField || style.pointerEvents !== "none");
    const isListed = (role !== "" || scrolling.length > 0) && (!isTransparent || canBeUsed);
    // A virtual grid places its rows in a box that has no size of its own.
    if (isListed && (isShown() || role === "row") && !isUnderMask(element, masks)) {
      const isLeaf = isField || (GRAPHIC.test(role) && !mayHoldTargets(element));
      const content = isLeaf ? [] : contentOf(element, isTransparent);
      const children = GRAPHIC.test(role) && !content.some(hasControl) ? [] : content;
      for (const item of describe(element, role, children, scrolling)) add(block, item);
    } else if (isField) return;
    else if (/^(inline|contents)/.test(display) && isTransparent === block.isTransparent) {
      const gap = display === "inline" && element.localName !== "br" ? "" : " ";
      block.text += gap;
      readChildren(element, block);
      block.text += gap;
    } else for (const item of contentOf(element, isTransparent)) add(block, item);
  }

  /** The item for an element that has a role or scrolls, or just its content if it adds nothing to that. */
  function describe(element: Element, role: string, content: Item[], scrolling: string[]): Item[] {
    const item = { element, role, name: "", details: [...detailsOf(element, role, masks), ...scrolling] };
    if (role === "row") {
      // The edge of a row at the end of the view is not a row of empty cells.
      const isBlank = content.every((cell) => CELL.test(cell.role) && !cell.name && cell.children.length === 0);
      return isBlank && (content.length === 0 || !view.showsWhole(element)) ? [] : [{ ...item, children: content }];
    }
    if (CELL.test(role)) {
      const lacksText =
        role === "columnheader"
          ? !content.some((part) => part.role === "text") && isOwnTarget(element, role)
          : content.length === 0 && isSlot(element);
      const name = lacksText ? identify(element, masks, role).name : "";
      return [{ ...item, name, details: withoutRepeats(item.details, name), children: withoutRepeatedLabels(content) }];
    }
    if (role === "heading") {
      return content.map((part) => (part.role === "text" ? { ...part, element, role } : part));
    }

    // A click handler on something that holds controls mostly just passes focus on.
    const holdsMore = content.some((part) => hasControl(part) || GROUP.test(part.role));
    const isWrapper = role === "clickable" && (holdsMore || content.length > MAX_RUNS_IN_NAME);
    if (!role || isWrapper || (role === "clickable" && scrolling.length > 0)) {
      // A map, a named area, a day or a drop zone is used for itself, whatever it holds.
      const isArea = isSurface(element) || (element.hasAttribute("aria-label") && isOffered(element));
      const isPlace = role !== "" && (isArea || dateOf(element) !== "" || takesDrops(element));
      const isTarget = isPlace || (isWrapper && !content.every(hasControl) && isOffered(element));
      if (!isTarget && (scrolling.length === 0 || content.length === 0)) return content;
      const own = isPlace && isArea ? named(item) : item;
      return [{ ...own, role: isTarget ? role : "region", children: withoutRepeatedLabels(content) }];
    }

    const { name, details } = named(item);
    const addsName = name !== "" && !(content.length === 1 && content[0]?.name === name);
    if (GROUP_IF_NAMED.test(role) && !addsName && scrolling.length === 0) return content;
    size += name.length + role.length;
    if (element.localName === "select") return [{ ...item, name, details, children: [] }];
    if (role === "frame" && !documentIn(element)) details.push("unreadable");
    if (COLLECTION.test(role)) details.push(...extentOf(element, role, content));
    if (/^(form|menu|tree|(alert)?dialog)$/.test(role) && !view.showsWhole(element)) details.push("partly in view");

    if (!isControl(role) || role === "textbox") {
      const isEmptyGroup = !GRAPHIC.test(role) && !/^(frame|textbox)$/.test(role) && content.length === 0 && !name;
      return isEmptyGroup ? [] : [{ ...item, name, details, children: withoutRepeatedLabels(content, name) }];
    }
    // What a control shows is usually its name or its value. Where it says something else, such as a count, that counts.
    const shown = flatten(content.map((part) => (part.role === "text" ? part.name : "")).join(" "));
    const isNews = !ENTRY.test(role) && !squeeze(name).includes(squeeze(shown));
    if (isNews) details.unshift(`text=${quote(shown)}`);
    const children = content.filter((part) => hasControl(part) && (part.role !== "clickable" || role === "treeitem"));
    return [{ ...item, name, details, children }];
  }

  function named(item: Omit<Item, "children">): Omit<Item, "children"> {
    const { name, isGuess } = identify(item.element, masks, item.role);
    return { ...item, name, details: [...(isGuess ? ["unlabelled"] : []), ...withoutRepeats(item.details, name)] };
  }

  function extentOf(element: Element, role: string, content: Item[]): string[] {
    const unit = role === "listbox" ? "option" : "row";
    const total = totalOf(element, role);
    if (fullPage) return total > 1 ? [`(${total} ${unit}s)`] : [];
    const shown = count(content, unit);
    return total > shown ? [`(${shown} of ${total} ${unit}s in view)`] : [];
  }

  const page: Block = { items: [], text: "", nodes: [], isTransparent: false };
  for (const root of new Set([...dialogs, within ?? document.documentElement])) read(root, page);
  endText(page);
  return { items: withoutRepeatedLabels(page.items), isCut: size > limit };
}

/** A dialog is what the person is dealing with, so it must not be the part that the limit cuts off. Topmost first. */
function openDialogs(layers: Element[]): Element[] {
  return layers
    .filter((layer) => layer.matches(DIALOG))
    .filter((dialog) => !isOwnUi(dialog) && dialog.checkVisibility({ opacityProperty: true, visibilityProperty: true }))
    .reverse();
}

function add(block: Block, item: Item): void {
  endText(block);
  block.items.push(item);
}

function endText(block: Block): void {
  const { holder, text, nodes } = block;
  if (holder && flatten(text)) {
    block.items.push({ element: holder, role: "text", name: flatten(text), details: [], children: [], nodes });
  }
  Object.assign(block, { text: "", nodes: [], holder: undefined });
}

/** A list that cannot be typed in keeps its field in a box of one pixel, inside what the person sees. */
function seenAs(element: Element, role: string): Element {
  return role === "combobox" && element.localName === "input" ? (parentOf(element) ?? element) : element;
}

function scrollingOf(element: Element, { overflow }: CSSStyleDeclaration): string[] {
  if (overflow === "visible" || element === element.ownerDocument.documentElement) {
    const inner = documentIn(element)?.scrollingElement;
    return inner ? scrollDetails(inner) : [];
  }
  if (element.matches("body") && getComputedStyle(element.ownerDocument.documentElement).overflow === "visible") {
    return [];
  }
  const scroller = documentIn(element)?.scrollingElement;
  if (scroller || /auto|scroll/.test(overflow)) return scrollDetails(scroller ?? element);
  // Some virtual lists hide their overflow and turn the wheel into scrolling themselves.
  const { clientHeight, scrollHeight } = element;
  return clientHeight > 40 && scrollHeight > 2 * clientHeight ? scrollDetails(element, "continues") : [];
}

/** A chart or map that is labelled as one picture can still have parts to click. */
function mayHoldTargets(graphic: Element): boolean {
  return isDrawing(graphic) && !graphic.getElementsByTagName("*")[MAX_SHAPES];
}

function withoutRepeats(details: string[], name: string): string[] {
  return details.filter((detail) => detail !== `placeholder=${quote(name)}` && detail !== `date=${quote(name)}`);
}

function hasControl({ element, role, children }: Item): boolean {
  return isControl(role) || role === "field" || element.localName === "select" || children.some(hasControl);
}

function count(items: Item[], role: string): number {
  const counts = (item: Item): boolean => (item.isMasked ? roleOf(item.element) : item.role) === role;
  return items.reduce((sum, item) => sum + (counts(item) ? 1 : count(item.children, role)), 0);
}

function squeeze(text: string): string {
  return text.toLowerCase().replace(/[\s*:\u200b]/g, "");
}

/** A label says what its field's line, or its group's, already does. */
function withoutRepeatedLabels(items: Item[], groupName = ""): Item[] {
  return items.filter((item, index) => {
    if (item.role !== "text") return true;
    const text = squeeze(item.name);
    if (!text) return item.name.replaceAll("\u200b", "") !== "";
    const isNamed = (other?: Item): boolean => other !== undefined && hasControl(other) && squeeze(other.name) === text;
    const isLabel = item.element.closest("label, legend, [id]") !== null;
    return !isLabel || !(text === squeeze(groupName) || isNamed(items[index - 1]) || isNamed(items[index + 1]));
  });
}
